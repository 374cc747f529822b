"""One compound with its whole history, and the keys that decide it.

It is a component, because Streamlit's own shortcuts fire again while a key is held. Every action names the
item that was on screen, and the component takes no more keys until the server has answered.
"""

from dataclasses import asdict, dataclass, field
from importlib.resources import files
from typing import Any

import pandas as pd
import streamlit as st

from nounbench.annotate.dataset import Dataset
from nounbench.annotate.items import cut_at_highlights
from nounbench.annotate.review.history import History, describe
from nounbench.errors import NounbenchError
from nounbench.schemes import Scheme
from nounbench.ui.pages.quality.shared import current_report
from nounbench.workspace import Project

_ASSETS = {kind: (files(__package__) / f"case.{kind}").read_text("utf-8") for kind in ("html", "css", "js")}


@dataclass(frozen=True)
class Place:
    """Where an item stands in the queue."""

    text: str
    previous: int
    next: int


@dataclass
class _Session:
    turn: int = 0
    wanted: int | None = None
    message: str = ""
    failed: bool = False
    decided: list[int] = field(default_factory=list)  # the items of the decisions that U can undo


def _session(key: str) -> _Session:
    return st.session_state.setdefault(f"{key} session", _Session())


def shown_item(key: str, queue: pd.Index) -> int | None:
    """The item that the last key led to, while it is in the queue; or else the most doubtful."""
    session = _session(key)
    if session.wanted not in queue:
        session.wanted = int(queue[0]) if len(queue) else None
    return session.wanted


def last_step(key: str) -> str:
    return _session(key).message


def draw_case(
    project: Project, dataset: Dataset, item_id: int | None, key: str, place: Place | None = None
) -> None:
    """With no item, only the last step is shown, so that it can still be undone."""
    session, scheme = _session(key), dataset.records.project.scheme
    data = {
        "turn": session.turn,
        "message": session.message,
        "failed": session.failed,
        "canUndo": bool(session.decided),
        "place": place and asdict(place),
        "questions": [
            {"name": q.name, "title": q.title, "values": q.values, "names": q.value_names}
            for q in scheme.questions
        ],
        "item": None if item_id is None else _in_words(project.history(item_id, dataset), scheme),
    }

    def answer() -> None:
        if action := st.session_state[key].action:
            _answer(project, session, action)

    component = st.components.v2.component("nounbench_case", **_ASSETS)  # type: ignore[arg-type]
    component(key=key, data=data, on_action_change=answer)


def _in_words(history: History, scheme: Scheme) -> dict[str, Any]:
    item: dict[str, Any] = asdict(history) | {
        "labelled": history.is_labelled,
        "words": describe(scheme, history.label),
    }
    for entry in (*item["judgements"], *item["decisions"]):
        entry["words"] = describe(scheme, entry["answers"])
        entry["suggested"] = describe(scheme, entry.get("suggested"))
    for sentence in item["sentences"]:
        sentence["pieces"] = cut_at_highlights(sentence.pop("text"), sentence.pop("spans"))
    return item


def _answer(project: Project, session: _Session, action: dict[str, Any]) -> None:
    if action["turn"] != session.turn:
        return
    session.turn += 1
    try:
        session.message, session.failed = _perform(project, session, action), False
    except NounbenchError as error:
        session.message, session.failed = str(error), True


def _perform(project: Project, session: _Session, action: dict[str, Any]) -> str:
    """Do what was asked, and say what was done."""
    item, name = action.get("item", 0), action.get("compound")
    match action["kind"]:
        case "move":
            session.wanted = action["then"]
            return ""
        case "decide":
            project.decide(item, action["answers"], action["note"])
            session.decided.append(item)
            session.wanted = action["then"]
            return f"{name}: {describe(project.record.scheme, action['answers'])}."
        case "drop":
            project.drop(item, action["note"])
            session.decided.append(item)
            session.wanted = action["then"]
            return f"{name} is dropped."
        case "more":
            project.ask_for_more(item)
            session.wanted = action["then"]
            return f"{name} goes back for one more judgement."
        case "undo last":
            session.wanted = session.decided.pop()
            return f"The last {project.undo(session.wanted)} is undone."
        case "undo":
            kind = project.undo(item)
            if item in session.decided:
                session.decided.remove(item)
            return f"The {kind} of {name} is undone."
        case "split":
            reopened = project.correct_splits({item: (action["modifier"], action["head"])})
            return f"The split of {name} is saved." + " It goes back to the annotators." * reopened
        case "swap":
            project.swap_sentence(item, action["sentence"], action["text"])
            return f"A sentence of {name} is swapped out."
        case _:
            project.mark_check(item, action["use"], current_report(project).dataset)
            return (
                f"{name} is marked as {action['use']}." if action["use"] else f"{name} is no longer marked."
            )
