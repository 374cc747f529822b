"""Every judgement that a project holds, as a frame: superseded ones, checks and skips too."""

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset.columns import answer_columns, read_frame
from nounbench.annotate.projects import ProjectRecord
from nounbench.db.tables import items, judgements
from nounbench.formats.paraphrases import lists_from_json

_AS_STORED = "id item_id member_id round_id kind answers paraphrases skip_reason comment seconds created_at"


def load_history(conn: sa.Connection, project: ProjectRecord) -> pd.DataFrame:
    """In the order given, with a column for each question, and `paraphrases` joined as in files.

    `current` is false for a judgement that was corrected, or made before its item's split changed.
    """
    shown = judgements.c.shown
    query = sa.select(
        *judgements.c[tuple(_AS_STORED.split())],
        (judgements.c.current & (judgements.c.edition == items.c.edition)).label("current"),
        (shown["suggestion"].as_string().is_not(None) & shown["hidden"].as_boolean().is_not(True)).label(
            "suggestion_shown"
        ),
    )
    query = query.join_from(judgements, items).where(judgements.c.project_id == project.id)
    history = read_frame(conn, query, categorical=("answers",)).reset_index()
    answers = answer_columns(history.pop("answers"), project.scheme.columns)
    return history.assign(
        **answers,
        paraphrases=lists_from_json(history["paraphrases"]),
        skip_reason=history["skip_reason"].fillna(""),
    )
