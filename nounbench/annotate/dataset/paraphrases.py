"""How often each paraphrase was given for each item."""

from collections import Counter, defaultdict
from functools import cache

import pandas as pd
import sqlalchemy as sa

from nounbench.annotate.dataset.columns import parse_json, read_frame
from nounbench.annotate.projects import ProjectRecord
from nounbench.db.tables import judgements
from nounbench.languages import get_language


def count_paraphrases(
    conn: sa.Connection, project: ProjectRecord, kept: pd.Index
) -> dict[int, dict[str, int]]:
    """By item id, commonest first, over the judgements whose ids are given."""
    query = sa.select(judgements.c.id, judgements.c.item_id, judgements.c.paraphrases).where(
        judgements.c.project_id == project.id, judgements.c.paraphrases.is_not(None)
    )
    given = read_frame(conn, query)
    given = given[given.index.isin(kept)]
    articles = get_language(project.language).articles

    @cache
    def tidied(text: str) -> str:
        """As the lexicon's authors tidied theirs: case, hyphens and a leading article."""
        words = text.lower().replace("-", " ").split()
        return " ".join(words[1:] if len(words) > 1 and words[0] in articles else words)

    said: dict[int, list[str]] = defaultdict(list)
    for item_id, texts in zip(given.item_id.tolist(), parse_json(given.paraphrases), strict=True):
        said[item_id] += texts
    return {
        item_id: dict(Counter(filter(None, map(tidied, texts))).most_common())
        for item_id, texts in said.items()
    }
