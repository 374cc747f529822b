"""Suggestions on cards, and the pages for rounds, in a real browser."""

from playwright.sync_api import expect

from tests.annotate.desks import SCORES, Tab, make_project, stored
from tests.browser.annotating import compound_on, saved
from tests.rounds.seeding import suggest

SURE = {
    "confidence": 0.9,
    "unsure_between": None,
    "evidence": {"nearest": [["<b>red</b> tape", 4]], "verbs": [["hold", 3]]},
}


def test_one_key_accepts_a_suggestion_but_never_an_unsure_one(workspace, server, visit):
    project = make_project(workspace, 2, raters=1, blind_share=0)
    unsure = SURE | {"confidence": 0.4, "unsure_between": [2, 3]}
    suggest(project, lambda text: {"answers": {"degree": 3}} | (SURE if text == "m0 h0" else unsure))
    page = visit(project.invite()[0])
    for _ in range(2):
        compound = compound_on(page)
        expect(page.locator(".evidence")).to_be_hidden()
        page.keyboard.press("e")
        expect(page.locator(".evidence")).to_contain_text("<b>red</b> tape (Completely idiomatic)")
        if compound == "m0 h0":
            expect(page.locator(".suggestion")).to_contain_text("The model suggests: Partly idiomatic")
            page.keyboard.press("a")
        else:
            expect(page.locator(".suggestion")).to_contain_text("unsure: Partly opaque or Partly idiomatic")
            page.keyboard.press("a")
            assert compound_on(page) == compound
            page.keyboard.press("1")
    saved(page)
    assert {row.compound: row.answers["degree"] for row in stored(project)} == {"m0 h0": 3, "m1 h1": 1}

    scores = make_project(workspace, 1, "likert", name="scores", blind_share=0)
    suggest(scores, lambda text: {"answers": SCORES} | SURE)
    page = visit(scores.invite()[0])
    compound_on(page)
    page.keyboard.press("Escape")
    page.keyboard.press("a")
    page.get_by_label("Paraphrase 1").fill("a name")
    page.get_by_label("Paraphrase 2").press_sequentially("a label")
    expect(page.locator(".suggestion")).to_be_hidden()
    expect(page.locator("[aria-checked=true]")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(".suggestion")).to_contain_text("Head 0 · Modifier 3 · Compound 5")
    page.keyboard.press("a")
    page.get_by_text("All done for now").wait_for()
    saved(page)
    assert [(row.answers, row.paraphrases) for row in stored(scores)] == [(SCORES, ["a name", "a label"])]


def test_a_curator_previews_opens_and_closes_a_round_then_simulates(workspace, curator):
    project = make_project(workspace, 60, raters=1, retrain=False)
    page = curator("rounds", project.name)
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("The round would have 25 compounds").wait_for()
    previewed = project.latest_job("preview_round").result["compounds"]
    page.get_by_role("button", name="Open round").click()
    page.get_by_text("Opened round 1").wait_for()
    page.get_by_role("button", name="Close round 1").click()
    expect(page.get_by_role("button", name="Close round 1")).to_have_count(0)
    assert project.latest_job("open_round").result["compounds"] == previewed and project.rounds()[0].closed_at

    project.open_round()
    Tab(project).work()
    project.train("majority")
    page = curator("outlook", project.name)
    page.get_by_text("25 more compounds would take about 25 judgements").wait_for()

    project.start_job("simulate", model="majority", size=1, seeds=100)
    page = curator("simulate", project.name)
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Try again").wait_for()
    project.start_job("simulate", plans=["random"], model="majority", seeds=1)
    project.wait_for_job("simulate")
    page.reload()
    page.get_by_text("One seed, in rounds of 25").wait_for()
    expect(page.locator("[data-testid=stVegaLiteChart]")).to_have_count(2)
    expect(page.locator("[data-testid=stException]")).to_have_count(0)
