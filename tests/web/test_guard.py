import asyncio
import http.client

import httpx
import pytest
from starlette.responses import Response

from quartum.web.guard import Guard
from quartum.web.limits import MAX_BODY_BYTES


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_only_the_page_itself_is_answered(client, headers, status):
    assert client.get("about", headers=headers).status_code == status


@pytest.mark.parametrize(("host", "status"), [("192.0.2.1:8642", 200), ("other.example:8642", 403)])
def test_on_all_addresses_it_still_refuses_foreign_names(host, status):
    client = httpx.AsyncClient(transport=httpx.ASGITransport(Guard(Response(), "0.0.0.0")))
    assert asyncio.run(client.get("http://127.0.0.1/", headers={"Host": host})).status_code == status


def test_a_link_from_elsewhere_opens_the_page_under_its_policy(client, address):
    response = client.get(address, headers={"Sec-Fetch-Site": "cross-site"})
    assert "<title>Quartum</title>" in response.text
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_a_large_upload_is_refused_before_it_is_sent(client):
    connection = http.client.HTTPConnection("127.0.0.1", client.base_url.port, timeout=30)
    connection.request("POST", "/api/tables", headers={"Content-Length": str(MAX_BODY_BYTES + 1)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_large_upload_of_unstated_size_is_refused(client):
    response = client.post("tables", content=(bytes(1 << 20) for _ in range((MAX_BODY_BYTES >> 20) + 1)))
    assert (response.status_code, "20 MB" in response.text) == (413, True)


def test_no_request_names_a_file(client, address, tmp_path, verbs):
    (tmp_path / "verbs.csv").write_bytes(verbs)
    assert "no rows" in client.post("tables", params={"name": str(tmp_path / "verbs.csv")}).json()["detail"]
    assert client.get(f"{address}%2e%2e/app.py").status_code == 404
