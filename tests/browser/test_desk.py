"""What goes wrong in annotation tools, tried in a real browser."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from nounbench.db.tables import judgements
from tests.annotate.desks import Tab, add_compounds, make_project, stored
from tests.browser.annotating import CARD, PHONE, answer_all, compound_on, fill_likert, read_card, saved
from tests.browser.driving import wait_until


@pytest.fixture
def desk(workspace, server, visit):
    def open_desk(count=60, **settings):
        project = make_project(workspace, count, **settings)
        page = visit(project.invite()[0])
        compound_on(page)
        return project, page

    return open_desk


def degrees(project):
    return {row.compound: row.answers["degree"] for row in stored(project, judgements.c.current)}


def test_fast_keys_land_on_the_card_that_was_showing(desk):
    project, page = desk(300)
    page.route("**/desk/*", lambda route: (page.wait_for_timeout(30), route.continue_()))
    meant = {}
    for number in range(100):
        meant[compound_on(page)] = degree = number % 4 + 1
        page.keyboard.press(str(degree))
    saved(page)
    assert degrees(project) == meant and len(meant) == 100


def test_a_double_click_or_a_held_key_answers_one_card(desk):
    project, page = desk()
    first = compound_on(page)
    page.get_by_role("button", name="Partly opaque").dblclick()
    second = compound_on(page)
    for _ in range(10):
        page.keyboard.down("3")
    page.keyboard.up("3")
    page.get_by_role("button", name="Transparent").focus()
    third = compound_on(page)
    for _ in range(10):
        page.keyboard.down("Enter")
    saved(page)
    assert degrees(project) == {first: 2, second: 3, third: 1}


def test_a_key_pressed_before_the_card_appeared_is_dropped(desk):
    project, page = desk()
    page.evaluate(
        """() => {
          const presses = ["1", "2"].map((key) => new KeyboardEvent("keydown", { key, bubbles: true }));
          for (const until = performance.now() + 3; performance.now() < until; );
          presses.forEach((press) => document.body.dispatchEvent(press));
        }"""
    )
    saved(page)
    assert list(degrees(project).values()) == [1]


def test_typing_modifiers_and_input_methods_trigger_nothing(desk):
    project, page = desk(scheme="likert")
    compound = compound_on(page)
    page.keyboard.type("curs 1 4 ht")
    page.keyboard.press("Enter")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.imeSetComposition", {"text": "xiang'ya", "selectionStart": 8, "selectionEnd": 8})
    devtools.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    expect(page.get_by_label("Paraphrase 2")).to_be_focused()
    devtools.send("Input.insertText", {"text": "象牙塔"})
    page.keyboard.press("Enter")
    page.keyboard.press("0")
    for shortcut in ("Control+a", "Control+5", "Alt+4", "Meta+3"):
        page.keyboard.press(shortcut)
    expect(page.get_by_role("radio", checked=True)).to_have_count(1)
    page.keyboard.press("Enter")
    assert compound_on(page) == compound
    page.keyboard.type("25\n")
    saved(page)
    (row,) = stored(project)
    assert (list(row.answers.values()), row.paraphrases) == ([0, 2, 5], ["curs 1 4 ht", "象牙塔"])


def test_a_crowded_desk_gives_each_compound_three_people_and_no_errors(workspace, server, visit):
    project = make_project(workspace, 20)
    pages = [visit(link) for link in project.invite(4)]
    pages.append(visit(pages[0].url, pages[0].context))
    failures = []
    for page in pages:
        page.on("response", lambda reply: "/desk/" in reply.url and not reply.ok and failures.append(reply))
    assert compound_on(pages[0]) != compound_on(pages[-1])
    answer_all(pages, lambda: project.tally().finished == 20)
    rows = stored(project)
    assert set(Counter(row.compound for row in rows).values()) == {3} and not failures
    assert len({(row.compound, row.member_id) for row in rows}) == 60


def test_markup_and_emoji_stay_text(workspace, server, visit):
    project = workspace.create("markup", "en", "likert", intro=False)
    compound = "**👨‍👩‍👧<b>bold</b>** :smile:<img/src=x>$x$&amp;"
    add_compounds(project, [compound])
    page = visit(project.invite()[0])
    assert compound_on(page) == compound
    assert page.locator(f"{CARD} h1, {CARD} mark").all_inner_texts() == [compound] * 4
    assert page.locator(f"{CARD} img, {CARD} h1 *").count() == 0
    fill_likert(page, paraphrases := ["<script>1</script>", "_𠮷_ 🙂"])
    saved(page)
    assert stored(project)[0].paraphrases == paraphrases


def test_answers_outlive_a_dropped_network_and_a_closed_tab(desk, visit):
    project, page = desk()
    context, address, meant = page.context, page.url, {}
    context.set_offline(True)
    for degree in (1, 2, 3):
        meant[compound_on(page)] = degree
        page.keyboard.press(str(degree))
    expect(page.get_by_role("alert").filter(has_text="waiting to be sent: 3")).to_contain_text("safe")
    # A closing tab's last request would slip past the emulated outage.
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    page.close()
    assert not stored(project)
    context.set_offline(False)
    saved(visit(address, context))
    wait_until(lambda: degrees(project) == meant)
    assert len(stored(project)) == 3


def test_the_desk_works_on_through_a_killed_server(desk, server):
    project, page = desk()
    meant = {}

    def answer(count):
        for _ in range(count):
            meant[compound_on(page)] = 4
            page.keyboard.press("4")

    answer(3)
    server.kill()
    answer(3)
    # Streamlit's own complaint must not take the keyboard.
    page.get_by_text("Connection error").wait_for(state="attached", timeout=60_000)
    answer(3)
    server.start()
    saved(page)
    answer(20)
    saved(page)
    assert degrees(project) == meant and len(stored(project)) == 29


def test_a_half_filled_card_survives_a_reload(desk):
    project, page = desk(scheme="likert")
    compound = compound_on(page)
    page.keyboard.type("one\ntwo\n4")
    page.reload()
    assert compound_on(page) == compound
    page.keyboard.type("10\n")
    saved(page)
    (row,) = stored(project)
    assert (row.paraphrases, list(row.answers.values())) == (["one", "two"], [4, 1, 0])


def test_undo_the_recent_list_skips_and_comments_by_keyboard(desk):
    project, page = desk()
    seen = []
    for keys in ("1", "2", "crare 1\n3", "s4"):
        seen.append(compound_on(page))
        page.keyboard.type(keys)
    next_up = compound_on(page)
    page.keyboard.type("uuu")
    assert compound_on(page) == seen[1]
    page.keyboard.type("4r43")
    assert compound_on(page) == next_up
    saved(page)
    expect(page.get_by_text("3 answered")).to_be_visible()
    current = {row.compound: row for row in stored(project, judgements.c.current)}
    assert [current[compound].answers for compound in seen] == [*({"degree": d} for d in (3, 4, 3)), None]
    assert (current[seen[2]].comment, current[seen[3]].skip_reason) == ("rare 1", "wrong split")
    assert len(stored(project)) == 6


def test_a_likert_card_fits_a_laptop_and_a_phone(workspace, server, visit, tmp_path):
    project = workspace.create("long", "fr", "likert", intro=False)
    sentence = "Dans cette longue phrase, la sécurité sociale est entourée de bien des mots. " * 3
    rows = [
        "compound\tsentence1\tsentence2\tsentence3",
        f"sécurité sociale\t{sentence}1\t{sentence}2\t{sentence}3",
    ]
    (tmp_path / "list.tsv").write_text("\n".join(rows), encoding="utf-8")
    project.import_files([tmp_path / "list.tsv"])
    overflow = "m => [m.scrollWidth - m.clientWidth, m.scrollHeight - m.clientHeight]"

    laptop = visit(project.invite()[0], locale="fr")
    expect(laptop.get_by_text("de « sécurité sociale » vient du mot « sécurité » ?")).to_be_visible()
    assert laptop.locator("dialog.nounbench main").evaluate(overflow) == [0, 0]

    phone = visit(project.invite()[0], **PHONE)
    read_card(phone)
    for number in (1, 2):
        phone.get_by_label(f"Paraphrase {number}").fill(f"sécu {number}")
    assert phone.locator("dialog.nounbench main").evaluate(overflow)[0] == 0
    for group in phone.get_by_role("radiogroup").all():
        group.get_by_role("radio", name="0").tap()
    phone.get_by_role("button", name="Submit").tap()
    saved(phone)
    assert set(stored(project)[0].answers.values()) == {0}


def test_a_crowd_worker_joins_qualifies_and_gets_the_code_by_keyboard(workspace, server, visit):
    project = make_project(workspace, 30, intro=True, native_only=True)
    add_compounds(project, ["test question"], in_dataset=False)
    project.set_known_answer("test question", {"degree": 2}, use="test")
    link = project.open_crowd(5, 2, "DONE42") + "?PROLIFIC_PID=p1&STUDY_ID=s&SESSION_ID=x"
    page = visit(link)
    steps = [
        ("Consent", ["Enter"]),
        ("About you", ["ArrowDown", "Tab", "Space", "Tab", "Space", "Enter"]),
        *((f"Worked example {number} of 4", ["Enter"]) for number in range(1, 5)),
        ("You have 2 attempts", ["Enter"]),
        ("Which is true of test question?", ["1"]),
        ("one more attempt", ["h"]),
        ("Worked examples", ["Escape"]),
        ("one more attempt", ["Enter"]),
        ("Which is true of test question?", ["2"]),
        ("You passed", ["Enter"]),
        ("0 of 2 answered", ["1"]),
        ("1 of 2 answered", ["1"]),
    ]
    for text, keys in steps:
        expect(page.get_by_text(text).first).to_be_visible()
        for key in keys:
            page.keyboard.press(key)
    expect(page.get_by_text("DONE42")).to_be_visible()
    expect(visit(link, page.context).get_by_text("DONE42")).to_be_visible()
    expect(visit(link).get_by_text("This worker id has already started")).to_be_visible()
    expect(visit(page.url).get_by_text("This link does not work")).to_be_visible()


def test_an_answer_that_the_server_refuses_is_kept_for_the_annotator(desk, visit):
    project, page = desk()
    foreign = Tab(project).deal()[0]["card"]

    def swap_card(route):
        body = route.request.post_data_json
        for answer in body["answers"]:
            answer["card"] = foreign
        route.continue_(post_data=json.dumps(body))

    page.route("**/desk/*", swap_card)
    compound = compound_on(page)
    page.keyboard.press("2")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert json.loads(download.value.path().read_text())[0]["compound"] == compound
    assert not stored(project)


def test_the_language_and_the_theme_are_kept(desk):
    project, page = desk()
    compound, frame = compound_on(page), page.locator("dialog.nounbench")
    page.keyboard.press("t")
    page.get_by_label("Language").select_option("zh")
    expect(page.get_by_role("button", name="撤销")).to_be_visible()
    page.keyboard.press("2")
    wait_until(lambda: degrees(project) == {compound: 2}, pause=page.wait_for_timeout)
    page.reload()
    expect(page.get_by_role("button", name="撤销")).to_be_visible()
    expect(frame).to_have_css("color-scheme", "dark")


def test_someone_who_is_away_gives_their_cards_back(desk):
    project, page = desk(hold_minutes=0.05)
    expect(page.get_by_text("You were away")).to_be_visible()
    page.keyboard.press("1")
    project.configure(hold_minutes=15.0)
    page.keyboard.press("Enter")
    compound = compound_on(page)
    page.keyboard.press("3")
    wait_until(lambda: degrees(project) == {compound: 3}, pause=page.wait_for_timeout)


def test_a_framed_task_opens_a_tab_and_sends_its_code_to_the_platform(workspace, server, visit):
    project = make_project(workspace)
    site, submitted = "https://workersandbox.mturk.com", []
    link = f"{project.open_crowd(5, 1, 'DONE42')}?workerId=W1&hitId=H1&assignmentId=A1&turkSubmitTo={site}"
    page = visit("about:blank")
    # The platform is a stand-in: the browser answers for it, and sends it nothing.
    page.context.route(f"{site}/**", lambda route: (submitted.append(route.request), route.fulfill(body="")))
    page.goto(f"{server.url}/_stcore/health".replace("127.0.0.1", "localhost"))
    page.evaluate("src => document.body.append(Object.assign(document.createElement('iframe'), {src}))", link)
    frame = page.frame_locator("iframe")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open the task").click()
    compound_on(opened.value)
    opened.value.keyboard.press("1")
    frame.get_by_label("Completion code").fill(opened.value.get_by_label("Completion code").inner_text())
    frame.get_by_role("button", name="Submit").click()
    [request] = wait_until(lambda: submitted, pause=page.wait_for_timeout)
    assert (request.url, request.post_data) == (f"{site}/mturk/externalSubmit", "assignmentId=A1&code=DONE42")
    assert [member["worker id"] for member in project.team()] == ["W1"]
