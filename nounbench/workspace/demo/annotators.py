"""The demo's simulated annotators: all but one are careful, and each has a bias and a pace."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.items import sentences_of
from nounbench.annotate.kinds import SKIP_REASONS, Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import recount
from nounbench.annotate.team.members import ensure_members
from nounbench.db.tables import items, judgements
from nounbench.schemes import Question

_ACCURACY = 0.9  # on categories; a mistake lands on a neighbour
_SCORE_SD = 0.45  # at the ends of the scale; in the middle, where people disagree more, twice that
_COMMENT_RATE = 0.04
_REPEATS_EACH = 5


@dataclass(frozen=True)
class Known:
    """A compound, with the answers that the annotators scatter around."""

    id: int
    answers: dict[str, float]
    paraphrases: list[str]  # the likeliest first
    is_gold: bool


@dataclass
class _Annotator:
    id: int
    careless: bool
    bias: float
    seconds: float  # for a card, typically
    labelled: list[Known]


class Panel:
    def __init__(
        self,
        conn: sa.Connection,
        project: ProjectRecord,
        size: int,
        comments: Sequence[str],
        chance: random.Random,
    ) -> None:
        self._conn, self._project, self._comments, self._chance = conn, project, comments, chance
        names = [f"simulated annotator {number}" for number in range(1, size + 1)]
        ids = ensure_members(conn, project, names, source="simulated")
        pace = 6 * len(project.scheme.questions) + 8 * project.scheme.min_paraphrases
        self._annotators = [
            _Annotator(ids[name], False, chance.uniform(-0.3, 0.3), pace * chance.uniform(0.7, 1.5), [])
            for name in names[:-1]
        ] + [_Annotator(ids[names[-1]], True, 0, pace / 5, [])]
        self._unsaved: list[dict[str, Any]] = []
        self._given = 0

    def label(self, compounds: Sequence[Known], raters: int, skips: int) -> None:
        """Give each compound this many raters. The first few are also skipped by someone else."""
        for position, item in enumerate(compounds):
            turn = self._chance.sample(self._annotators, len(self._annotators))
            for annotator in turn[:raters]:
                self._answer(annotator, item, Kind.REGULAR)
                annotator.labelled.append(item)
            if position < skips:
                self._record(turn[raters], item, Kind.REGULAR, skip_reason=SKIP_REASONS[position])

    def answer_gold(self, gold: Sequence[Known]) -> None:
        for annotator in self._annotators:
            for item in gold:
                self._answer(annotator, item, Kind.GOLD)

    def repeat(self) -> None:
        for annotator in self._annotators:
            for item in self._chance.sample(annotator.labelled, _REPEATS_EACH):
                self._answer(annotator, item, Kind.REPEAT)

    def save(self) -> None:
        in_project = items.c.project_id == self._project.id
        rounds = dict(self._conn.execute(sa.select(items.c.id, items.c.round_id).where(in_project)).all())
        shown = sentences_of(self._conn, rounds)
        for row in self._unsaved:
            row["round_id"] = rounds[row["item_id"]]
            row["shown"] = {"sentences": [sentence.id for sentence in shown[row["item_id"]]]}
        self._conn.execute(judgements.insert(), self._unsaved)
        self._unsaved = []
        recount(self._conn, self._project)

    def _answer(self, annotator: _Annotator, item: Known, kind: Kind) -> None:
        scheme = self._project.scheme
        answers = {q.name: self._value(annotator, q, item.answers[q.name]) for q in scheme.questions}
        # The likelier a paraphrase, the more often it is among those given.
        ranked = sorted(enumerate(item.paraphrases), key=lambda pair: self._chance.gauss(pair[0], 1.5))
        comments = not annotator.careless and self._chance.random() < _COMMENT_RATE
        self._record(
            annotator,
            item,
            kind,
            answers=answers,
            paraphrases=[text for _, text in ranked[: scheme.min_paraphrases]] or None,
            comment=self._chance.choice(self._comments) if comments else "",
        )

    def _value(self, annotator: _Annotator, question: Question, typical: float) -> int:
        low, high = question.values[0], question.values[-1]
        if annotator.careless:
            return self._chance.choice(question.values)
        if question.is_score:
            spread = _SCORE_SD * (1 + 2 * min(typical - low, high - typical) / (high - low))
            return min(high, max(low, round(self._chance.gauss(typical + annotator.bias, spread))))
        if self._chance.random() < _ACCURACY:
            return int(typical)
        return self._chance.choice([value for value in question.values if abs(value - typical) == 1])

    def _record(self, annotator: _Annotator, item: Known, kind: Kind, **given: Any) -> None:
        self._given += 1
        self._unsaved.append(
            {
                "project_id": self._project.id,
                "item_id": item.id,
                "member_id": annotator.id,
                "key": f"demo-{self._given}",
                "kind": kind,
                "answers": None,
                "paraphrases": None,
                "skip_reason": None,
                "comment": "",
                "seconds": round(annotator.seconds * self._chance.lognormvariate(0, 0.35), 1),
            }
            | given
        )
