"""Who may ask the server for what, and what it does with nonsense."""

import json

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from nounbench.ui.routes import guard
from tests.annotate.desks import make_project, stored
from tests.browser.driving import Server


@pytest.fixture
def served(workspace, tmp_path):
    """A server, and a client that has opened an invitation. Neither may ever see or log a fault."""
    project = make_project(workspace)
    with (tmp_path / "log").open("w") as log, Server(stderr=log) as server:
        client = httpx.Client(base_url=server.url, trust_env=False)
        client.get(link := project.invite()[0])
        yield server, client, project
    logged = (tmp_path / "log").read_text()
    assert "Traceback" not in logged and link.rpartition("/")[2] not in logged


def test_each_route_checks_role_project_and_origin(served, workspace):
    server, client, project = served
    stranger = httpx.Client(base_url=server.url, trust_env=False)
    visit = {"tab": "t", "holding": [], "describe": True}
    assert client.post("/desk/1", json=visit).json()["cards"]
    assert stranger.post("/desk/1", json=visit).status_code == 401
    make_project(workspace, name="other").invite()
    assert client.post("/desk/2", json=visit).status_code == 401
    assert (
        client.post("/desk/1", json=visit, headers={"origin": "https://elsewhere.example"}).status_code == 403
    )
    token = client.cookies["nounbench-desk-1"]
    assert client.get("/join/guess").headers["referrer-policy"] == "strict-origin"
    assert client.get(f"/curator/{token}").status_code == client.get("/join/guess").status_code == 403

    assert (
        client.get("/media/any.csv").status_code == client.put("/_stcore/upload_file/a/b").status_code == 403
    )
    assert client.get("/card/%2e%2e/server.py").status_code in (400, 404)
    cookie = stranger.get(server.curator_link).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie
    assert stranger.get("/media/any.csv").status_code == 404

    socket = server.url.replace("http", "ws") + "/_stcore/stream"
    with pytest.raises(InvalidStatus):
        connect(socket, origin="https://elsewhere.example", proxy=None)
    with connect(socket, additional_headers={"cookie": cookie.partition(";")[0]}, proxy=None) as session:
        workspace.curator_link(revoke_others=True)
        session.send(BackMsg(rerun_script={}).SerializeToString())
        while b"open the private link" not in (reply := session.recv(timeout=20)):
            assert b"study" not in reply

    assert client.post("/desk/1", content=b" " * (guard.MAX_BODY_BYTES + 1)).status_code == 413
    # Enough to fill one window, wherever its edges fall.
    tries = (stranger.get("/join/guess").status_code for _ in range(20 * guard.MOST_LINKS_PER_ADDRESS))
    assert 429 in tries and not stored(project)


TEXT = st.text(st.characters(), max_size=8) | st.sampled_from(
    ["\0", "\ud800", "working", "joining", "degree"]
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


def test_no_request_breaks_a_route(served):
    _, client, project = served
    card = client.post("/desk/1", json={"tab": "t", "holding": []}).json()["hand"][0]
    crowd = project.open_crowd(1000, 5)
    sound = {"key": "k", "card": card, "answers": {"degree": 1}}
    parts = "key", "card", "answers", "paraphrases", "skip", "comment", "seconds"
    answer = st.dictionaries(st.sampled_from(parts), ANYTHING, max_size=2).map(sound.__or__)
    completed = st.fixed_dictionaries({"stage": TEXT, "guide": st.integers(), "form": ANYTHING})
    others = dict.fromkeys(("holding", "before_reload", "describe", "leaving"), ANYTHING)
    visits = st.fixed_dictionaries(
        {"tab": st.just("t"), "answers": st.lists(answer | ANYTHING, max_size=3)},
        optional={"completed": completed | ANYTHING, **others},
    )
    names = st.sampled_from(["workerId", "PROLIFIC_PID", "assignmentId", "turkSubmitTo", "STUDY_ID"])

    @settings(max_examples=200, suppress_health_check=list(HealthCheck))
    @given(
        visits | ANYTHING,
        st.dictionaries(names, st.text(max_size=8)),
        st.sampled_from(["iframe", "document"]),
    )
    def check(visit, parameters, destination):
        assert client.post("/desk/1", content=json.dumps(visit)).status_code < 500
        headers = {"sec-fetch-dest": destination, "cookie": "nounbench-desk-²=x"}
        assert (
            client.get(
                crowd, params=parameters, headers={k: v.encode() for k, v in headers.items()}
            ).status_code
            < 500
        )

    check()
    assert all(
        row.answers in (None, *({"degree": degree} for degree in range(1, 5))) for row in stored(project)
    )
