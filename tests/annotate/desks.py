"""Projects to label, and annotators who talk to the desk as a browser does."""

import uuid

import sqlalchemy as sa

from nounbench.annotate.desk.visits import Desk, Visit
from nounbench.annotate.items import Example, NewItem, add_items, add_sentences
from nounbench.db.tables import items, judgements
from nounbench.languages import get_language

SCORES = {"head_score": 0, "modifier_score": 3, "compound_score": 5}


def add_compounds(project, compounds, in_dataset=True):
    key = get_language(project.record.language).key
    new = [NewItem(key(text), text, *text.split(" ", 1), in_dataset=in_dataset) for text in compounds]
    with project.writing() as (conn, record):
        ids, _ = add_items(conn, record, new)
        openings = ("Here is a ", "She wrote about the ", "Nobody had seen that ")
        examples = {
            item: [Example(f"{start}{text}.", [(len(start), len(start + text))]) for start in openings]
            for item, text in zip(ids, compounds, strict=True)
        }
        add_sentences(conn, examples)
    return ids


def make_project(workspace, count=12, scheme="degree", raters=3, intro=False, name="study", **settings):
    project = workspace.create(name, "en", scheme, raters=raters, intro=intro)
    add_compounds(project, [f"m{number} h{number}" for number in range(count)])
    project.configure(**settings)
    return project


def stored(project, *conditions):
    """Every judgement, superseded ones too, with its compound."""
    query = sa.select(judgements, items.c.compound).join(items).where(items.c.project_id == project.id)
    with project.db.read() as conn:
        return conn.execute(query.where(*conditions).order_by(judgements.c.id)).all()


class Tab:
    def __init__(self, project, token=None, desk=None):
        self.desk = desk or Desk(project.db, seed=1)
        self.token = token or project.invite()[0].rpartition("/")[2]
        self.name = uuid.uuid4().hex
        self.hand = {}

    def visit(self, **parts):
        return self.desk.serve([(self.token, Visit(tab=self.name, **parts))])[0]

    def deal(self, **parts):
        self.reply = self.visit(holding=list(self.hand), **parts)
        cards = self.hand | {card["card"]: card for card in self.reply["cards"]}
        self.hand = {token: cards[token] for token in self.reply["hand"]}
        return list(self.hand.values())

    def answer(self, card, degree=1, **parts):
        self.hand.pop(card["card"], None)
        answer = {"key": uuid.uuid4().hex, "card": card["card"], "answers": {"degree": degree}} | parts
        assert self.visit(answers=[answer])["refused"] == [None]
        return answer

    def work(self, degree=1):
        """Answer until no card is left, and give the cards."""
        seen = []
        while cards := self.deal():
            for card in cards:
                self.answer(card, degree)
            seen += cards
        return seen
