import csv
import re

from playwright.sync_api import expect

from tests.browser.curating import choose
from tests.models import world
from tests.models.world import ENTRIES


def test_a_curator_explains_scores_and_evaluates(workspace, curator, tmp_path):
    (tmp_path / "text.txt").write_text(world.corpus_text(), encoding="utf-8")
    workspace.add_corpus("world", tmp_path / "text.txt", "en", vectors=False)
    project = workspace.create("study", "en", "degree", corpus="world")
    project.import_files([world.write_labels(tmp_path / "labels.csv", ENTRIES[:60])])
    project.train("pattern")
    new = next(entry for entry in ENTRIES[60:] if entry.degree == 1)

    page = curator("model", "study")
    page.get_by_label("Compound", exact=True).fill(new.compound)
    page.get_by_role("button", name="Explain").click()
    page.get_by_text(f"{new.head} of {new.modifier} (3)").click()
    expect(page.locator("details[open] mark").first).to_have_text(f"{new.head} of {new.modifier}")

    page.get_by_role("tab", name="Score a file").click()
    page.locator("input[type=file]").set_input_files(world.write_compounds(tmp_path / "new.csv", [new]))
    page.get_by_role("button", name="Score", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("Download$")).click()
    [row] = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert (row["compound"], row["degree"]) == (new.compound, "1")

    page = curator("evaluation", "study")
    page.get_by_role("button", name="Clear all").first.click()
    choose(page, "Models", "pattern")
    page.keyboard.press("Escape")
    page.get_by_text("Test file", exact=True).click()
    page.locator("input[type=file]").set_input_files(
        world.write_labels(tmp_path / "test.csv", ENTRIES[60:90])
    )
    page.get_by_role("button", name="Evaluate").click()
    expect(page.get_by_text("30 compounds, after training on 60")).to_be_visible()
    expect(page.get_by_role("heading", name="Confusion matrix")).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_a_sweep_is_drawn(workspace, curator, tmp_path):
    project = workspace.create("study", "en", "degree")
    project.import_files([world.write_labels(tmp_path / "labels.csv", ENTRIES[:40])])
    project.start_job("sweep", values={"tau": [1, 2], "d": [5, 10]}, model="majority")
    page = curator("evaluation", "study")
    page.get_by_role("tab", name="Sweep hyperparameters").click()
    expect(page.get_by_test_id("stVegaLiteChart").locator("svg.marks, canvas")).to_have_count(2)
    expect(page.get_by_test_id("stException")).to_have_count(0)
