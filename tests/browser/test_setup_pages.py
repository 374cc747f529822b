from playwright.sync_api import expect

from nounbench.ui.pages import PAGES
from nounbench.ui.widgets import plain
from tests.annotate.desks import Tab, make_project
from tests.browser.annotating import compound_on
from tests.browser.curating import IDLE, go_to


def test_every_page_of_an_empty_project_opens_and_says_something(workspace, curator):
    workspace.create("empty", "fr", "likert")
    page = curator("", "empty")
    page.get_by_text("What to do next").wait_for()
    for title in [*PAGES, "New project"]:
        go_to(page, title)
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert page.get_by_test_id("stMain").inner_text().partition(title)[2].count(" ") > 5, title


def test_an_unsaved_guide_survives_a_visit_to_another_page(workspace, curator):
    project = make_project(workspace)
    page = curator("guide", "study")
    page.get_by_role("textbox", name="Instructions").fill("Be *brief*.")
    page.keyboard.press("Tab")
    page.wait_for_timeout(500)
    page.locator(IDLE).wait_for()
    go_to(page, "Settings")
    page.get_by_text("Gold items and test questions").wait_for()
    go_to(page, "Guide")
    expect(page.get_by_role("textbox", name="Instructions")).to_have_value("Be *brief*.")
    page.get_by_role("button", name="Save as a new version").click()
    page.get_by_text("Version 2 is in force").wait_for()
    assert project.guide() == project.guide(1) | {"instructions": "Be *brief*."}


def test_plain_text_hides_markup_but_leaves_a_path_fit_to_copy():
    assert plain("/data/lab-2.zip").replace("\\", "") == "/data/lab-2.zip"
    for markup in (":smile:", "a -> b", "www.example.org", "https://example.org"):
        assert markup not in plain(markup).replace("\\", "")


def test_a_project_is_backed_up_deleted_and_brought_back(workspace, open_workspace, curator):
    project = make_project(workspace)
    Tab(project).work()
    page = curator("backup", "study")
    page.get_by_role("button", name="Make a backup").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download it").click()
    assert "1 project and 12 judgements" in open_workspace("sqlite").restore(download.value.path())

    page.get_by_test_id("stPopoverButton").click()
    page.get_by_role("button", name="Yes, delete it").click()
    page.get_by_text("Bring back a deleted project").wait_for()
    assert not workspace.projects()
    page.get_by_role("button", name="Bring it back").click()
    page.get_by_role("link", name="Quality: see how well").click()
    page.get_by_text("12 judgements from 1 annotator").wait_for()


def test_a_crowd_is_let_in_and_a_worker_erased(workspace, curator, visit):
    project = make_project(workspace)
    page = curator("team", "study")
    page.get_by_role("tab", name="Crowd link").click()
    page.get_by_role("button", name="Save, and open the link").click()
    page.get_by_text("For Mechanical Turk").wait_for()
    page.locator(IDLE).wait_for()
    compound_on(visit(page.get_by_test_id("stCode").last.inner_text() + "?workerId=W1"))
    assert [member["worker id"] for member in project.team()] == ["W1"]

    page.reload()
    page.get_by_role("button", name="Erase their data").click()
    page.get_by_role("button", name="Erase", exact=True).click()
    page.get_by_text("Erased.").wait_for()
    assert [member["worker id"] for member in project.team()] == [None]


def test_an_open_page_says_why_when_its_link_is_revoked(workspace, curator):
    make_project(workspace)
    page = curator("team", "study")
    page.get_by_role("button", name="Make links").wait_for()
    workspace.curator_link(revoke_others=True)
    page.get_by_role("button", name="Make links").click()
    page.get_by_text("open the private link").wait_for()
    assert workspace.project("study").team() == []
