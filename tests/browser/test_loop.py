"""The whole job in the browser, from an installed copy: nothing here may lean on the checkout."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.annotating import CARD, answer_all, compound_on
from tests.browser.curating import IDLE, choose, go_to
from tests.browser.driving import Server, answers_at, free_port, wait_until

CHECKOUT = Path(__file__).parents[2]
# A made-up corpus in which "HEAD of MODIFIER" marks the transparent compounds: something to learn.
MATERIALS = ["stone", "glass", "steel", "paper", "cotton", "leather", "silver", "marble", "rubber", "copper"]
THINGS = ["bench", "bowl", "door", "box"]
ANIMALS = ["tiger", "monkey", "snake", "horse", "eagle", "rabbit", "camel", "spider", "donkey", "turtle"]
NOTIONS = ["budget", "rumour", "verdict", "career"]
DEGREES = {f"{modifier} {head}": 1 for modifier in MATERIALS for head in THINGS} | {
    f"{modifier} {head}": 4 for modifier in ANIMALS for head in NOTIONS
}


def corpus():
    for compound, degree in DEGREES.items():
        modifier, head = compound.split()
        yield f"Everybody in the village talked about the {compound} again."
        yield f"My aunt never cared for that {compound} of his."
        yield f"Such a {compound} is hard to find these days."
        for day in ("Monday", "Friday", "Sunday"):
            if degree == 1:
                yield f"They carried a {head} of {modifier} across the yard on {day}."


def upload(page, name, lines):
    file = {"name": name, "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}
    page.locator("input[type=file]").first.set_input_files(file)


def install(source, folder):
    """A new environment with nounbench from a wheel or a git URL. It borrows its dependencies from ours."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    packages = sysconfig.get_path("purelib", vars={"base": folder})
    Path(packages, "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [folder / "bin" / "python", "-m", "pip", "--quiet"]
    options = ["--no-deps", "--no-build-isolation", "--no-compile"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", *options[:2], "--wheel-dir", folder, CHECKOUT], check=True)
    target = next(folder.glob("*.whl")) if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    subprocess.run([*pip, "install", *options, "--ignore-installed", target], check=True)
    where = [pip[0], "-c", "import nounbench; print(nounbench.__file__)"]
    assert subprocess.check_output(where, cwd=folder, text=True).startswith(packages)
    return folder / "bin" / "nounbench"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_from_text_to_dataset(open_workspace, visit, tmp_path, source):
    workspace = open_workspace("sqlite" if source == "wheel" else "postgresql")
    with Server(command=[install(source, tmp_path / "installed")], cwd=tmp_path) as server:
        page = visit(server.curator_link)
        page.set_default_timeout(120_000)
        outside = []
        page.on(
            "request",
            lambda sent: sent.url.startswith((server.url, "data:", "blob:")) or outside.append(sent),
        )
        page.get_by_label("Name").fill("study")
        choose(page, "Language", "English")
        page.get_by_text("Start annotators with").click()
        page.get_by_role("button", name="Create").click()
        page.get_by_text("What to do next").wait_for()
        project = workspace.project("study")

        go_to(page, "Corpus")
        upload(page, "village.txt", corpus())
        page.get_by_text("village.txt").wait_for()
        page.locator("[data-testid^=stBaseButton-primary]:enabled").filter(has_text="Add").click()
        page.get_by_test_id("stAlertContentSuccess").wait_for()
        go_to(page, "Import")
        upload(page, "compounds.txt", DEGREES)
        page.get_by_test_id("stBaseButton-primary").filter(has_text="Import").click()
        page.get_by_test_id("stAlertContentSuccess").wait_for()

        def open_round(number, size):
            go_to(page, "Rounds")
            page.get_by_role("spinbutton", name="Size").fill(str(size))
            page.get_by_role("button", name="Open round").click()
            page.get_by_text(f"Opened round {number}").wait_for()

        open_round(1, 40)
        go_to(page, "Team")
        page.get_by_role("button", name="Make links").click()
        desks = [visit(link) for link in page.get_by_test_id("stCode").inner_text().split()]
        expect(desks[0].locator(f"{CARD} mark")).to_have_text([compound_on(desks[0])] * 3)
        answer_all(
            desks, lambda: project.tally().finished == 40, lambda desk: str(DEGREES[compound_on(desk)])
        )

        go_to(page, "Quality")
        expect(page.get_by_role("row", name="Degree nominal 40 1.00")).to_be_visible()
        go_to(page, "Model")
        choose(page, "Model", "rcrl")
        page.locator(IDLE).wait_for()
        page.get_by_role("button", name="Train", exact=True).click()
        wait_until(project.model_runs, 180, lambda _: page.wait_for_timeout(200))
        open_round(2, 15)
        suggested = []

        def answer_noting_suggestions(desk):
            suggested.append(desk.get_by_text("The model").count())
            return str(DEGREES[compound_on(desk)])

        answer_all(desks, lambda: project.tally().finished == 55, answer_noting_suggestions)
        assert sum(suggested) >= 15

        go_to(page, "Export")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        rows = [line.split("\t") for line in download.value.path().read_text().splitlines()]
        assert len(rows) == 55 and all(DEGREES[compound] == int(degree) for compound, degree in rows)
        assert not outside


def test_streamlit_run_starts_the_same_app_on_loopback(workspace, visit):
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        CHECKOUT / "streamlit_app.py",
        f"--server.port={port}",
    ]
    with subprocess.Popen(command, cwd=workspace.home, stdout=subprocess.PIPE, text=True) as app:
        try:
            link = next(line for line in app.stdout if "/curator/" in line).split()[-1]
            assert link.startswith(f"http://127.0.0.1:{port}/")
            wait_until(lambda: answers_at(f"http://127.0.0.1:{port}"))
            expect(visit(f"http://127.0.0.1:{port}/new").get_by_text("open the private link")).to_be_visible()
            expect(visit(link).get_by_role("heading", name="New project")).to_be_visible()
        finally:
            app.kill()
