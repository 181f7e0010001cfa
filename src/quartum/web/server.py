"""Listen on an address and serve the workbench until interrupted."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from quartum import QuartumError
from quartum.web.app import create_app
from quartum.web.knowledge import Knowledge
from quartum.web.open_tables import OpenTables


class _Server(uvicorn.Server):
    def __init__(self, knowledge: Knowledge, host: str, on_ready: Callable[[], None]) -> None:
        self._tables, self._on_ready = OpenTables(), on_ready
        app = create_app(knowledge, self._tables, host)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2, ws="none", lifespan="off")
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()  # Not sooner: only by now does uvicorn handle Ctrl-C.

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._tables.close_all()  # Else Ctrl-C would wait for a long fill.
        await super().shutdown(sockets)


def run_server(knowledge: Knowledge, host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """`on_ready` gets the page's address once connections are taken."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        raise QuartumError(f"cannot listen on {host}, port {port}: {cause}. Try another --port or --host.") from None
    with listener, suppress(KeyboardInterrupt):
        # Connections inherit this. Without it, each answer on a kept connection waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        _Server(knowledge, host, lambda: on_ready(address)).run([listener])
