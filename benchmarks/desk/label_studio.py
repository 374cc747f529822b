"""Label Studio, set up with the same cards."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from benchmarks.desk.task import ANSWERS, TEXTS, Peer
from tests.browser.driving import answers_at, free_port, wait_until

USER, PASSWORD, TOKEN = "annotator@example.org", "annotator", "0" * 40
# It would otherwise report to its makers.
QUIET = {"COLLECT_ANALYTICS": "0", "LATEST_VERSION_CHECK": "0", "SENTRY_DSN": "", "FRONTEND_SENTRY_DSN": ""}
SCORES = ("head_score", "modifier_score", "compound_score")


def label_config(scheme):
    def choices(name, values):
        options = "".join(f'<Choice value="{value}"/>' for value in values)
        return f'<Choices name="{name}" toName="text" showInline="true">{options}</Choices>'

    questions = choices("degree", "1234")
    if scheme == "likert":
        questions = '<TextArea name="paraphrases" toName="text" rows="1"/>'
        questions += "".join(choices(name, "012345") for name in SCORES)
    return f'<View><Text name="text" value="$text"/>{questions}</View>'


@contextmanager
def serving(command, folder):
    """The server, as it is installed, and a client of its API."""
    port = free_port()
    start = [command, "start", "--no-browser", "--internal-host", "127.0.0.1", "--port", str(port)]
    start += ["--data-dir", Path(folder).resolve(), "--username", USER, "--password", PASSWORD]
    start += ["--user-token", TOKEN, "--enable-legacy-api-token"]
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(start, cwd=folder, env=os.environ | QUIET, **silent)
    try:
        wait_until(lambda: answers_at(f"http://127.0.0.1:{port}/health"), 300)
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            headers={"Authorization": f"Token {TOKEN}"},
            event_hooks={"response": [httpx.Response.raise_for_status]},
            timeout=600,
        ) as api:
            yield process, api
    finally:
        process.kill()
        process.wait()


def new_project(api, scheme):
    """Gives its path in the API."""
    made = api.post("/api/projects/", json={"title": scheme, "label_config": label_config(scheme)})
    return f"/api/projects/{made.json()['id']}"


def fill_in(page, scheme):
    if scheme == "likert":
        for text in ("one", "two"):
            page.locator("input[name=paraphrases]").fill(text)
            page.keyboard.press("Enter")
        for place in range(len(SCORES)):
            page.locator("input[name='3']").nth(place).click()
    else:
        page.keyboard.press("2")
    # It needs a second key to submit. Only that one is timed.
    return "Control+Enter"


@contextmanager
def desk(command, page, scheme):
    with tempfile.TemporaryDirectory() as folder, serving(command, folder) as (process, api):
        project = new_project(api, scheme)
        api.post(f"{project}/import", json=[{"text": text} for text in TEXTS])
        page.goto(f"{api.base_url}/user/login")
        page.locator("input[name=email]").fill(USER)
        page.locator("input[name=password]").fill(PASSWORD)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto(f"{api.base_url}{project.removeprefix('/api')}/data?labeling=1")
        yield Peer(process), fill_in
        assert api.get(f"{project}/").json()["total_annotations_number"] == ANSWERS
