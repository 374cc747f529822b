"""The routes behind the curator's link, invitations and the crowd link."""

import json
from html import escape
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from nounbench.annotate.team.crowds import CrowdRefusal
from nounbench.ui.routes import cookies
from nounbench.workspace import Workspace

_TRANSLATIONS = Path(__file__).parents[1] / "card" / "translations"
_MTURK_SITES = ("https://www.mturk.com", "https://workersandbox.mturk.com")
_PRIVATE = {"cache-control": "no-store"}


def link_routes(workspace: Workspace) -> list[Route]:
    def let_in(request: Request, query: str, cookie: str, token: str) -> Response:
        # Relative, so that it holds behind a proxy that serves us under a sub-path.
        response = RedirectResponse(f"../{query}", 303, _PRIVATE)
        return cookies.remember(request, response, cookie, token, workspace.address)

    def to_desk(request: Request, member_id: int, token: str) -> Response:
        return let_in(request, f"?desk={member_id}", cookies.of_desk(member_id), token)

    def curator(request: Request) -> Response:
        token = request.path_params["token"]
        if not workspace.is_curator(token):
            return _notice(request, "bad_link", 403)
        return let_in(request, "", cookies.CURATOR, token)

    def join(request: Request) -> Response:
        token = request.path_params["token"]
        if (member_id := workspace.invited_member(token)) is None:
            return _notice(request, "bad_link", 403)
        return to_desk(request, member_id, token)

    def crowd(request: Request) -> Response:
        parameters = request.query_params
        is_preview = parameters.get("assignmentId") == "ASSIGNMENT_ID_NOT_AVAILABLE"
        if request.headers.get("sec-fetch-dest") == "iframe" and not is_preview:
            return _out_of_the_frame(request)
        try:
            held = cookies.desk_tokens(request.cookies)
            invitation = workspace.admit_worker(request.path_params["token"], parameters, held)
        except CrowdRefusal as refusal:
            return _notice(request, str(refusal), 200 if is_preview else 403)
        return to_desk(request, invitation.member_id, invitation.token)

    return [Route("/curator/{token}", curator), Route("/join/{token}", join), Route("/crowd/{token}", crowd)]


def _texts(request: Request) -> dict[str, str]:
    spoken = {path.stem: path for path in _TRANSLATIONS.glob("*.json")}
    asked = (part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(","))
    language = next((code for code in asked if code in spoken), "en")
    return {**json.loads(spoken[language].read_bytes()), "lang": language}


def _page(texts: dict[str, str], body: str, status: int) -> Response:
    return HTMLResponse(
        f'<!doctype html><html lang="{texts["lang"]}"><meta charset="utf-8"><title>nounbench</title>'
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
        f'<body style="font:18px/1.6 system-ui;max-width:34em;margin:15vh auto;padding:0 1em">'
        f"<main>{body}</main>",
        status,
        _PRIVATE,
    )


def _notice(request: Request, name: str, status: int) -> Response:
    texts = _texts(request)
    return _page(texts, f"<p>{escape(texts[name])}</p>", status)


def _out_of_the_frame(request: Request) -> Response:
    """Browsers keep no cookies for a framed site, so the desk opens in a tab and the code comes back here."""
    texts, parameters = _texts(request), request.query_params
    body = f'<p><a target="_blank" href="?{escape(str(parameters))}">{escape(texts["crowd_open"])}</a></p>'
    if (site := parameters.get("turkSubmitTo", "").rstrip("/")) in _MTURK_SITES:
        body += (
            f'<form method="post" action="{site}/mturk/externalSubmit">'
            f'<input type="hidden" name="assignmentId" value="{escape(parameters.get("assignmentId", ""))}">'
            f'<label>{escape(texts["code"])} <input name="code" required></label> '
            f"<button>{escape(texts['submit'])}</button></form>"
        )
    return _page(texts, body, 200)
