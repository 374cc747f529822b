"""What an annotator does at the desk."""

from tests.browser.driving import wait_until

CARD = "[data-compound]"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def compound_on(page):
    return page.locator(CARD).get_attribute("data-compound", timeout=60_000)


def read_card(page):
    """Give the compound, after the time for which a new card ignores taps."""
    compound = compound_on(page)
    page.wait_for_timeout(750)
    return compound


def saved(page):
    page.get_by_text("All saved").wait_for()


def fill_likert(page, paraphrases=("one", "two"), scores="345"):
    for text in paraphrases:
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")
    page.keyboard.type(f"{scores}\n")


def answer_all(pages, finished, key=lambda page: "1"):
    """Several people answer by turns, without waiting for the server, until the work is finished."""

    def one_turn_each():
        for page in pages:
            if page.locator(CARD).count():
                page.keyboard.press(key(page))
        return finished()

    wait_until(one_turn_each, 120)
