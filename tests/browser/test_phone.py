"""The desk under a finger, on a small screen."""

from playwright.sync_api import expect

from nounbench.db.tables import judgements
from tests.annotate.desks import make_project, stored
from tests.browser.annotating import PHONE, read_card, saved
from tests.browser.driving import wait_until


def button(page, name):
    return page.get_by_role("button", name=name)


def score(page, question, value):
    return page.get_by_role("radiogroup").nth(question).get_by_role("radio", name=str(value))


def current(project):
    return {row.compound: list(row.answers.values()) for row in stored(project, judgements.c.current)}


def test_scores_stay_still_and_a_correction_waits_to_be_saved(workspace, server, visit):
    project = make_project(workspace, scheme="likert")
    page = visit(project.invite()[0], **PHONE | {"viewport": {"width": 390, "height": 640}})
    compound = read_card(page)
    expect(page.get_by_label("Paraphrase 1")).not_to_be_focused()
    page.get_by_label("Paraphrase 1").fill(compound.upper())
    page.get_by_label("Paraphrase 2").fill("two")
    expect(page.get_by_text("The compound itself is not a paraphrase")).to_be_visible()
    expect(score(page, 0, 3)).to_be_disabled()
    page.get_by_label("Paraphrase 1").fill("one")

    score(page, 1, 4).evaluate("score => score.scrollIntoView({block: 'end'})")
    place = score(page, 1, 4).bounding_box()
    for _ in range(2):
        page.touchscreen.tap(place["x"] + 10, place["y"] + 10)
    assert score(page, 1, 4).bounding_box() == place
    expect(page.get_by_role("radiogroup").first).to_be_focused()
    score(page, 0, 3).tap()
    score(page, 2, 5).tap()
    button(page, "Submit").tap()

    read_card(page)
    button(page, "Undo").tap()
    read_card(page)
    score(page, 0, 1).tap()
    expect(button(page, "Save correction")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Change not saved")).to_be_visible()
    page.reload()
    assert read_card(page) == compound
    expect(page.get_by_text("Change not saved")).to_be_visible()
    assert current(project) == {compound: [3, 4, 5]}
    button(page, "Save correction").tap()
    saved(page)
    assert current(project) == {compound: [1, 4, 5]}


def test_a_second_tap_is_dropped_and_the_last_card_can_be_corrected(workspace, server, visit):
    project = make_project(workspace)
    link = project.open_crowd(5, 2, "DONE42") + "?workerId=W1"
    page = visit(link, **PHONE, permissions=["clipboard-read", "clipboard-write"])
    first = read_card(page)
    # The taps bring their own times, which a busy machine cannot stretch.
    place = button(page, "3 Partly idiomatic").bounding_box()
    devtools = page.context.new_cdp_session(page)

    def tap_at(seconds):
        for kind, points in ("touchStart", [{"x": place["x"] + 20, "y": place["y"] + 20}]), ("touchEnd", []):
            devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": seconds}
            )

    now = page.evaluate("Date.now() / 1000")
    tap_at(now)
    expect(page.get_by_role("status").filter(has_text=f"{first}: 3")).to_be_visible()
    page.wait_for_timeout(500)
    tap_at(now + 0.5)
    last = read_card(page)
    assert button(page, "3 Partly idiomatic").bounding_box() == place
    assert current(project) == {first: [3]}

    button(page, "Help").tap()
    page.go_back()
    assert read_card(page) == last
    button(page, "1 Transparent").tap()
    page.get_by_text("DONE42").wait_for()
    page.wait_for_timeout(350)
    button(page, "Copy").tap()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "DONE42"

    button(page, "Undo").tap()
    assert read_card(page) == last
    button(page, "2 Partly opaque").tap()
    wait_until(lambda: current(project) == {first: [3], last: [2]}, pause=page.wait_for_timeout)
    expect(page.get_by_text("DONE42")).to_be_visible()
