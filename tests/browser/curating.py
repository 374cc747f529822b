"""What a curator does on a page."""

import re

from playwright.sync_api import TimeoutError

from nounbench.ui.pages import ENTRIES, PAGES
from tests.browser.driving import wait_until

IDLE = "[data-test-script-state=notRunning]"
_CLICK_AND_WAIT = """(link, [title, idle]) => new Promise((done) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    const heading = document.querySelector("[data-testid=stMain] h2");
    if (heading?.textContent !== title || !document.querySelector(idle)) return;
    observer.disconnect();
    done(performance.now() - start);
  }).observe(document, { subtree: true, childList: true, attributes: true });
  link.click();
})"""


def link_to(page, title):
    """In the sidebar, or among the tabs of the page that the sidebar leads to."""
    first = next((entry.pages[0].title for entry in ENTRIES if PAGES.get(title) in entry.pages), title)
    place = page.get_by_test_id("stSidebar") if first == title else page.locator(".st-key-page-tabs")
    link = place.get_by_test_id("stPageLink-NavLink").filter(has=page.get_by_text(title, exact=True))
    if first != title and not link.count():
        go_to(page, first)
    return link


def go_to(page, title):
    link_to(page, title).click()
    page.get_by_role("heading", name=title, exact=True).first.wait_for()
    page.locator(IDLE).wait_for()


def seconds_to_open(page, link, title):
    """From the click until the page's script has finished and its elements are in the document."""
    seconds = link.evaluate(_CLICK_AND_WAIT, [title, IDLE]) / 1000
    assert not page.get_by_test_id("stException").count(), title
    return seconds


def choose(page, label, option):
    """Pick from a menu. It is opened again if the page, still being drawn, shuts it."""

    def picked():
        page.get_by_role("combobox", name=label).click()
        page.get_by_role("combobox", name=label).fill(option)
        try:
            page.get_by_role("option", name=re.compile(rf"^{option}( |$)")).first.click(timeout=3000)
        except TimeoutError:
            page.keyboard.press("Escape")
            return False
        return True

    wait_until(picked, 60)
