"""The app: Streamlit's pages, with our routes and safer settings."""

import socket
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from streamlit import config

from nounbench.db.engine import DatabaseUnavailable
from nounbench.errors import NounbenchError
from nounbench.ui.entry import draw
from nounbench.ui.routes.desk import DeskRoute
from nounbench.ui.routes.guard import MAX_BODY_BYTES, Guard
from nounbench.ui.routes.links import link_routes
from nounbench.workspace import Workspace
from nounbench.workspace.upkeep import keep_learning

_SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "viewer",
    "runner.postScriptGC": False,  # a full collection after each run would stall every annotator
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 1000,
    "theme.primaryColor": "#0f6e84",
}


def create_app(*, demo: bool = False) -> dict:
    """The arguments of `st.App`, which `streamlit run` must see called in its own script."""
    _configure(_SETTINGS)
    workspace = Workspace()
    _ = workspace.address  # a faulty NOUNBENCH_URL is refused before anything starts
    desk = DeskRoute(workspace)

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        # Pages compute in threads of this process. They must hand over to the desk at once.
        sys.setswitchinterval(0.0005)
        workspace.note_address(
            _address(config.get_option("server.address"), config.get_option("server.port"))
        )
        print(f"The curator's private link: {workspace.curator_link()}", flush=True)
        stopping = threading.Event()
        threading.Thread(target=keep_learning, args=(workspace, stopping), daemon=True).start()
        yield
        stopping.set()

    if demo:
        from nounbench.workspace.demo import install_demo

        install_demo(workspace)

    def page() -> None:
        draw(workspace)

    return {
        "script_path": page,
        "routes": [*link_routes(workspace), *desk.routes()],
        "middleware": [Middleware(Guard, workspace=workspace)],
        "exception_handlers": {DatabaseUnavailable: _explain},
        "lifespan": lifespan,
    }


def _configure(options: dict[str, object]) -> None:
    for name, value in options.items():
        config.set_option(name, value)


def _explain(_request: Request, error: Exception) -> Response:
    print(error, file=sys.stderr)
    return PlainTextResponse("The server cannot reach its database. Try again in a moment.", 503)


def _address(host: str | None, port: int) -> str:
    host = socket.gethostname() if host in (None, "", "0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in str(host) else f"http://{host}:{port}"


def run(host: str, port: int, *, demo: bool = False) -> None:
    """Serve with uvicorn itself: Streamlit's runner polls for configuration files five times a second."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise NounbenchError(
            f"Cannot listen on {host}, port {port}: {str(error.strerror).partition(' (')[0]}. "
            "Choose another --host or --port."
        ) from None
    _configure({"server.address": host, "server.port": port, "server.headless": True})
    serving = uvicorn.Config(
        st.App(**create_app(demo=demo)),
        access_log=False,  # links are credentials
        log_level="warning",
        timeout_keep_alive=75,  # longer than a card takes, so that an answer needs no new connection
        timeout_graceful_shutdown=5,
        ws_max_size=MAX_BODY_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=60,
        ws_ping_timeout=60,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(serving).run([listener])
