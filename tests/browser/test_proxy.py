"""The nginx configuration in the docs, with HTTPS, at the root and under a sub-path."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.annotate.desks import stored
from tests.browser.annotating import compound_on, saved
from tests.browser.curating import go_to
from tests.browser.driving import Server, free_port, is_listening, wait_until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@contextmanager
def nginx(folder, port, prefix, upstream):
    manual = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx\n(.*?)```", manual, re.S)[1]
    ours = {"443": f"127.0.0.1:{port}", "/nounbench": prefix, "/etc/ssl": folder, "8501": upstream}
    site = re.sub("|".join(ours), lambda found: str(ours[found[0]]), site)
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    top = "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
    (folder / "nginx.conf").write_text(f"{top} http {{ access_log access.log; {scratch} {site} }}")
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=lab -keyout lab.key -out lab.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield
        finally:
            process.terminate()


@pytest.mark.parametrize("prefix", ["", "/lab/nounbench"])
def test_curator_and_annotator_work_through_the_proxy(workspace, visit, tmp_path, monkeypatch, prefix):
    port = free_port()
    monkeypatch.setenv("NOUNBENCH_URL", address := f"https://127.0.0.1:{port}{prefix}")
    project = workspace.create("study", "en", "degree", raters=1, intro=False)
    with Server() as server, nginx(tmp_path, port, prefix, server.port):
        curator = visit(server.curator_link, ignore_https_errors=True)
        go_to(curator, "Import")
        upload = {"name": "list.txt", "mimeType": "text/plain", "buffer": b"ivory tower\n"}
        curator.locator("input[type=file]").set_input_files(upload)
        curator.get_by_test_id("stBaseButton-primary").filter(has_text="Import").click()
        wait_until(lambda: project.tally().compounds, pause=lambda _: curator.wait_for_timeout(50))

        desk = visit(project.invite()[0], ignore_https_errors=True)
        assert compound_on(desk) == "ivory tower" and desk.url.startswith(address)
        script = desk.request.get(desk.locator("script[src*=index]").evaluate("script => script.src"))
        assert script.headers["content-encoding"] == "gzip"
        desk.keyboard.press("4")
        saved(desk)
        (cookie,) = [one for one in desk.context.cookies() if one["name"].startswith("nounbench")]
        assert (cookie["secure"], cookie["path"], len(stored(project))) == (True, f"{prefix}/", 1)

        curator.goto(f"{address}/export")
        expect(curator.get_by_role("radio", name="cnc")).to_be_checked()
        with curator.expect_download() as download:
            curator.get_by_role("button", name="Download").click()
        assert download.value.path().read_text() == "ivory tower\t4\n"
    assert cookie["value"] not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
