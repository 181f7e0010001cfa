"""Keep other sites out, keep the page to itself, and refuse a large body before it is read."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quartum.web.limits import MAX_BODY_BYTES

TOO_LARGE = f"an upload may have {MAX_BODY_BYTES >> 20} MB at most. For a larger table, use quartum fill."
RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, host: str) -> None:
        """`host` is the address or name that the server listens on."""
        self._app, self._host = app, host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise HTTPException(413, TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope), scope["path"])
        app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app
        return await app(scope, receive_within_limit, send_with_headers)

    def _refusal(self, headers: Headers, path: str) -> tuple[int, str] | None:
        host = headers.get("host", "")
        if not self._is_own(host):
            return 403, "this is not the server's own address. Open the one that quartum serve printed."
        # A browser sends no Origin with an image or a link, so the second header is checked too.
        foreign = path.startswith("/api/") and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "requests from other sites are refused."
        length = headers.get("content-length", "")
        return (413, TOO_LARGE) if length.isdecimal() and int(length) > MAX_BODY_BYTES else None

    def _is_own(self, host: str) -> bool:
        """Any site can point a name of its own at this machine, but it cannot own a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return is_loopback(name) or name == self._host or (not is_loopback(self._host) and bool(ip_address(name)))
        except ValueError:
            return False
