"""Adaptive raters: after the first two judgements, another is asked for only while the label is in doubt.

Only people's answers decide that. A model's opinion would steer the labels toward itself.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sa

from nounbench.annotate.kinds import COUNTS_TOWARD_LABEL
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.slots import STANDS, is_one_of
from nounbench.annotate.team.joining import IS_STOPPED, TURNED_AWAY, Stage
from nounbench.chunks import in_chunks
from nounbench.db.tables import items, judgements, members, rounds

CLEAR_LEAD = 2
TIE_BREAK = 3  # so many judgements may be asked for, however small the team


def lead(values: Sequence[float]) -> int:
    """By how many votes the commonest answer is ahead of the next.

    >>> lead([1, 1]), lead([1, 2, 1]), lead([1, 2, 3])
    (2, 1, 0)
    """
    first, second, *_ = *sorted(Counter(values).values(), reverse=True), 0
    return first - second


def standard_error(values: Sequence[float], scale: Sequence[int]) -> float:
    """Of the mean. Two scores may agree by luck, so one more deviation of a fifth of the scale is assumed.

    >>> standard_error([4, 4], range(6)), round(standard_error([3, 4], range(6)), 2)
    (0.5, 0.61)
    """
    mean = sum(values) / len(values)
    squares = sum((value - mean) ** 2 for value in values) + ((scale[-1] - scale[0]) / 5) ** 2
    return squares**0.5 / len(values)


_PROJECT: sa.BindParameter[int] = sa.bindparam("project")
_IN_CLOSED_ROUND = sa.exists().where(rounds.c.id == items.c.round_id, rounds.c.closed_at.is_not(None))
_ANSWERS = (
    sa.select(items.c.id, items.c.in_doubt, judgements.c.answers)
    .select_from(items)
    .outerjoin(
        judgements,
        sa.and_(
            judgements.c.item_id == items.c.id, is_one_of(judgements.c.kind, COUNTS_TOWARD_LABEL), STANDS
        ),
    )
    .where(items.c.id.in_(sa.bindparam("items", expanding=True)), ~_IN_CLOSED_ROUND)
)
# The bound is written out, to match the partial index.
_MEAN_RATERS = sa.select(sa.func.avg(items.c.filled_slots + sa.cast(items.c.in_doubt, sa.Integer))).where(
    items.c.project_id == _PROJECT, items.c.filled_slots > sa.literal_column("1"), ~items.c.imported_finished
)
_TEAM = (
    sa.select(members.c.id)
    .where(members.c.project_id == _PROJECT, members.c.token_hash.is_not(None))
    .where(members.c.stage.not_in([*TURNED_AWAY, Stage.COMPLETED]) | (members.c.source == "crowd"))
    .where(~IS_STOPPED)
    .limit(sa.bindparam("most"))
)
_MARK = items.update().where(items.c.id == sa.bindparam("item"))


@dataclass
class _Rule:
    """Facts about the whole project are read only if a case turns on them."""

    conn: sa.Connection
    project: ProjectRecord

    def is_in_doubt(self, answers: Sequence[Mapping[str, float]]) -> bool:
        settings = self.project.settings
        if not settings.adaptive or not self.project.raters <= len(answers) < settings.max_raters:
            return False
        for question in self.project.scheme.questions:
            if not (values := [given[question.name] for given in answers if question.name in given]):
                continue
            if question.is_score:
                doubtful = standard_error(values, question.values) > settings.precision
            else:
                ahead = lead(values)
                doubtful = ahead == 0 or (ahead < CLEAR_LEAD and self._within_allowance)
            if doubtful:
                return len(answers) < TIE_BREAK or len(answers) < self._team_size
        return False

    @cached_property
    def _within_allowance(self) -> bool:
        spent = self.conn.scalar(_MEAN_RATERS, {"project": self.project.id})
        return (spent or 0) < self.project.settings.mean_raters

    @cached_property
    def _team_size(self) -> int:
        """A compound must not wait for an annotator who does not exist."""
        most = self.project.settings.max_raters
        return len(self.conn.execute(_TEAM, {"project": self.project.id, "most": most}).all())


def reassess(conn: sa.Connection, project: ProjectRecord, item_ids: Iterable[int]) -> None:
    """Mark which of the items are in doubt. Their slots must be counted again afterwards."""
    rule = _Rule(conn, project)
    for chunk in in_chunks(sorted(set(item_ids))):
        answers: dict[tuple[int, bool], list[dict[str, float]]] = defaultdict(list)
        for item_id, before, given in conn.execute(_ANSWERS, {"items": chunk}):
            answers[item_id, before] += [given] if given else []
        if changed := [
            {"item": item_id, "in_doubt": not before}
            for (item_id, before), given in answers.items()
            if rule.is_in_doubt(given) != before
        ]:
            conn.execute(_MARK, changed)


def reassess_begun(conn: sa.Connection, project: ProjectRecord) -> None:
    """After a change of settings. Compounds that were finished stay so."""
    begun = items.c.project_id == project.id, ~items.c.finished, items.c.filled_slots > 0
    reassess(conn, project, conn.scalars(sa.select(items.c.id).where(*begun)).all())
