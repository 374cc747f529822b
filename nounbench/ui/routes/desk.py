"""The route that cards talk to, and the one writer behind it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from nounbench.annotate.desk.visits import Desk, Reply, Visit
from nounbench.db.engine import DatabaseUnavailable
from nounbench.errors import NounbenchError
from nounbench.ui.routes import cookies
from nounbench.workspace import Workspace

_MAX_GROUP = 100

_Waiting = tuple[str, Visit, asyncio.Future[Reply | None]]


class _CardFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["cache-control"] = "no-cache"  # or an upgrade could mix old and new modules
        return response


class DeskRoute:
    def __init__(self, workspace: Workspace) -> None:
        self._desk = Desk(workspace.db)
        self._thread = ThreadPoolExecutor(1, "desk-writer")
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task | None = None

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/desk/{member:int}", self._visit, methods=["POST"]),
            Mount("/card", _CardFiles(directory=Path(__file__).parents[1] / "card")),
        ]

    async def _visit(self, request: Request) -> Response:
        if (token := request.cookies.get(cookies.of_desk(request.path_params["member"]))) is None:
            return _error(401, "Open your invitation link first.")
        try:
            visit = Visit.model_validate(await request.json())
        except (ValueError, RecursionError, ClientDisconnect):
            return _error(400, "The request cannot be read.")

        served: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((token, visit, served))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_while_any_wait())
        try:
            reply = await served
        except DatabaseUnavailable:
            raise
        except NounbenchError as error:
            return _error(422, str(error))
        return _error(401, "This link no longer works.") if reply is None else JSONResponse(reply)

    async def _write_while_any_wait(self) -> None:
        # Whoever arrives during one commit shares the next, so the load sets the size of a group.
        while group := self._waiting[:_MAX_GROUP]:
            del self._waiting[:_MAX_GROUP]
            await self._serve(group)

    async def _serve(self, group: list[_Waiting]) -> None:
        visits = [(token, visit) for token, visit, _ in group]
        try:
            replies = await asyncio.get_running_loop().run_in_executor(self._thread, self._desk.serve, visits)
        except Exception as error:
            for one in group:
                if len(group) > 1 and not isinstance(error, DatabaseUnavailable):
                    await self._serve([one])  # one visit's fault must not fail the others
                elif not one[2].cancelled():
                    one[2].set_exception(error)
            return
        for (_, _, served), reply in zip(group, replies, strict=True):
            if not served.cancelled():
                served.set_result(reply)


def _error(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)
