"""The table of every judgement."""

import numpy as np
import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset import Dataset
from nounbench.annotate.dataset.judgement_log import load_history
from nounbench.db.tables import identities


def ratings_table(
    conn: sa.Connection, dataset: Dataset, *, identify: bool, only: pd.Index | None = None
) -> tuple[pd.DataFrame, np.ndarray]:
    """The table, and the ids of the items in it. Annotators are pseudonymous unless `identify` is set.

    `only` holds the ids of the items that are wanted, if not all are.
    """
    records, scheme = dataset.records, dataset.records.project.scheme
    history = load_history(conn, records.project)
    if only is not None:
        history = history[history["item_id"].isin(only)].reset_index(drop=True)

    def of_item(name: str) -> pd.Series:
        return _look_up(records.items[name], history["item_id"])

    def of_member(values: pd.Series) -> pd.Series:
        return _look_up(values, history["member_id"])

    removed_because = dataset.judgements["removed_because"].cat.add_categories("corrected later")
    columns = {
        **{name: of_item(name) for name in ("compound", "sense", "modifier", "head")},
        "annotator": of_member(records.members["pseudonym"]),
        **(
            {name: of_member(values) for name, values in _identities(conn, dataset).items()}
            if identify
            else {}
        ),
        **{name: history[name].astype("Int64") for name in scheme.columns},
        **{name: history[name] for name in ("paraphrases", "skip_reason", "comment")},
        "seconds": history["seconds"].astype(float).round(3),
        "kind": history["kind"],
        "current": _yes_or_no(history["current"]),
        "finished": _yes_or_no(of_item("finished")),
        "excluded": _yes_or_no(of_member(records.members["excluded"])),
        "simulated": _yes_or_no(of_member(records.members["source"].eq("simulated"))),
        "answered_at": _as_times(history["created_at"]),
        "round": _look_up(records.rounds["number"].astype("Int64"), history["round_id"].fillna(0)),
        "entered": of_item("entered").fillna(""),
        "split_doubtful": _yes_or_no(of_item("split_doubtful")),
        "suggestion_shown": _yes_or_no(history["suggestion_shown"]),
        "removed_because": _look_up(removed_because, history["id"]).fillna("corrected later"),
    }
    if records.items["sense"].eq("").all():
        del columns["sense"]
    if not scheme.min_paraphrases and history["paraphrases"].eq("").all():
        del columns["paraphrases"]
    return pd.DataFrame(columns, copy=False), history["item_id"].unique()


def _look_up(values: pd.Series, ids: pd.Series) -> pd.Series:
    return values.reindex(ids).set_axis(ids.index)


def _yes_or_no(flags: pd.Series) -> pd.Categorical:
    return pd.Categorical.from_codes(flags.to_numpy(dtype="int8"), ["no", "yes"])


def _as_times(seconds: pd.Series) -> pd.Series:
    codes, distinct = pd.factorize(seconds.to_numpy().astype("int64"))
    texts = np.datetime_as_string(distinct.astype("datetime64[s]"), timezone="UTC")
    return pd.Series(pd.array(texts, dtype="str").take(codes), seconds.index)


def _identities(conn: sa.Connection, dataset: Dataset) -> pd.DataFrame:
    """Form answers are not among them: those never leave with the judgements."""
    query = sa.select(identities.c.member_id, identities.c.name, identities.c.worker_id)
    found = conn.execute(query.where(identities.c.project_id == dataset.records.project.id))
    return pd.DataFrame(found.all(), columns=["id", "name", "worker_id"]).set_index("id").astype("str")
