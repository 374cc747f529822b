"""The cookies that links are exchanged for. Scripts cannot read them, and other sites cannot post them."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

CURATOR = "nounbench-curator"
# One for each desk, so that one browser can be several annotators, or a curator trying their own desk.
_DESK = "nounbench-desk-"
_LIFETIME = 180 * 24 * 3600


def of_desk(member_id: int) -> str:
    return f"{_DESK}{member_id}"


def desk_tokens(cookies: Mapping[str, str]) -> dict[int, str]:
    numbered = (
        (name.removeprefix(_DESK), token) for name, token in cookies.items() if name.startswith(_DESK)
    )
    return {int(number): token for number, token in numbered if number.isdecimal() and len(number) < 10}


def remember(request: Request, response: Response, name: str, token: str, public_address: str) -> Response:
    # Behind a proxy, other applications under other paths of the same host must not be sent it.
    public = urlsplit(public_address)
    through_proxy = public.netloc == request.headers.get("host")
    secure = (public.scheme if through_proxy else request.url.scheme) == "https"
    path = f"{public.path}/" if through_proxy else "/"
    response.set_cookie(
        name, token, max_age=_LIFETIME, path=path, httponly=True, samesite="lax", secure=secure
    )
    return response
