"""Annotators made of code, who work at the real desk."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.desk.answers import MAX_PARAPHRASES
from nounbench.annotate.desk.picking import Pick, Picker
from nounbench.annotate.desk.visits import MAX_ANSWERS, Desk, Visit
from nounbench.annotate.kinds import Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.team.members import invite
from nounbench.db import Database
from nounbench.db.tables import items

Answers = dict[str, int]
Name = tuple[str, str]  # a compound and its sense: all that a card says of its item
_PARAPHRASES = [f"paraphrase {number}" for number in range(MAX_PARAPHRASES)]


def _answer_one_hand(desk: Desk, tokens: Sequence[str], answer: Callable[[Name], Answers]) -> bool:
    """Everyone is dealt cards, and answers them. Says whether there were any."""
    replies = desk.serve([(token, Visit(tab="simulated", holding=[])) for token in tokens])
    visits = []
    for token, reply in zip(tokens, replies, strict=True):
        given = [
            {
                "key": "first",
                "card": card["card"],
                "answers": answer((card["compound"], card["sense"])),
                "paraphrases": _PARAPHRASES,
            }
            for card in (reply["cards"] if reply else ())
        ]
        visits.append((token, Visit(tab="simulated", answers=given)))
    desk.serve(visits)
    return any(visit.answers for _, visit in visits)


class Noisy:
    """Each answer is the label, rounded, or else any other value of the scale."""

    def __init__(
        self, db: Database, project: ProjectRecord, labels: Mapping[Name, Answers], right: float, seed: int
    ) -> None:
        self._project, self._labels, self._right, self._seed = project, labels, right, seed
        self._desk, self._asked = Desk(db, seed), Counter[Name]()
        with db.write(project.id) as conn:
            self._tokens = [one.token for one in invite(conn, project, project.most_raters, ())]

    def work(self) -> None:
        while _answer_one_hand(self._desk, self._tokens, self._answer):
            pass

    def _answer(self, name: Name) -> Answers:
        # Under every plan, a compound's nth judgement is the same.
        self._asked[name] += 1
        chance, answers = random.Random(f"{self._seed} {name} {self._asked[name]}"), dict(self._labels[name])
        for question in self._project.scheme.questions:
            if chance.random() >= self._right:
                answers[question.name] = chance.choice(
                    [v for v in question.values if v != answers[question.name]]
                )
        return answers


class Recorded(Picker):
    """A compound with a free slot goes to the next of those who really judged it, in a random order."""

    def __init__(
        self, db: Database, project: ProjectRecord, given: Mapping[Name, list[tuple[int, Answers]]], seed: int
    ) -> None:
        chance = random.Random(seed)
        super().__init__(chance)
        self._db, self._project, self._desk = db, project, Desk(db, picker=self)
        self._left = {name: chance.sample(judged, len(judged)) for name, judged in given.items()}
        people = sorted({person for judged in given.values() for person, _ in judged})
        with db.write(project.id) as conn:
            self._people = dict(zip(people, invite(conn, project, len(people), ()), strict=True))
        self._due: dict[int, list[Pick]] = {}

    def cards(
        self, conn: sa.Connection, project: ProjectRecord, member_id: int, *_: Any, **__: Any
    ) -> list[Pick]:
        return self._due[member_id][:MAX_ANSWERS]

    def work(self) -> None:
        free = (
            items.select()
            .where(items.c.project_id == self._project.id, items.c.free_slots > 0)
            .order_by(items.c.id)
        )
        while True:
            self._due, tokens = defaultdict(list), {}
            with self._db.read() as conn:
                for item in conn.execute(free):
                    if left := self._left[item.compound, item.sense]:
                        person = self._people[left[-1][0]]
                        self._due[person.member_id].append(Pick(item.id, Kind.REGULAR, item.round_id))
                        tokens[person.member_id] = person.token
            if not _answer_one_hand(
                self._desk, list(tokens.values()), lambda name: self._left[name].pop()[1]
            ):
                return
