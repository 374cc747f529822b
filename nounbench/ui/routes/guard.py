"""What every request passes first: limits on rate and size, a check of its origin, and of its role."""

import time
from collections import Counter
from contextlib import suppress
from urllib.parse import urlsplit

from google.protobuf.message import DecodeError
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState

from nounbench.db.engine import DatabaseUnavailable
from nounbench.ui.routes import cookies
from nounbench.workspace import Workspace

WINDOW_SECONDS = 10
MOST_PER_DESK = 1000  # in a window: far more than a hand can press
MOST_PER_ADDRESS = 20_000  # a class behind one router, all loading the page at once
MOST_LINKS_PER_ADDRESS = 500
MAX_BODY_BYTES = 2_000_000

_LINKS = ("/join/", "/curator/", "/crowd/")
# Streamlit serves these to anyone who knows their address.
_UPLOADS, _DOWNLOADS = "/_stcore/upload_file", "/media/"
# A page's own address may be a credential, so it is told to nobody, not even to a proxy's log.
_HEADERS = [(b"referrer-policy", b"strict-origin"), (b"x-content-type-options", b"nosniff")]
_NO_FRAMES = (b"x-frame-options", b"SAMEORIGIN")


class Guard:
    def __init__(self, app: ASGIApp, workspace: Workspace) -> None:
        self._app = app
        self._workspace = workspace
        self._window = 0
        self._requests: Counter[tuple[str, str]] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        refusal = await self._refusal(scope)
        if scope["type"] == "websocket":
            if refusal:
                return await send({"type": "websocket.close", "code": 1008})
            return await self._app(scope, self._checking_each_message(scope, receive), send)

        # Mechanical Turk shows the crowd link in a frame.
        added = _HEADERS if scope["path"].startswith("/crowd/") else [*_HEADERS, _NO_FRAMES]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        await (PlainTextResponse(*refusal) if refusal else self._app)(scope, receive, send_with_headers)

    async def _refusal(self, scope: Scope) -> tuple[str, int] | None:
        path, headers = scope["path"], dict(scope["headers"])
        if self._is_too_frequent(scope["client"][0] if scope.get("client") else "", path):
            return f"Too many requests. Wait {WINDOW_SECONDS} seconds.", 429
        if scope.get("method") not in ("GET", "HEAD") and not self._is_from_our_own_page(headers):
            return "Another site may not send this.", 403
        if path.startswith((_UPLOADS, _DOWNLOADS)):
            return None if await self._is_curator(scope) else ("This is for curators only.", 403)
        if b"transfer-encoding" in headers or int(headers.get(b"content-length", 0)) > MAX_BODY_BYTES:
            return f"A request must state its length, and be under {MAX_BODY_BYTES:,} bytes.", 413
        return None

    def _is_too_frequent(self, address: str, path: str) -> bool:
        if (window := int(time.monotonic() / WINDOW_SECONDS)) != self._window:
            self._window, self._requests = window, Counter()
        limits = {"": MOST_PER_ADDRESS}
        if path.startswith("/desk/"):
            limits[path[:20]] = MOST_PER_DESK
        elif path.startswith(_LINKS):
            limits["links"] = MOST_LINKS_PER_ADDRESS
        for what, most in limits.items():
            self._requests[address, what] += 1
            if self._requests[address, what] > most:
                return True
        return False

    def _is_from_our_own_page(self, headers: dict[bytes, bytes]) -> bool:
        if b"origin" not in headers:
            return True  # browsers always name it; other clients have no cookies to be tricked out of
        origin = headers[b"origin"].partition(b"://")[2]
        return origin == headers.get(b"host") or origin == urlsplit(self._workspace.address).netloc.encode()

    async def _is_curator(self, scope: Scope) -> bool:
        token = HTTPConnection(scope).cookies.get(cookies.CURATOR)
        try:
            return token is not None and await run_in_threadpool(self._workspace.is_curator, token)
        except DatabaseUnavailable:
            return False

    def _checking_each_message(self, scope: Scope, receive: Receive) -> Receive:
        """Buttons and fragments run without the page's own check, and a link may be revoked at any time."""

        async def checked() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not await self._is_curator(scope):
                return {**message, "bytes": _only_drawing(message.get("bytes") or b"")}
            return message

        return checked


def _only_drawing(data: bytes) -> bytes:
    """Others may only have the whole page drawn, which then gives them the desk or says why it is closed."""
    with suppress(DecodeError):
        if (asked := BackMsg.FromString(data)).HasField("rerun_script"):
            whole_page = ClientState(query_string=asked.rerun_script.query_string)
            return BackMsg(rerun_script=whole_page).SerializeToString()
    return BackMsg(app_heartbeat=True).SerializeToString()
