"""The sentences that cards show."""

from typing import TYPE_CHECKING, NamedTuple

from nounbench.annotate import examples
from nounbench.annotate.examples import Coverage
from nounbench.annotate.items import SENTENCES_PER_CARD, Example, find_item, sentences_of
from nounbench.progress import Progress, silent
from nounbench.workspace.base import ProjectBase

if TYPE_CHECKING:
    import pandas as pd


class ItemExamples(NamedTuple):
    shown: list[Example]
    other_sense: list[Example]  # empty unless the compound is flagged


class Examples(ProjectBase):
    def script(self) -> str | None:
        """The script of new sentences and candidates: the project's, or else its corpus's usual one."""
        with self.reading() as (conn, record):
            script = examples.project_script(conn, record)
        if script is None and (corpus := self.load_corpus()):
            from nounbench.corpus.examples.choosing import usual_script

            return usual_script(corpus)
        return script

    def fill_examples(self, progress: Progress = silent) -> Coverage:
        """Bring each compound up to three sentences from the project's corpus, if it has one."""
        added = 0
        if corpus := self.load_corpus():
            from nounbench.corpus.examples.choosing import choose_examples

            with self.reading() as (conn, record):
                requests = examples.open_requests(conn, record, corpus.version)
                uncounted = examples.uncounted(conn, record, corpus.version)
            frequencies = {item_id: corpus.count(compound) for item_id, compound in uncounted.items()}
            choices = choose_examples(corpus, list(requests.values()), self.script(), progress)
            with self.writing() as (conn, record):
                added = examples.save_choices(conn, dict(zip(requests, choices, strict=True)), corpus.version)
                examples.save_frequencies(conn, frequencies, corpus.version)
                examples.give_way_to_own(conn, record)
        with self.reading() as (conn, record):
            return examples.coverage(conn, record, added)

    def example_overview(self) -> "pd.DataFrame":
        """By item id: compound, sense, sentences (how many), frequency, too_few and split_senses."""
        from nounbench.annotate.dataset.columns import read_frame

        with self.reading() as (conn, record):
            frame = read_frame(conn, examples.overview(record))
        frame.insert(4, "too_few", frame["sentences"] < SENTENCES_PER_CARD)
        return frame.astype({"frequency": "Int64", "split_senses": bool})

    def examples(self, compound: str, sense: str = "") -> ItemExamples:
        with self.reading() as (conn, record):
            item = find_item(conn, record, compound, sense)
            shown = [
                Example(row.text, row.spans, row.source) for row in sentences_of(conn, [item.id])[item.id]
            ]
            return ItemExamples(shown, examples.other_sense_of(conn, item))

    def replace_example(self, compound: str, position: int, sense: str = "") -> None:
        """Take away sentence 1, 2 or 3. The corpus gives another in the same sense, if it can."""
        with self.writing() as (conn, record):
            examples.reject_sentence(conn, record, find_item(conn, record, compound, sense), position)
        self.fill_examples()

    def add_example(self, compound: str, sentence: str, sense: str = "") -> None:
        """Add a sentence of your own. One from the corpus makes room for it."""
        with self.writing() as (conn, record):
            examples.add_own_sentence(conn, record, find_item(conn, record, compound, sense), sentence)

    def keep_sense(self, compound: str, sense: str = "") -> None:
        """Settle a flagged compound: its sentences stay as they are."""
        with self.writing() as (conn, record):
            examples.keep_sense(conn, find_item(conn, record, compound, sense))

    def switch_sense(self, compound: str, sense: str = "") -> None:
        """Settle a flagged compound: it takes the other sense's sentences. Refused once it is judged."""
        with self.writing() as (conn, record):
            examples.switch_sense(conn, record, find_item(conn, record, compound, sense))

    def add_sense(self, compound: str, name: str, sense: str = "") -> None:
        """Settle a flagged compound: the other sense becomes an item of its own, called `name`."""
        with self.writing() as (conn, record):
            examples.add_sense(conn, record, find_item(conn, record, compound, sense), name)
        self.fill_examples()
