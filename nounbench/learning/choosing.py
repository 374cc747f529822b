"""Chooses a round's compounds: a part at random, and the rest by a strategy."""

import json
import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from nounbench.annotate import rounds
from nounbench.db.tables import items, suggestions
from nounbench.errors import NounbenchError
from nounbench.learning import scale
from nounbench.learning.bench import Bench, check_seed
from nounbench.learning.runs import Run, count_finished, latest_run
from nounbench.learning.strategies import STRATEGIES, Pool, spread_over_words, strategy_name
from nounbench.wording import counted

MOST_BY_COSINE = 5000


@dataclass(frozen=True)
class Preview:
    """A round that could be opened. The lists run in step, the most wanted compound first."""

    strategy: str
    pilot: bool
    item_ids: list[int]
    compounds: list[str]
    entered: list[str]  # "model" or "random"
    expected: list[int | None]  # the likeliest answer to the main question
    confidence: list[float | None]
    notes: list[str]

    @property
    def contents(self) -> str:
        count, by_model = len(self.compounds), self.entered.count("model")
        ways = f"{by_model:,} chosen by the model and {count - by_model:,} at random"
        return f"{counted(count, 'compound')}: {ways}"

    def __str__(self) -> str:
        return " ".join([f"The round would have {self.contents}.", *self.notes])

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class _Candidates:
    """In columns, because there may be hundreds of thousands."""

    def __init__(self, bench: Bench) -> None:
        shares = sa.cast(suggestions.c.shares, sa.Text)
        columns = (
            items.c.id,
            items.c.compound,
            items.c.modifier,
            items.c.head,
            suggestions.c.confidence,
            shares,
        )
        query = sa.select(*columns).outerjoin(suggestions).where(rounds.is_candidate(bench.project))
        with bench.db.read() as conn:
            rows = conn.execute(query.order_by(items.c.id)).all()
            self.run, self.finished = (
                latest_run(conn, bench.project.id),
                count_finished(conn, bench.project.id),
            )
        if not rows:
            raise NounbenchError(rounds.NONE_LEFT)
        ids, compounds, modifiers, heads, confidence, texts = zip(*rows, strict=True)
        self.ids, self.confidence = np.array(ids), np.array(confidence, float)
        self.compounds, self.modifiers, self.heads = (
            np.array(words, object) for words in (compounds, modifiers, heads)
        )
        self.shares = np.zeros((len(rows), len(bench.project.scheme.main_question.values)))
        if self.scored.any():
            self.shares[self.scored] = json.loads(f"[{','.join(filter(None, texts))}]")

    @property
    def scored(self) -> NDArray:
        return ~np.isnan(self.confidence)

    def lack_scores(self, run: Run) -> bool:
        """Of a pool beyond the model's limit only a part is scored, and it is topped up once half is used."""
        return self.scored.sum() < min(len(self.ids), math.inf if run.limit is None else run.limit / 2)

    def place_by_cosine(self, bench: Bench, rows: NDArray) -> bool:
        """With no model, spread compounds over the scale by the lexicon paper's cosine, if there is one."""
        if (corpus := bench.load_corpus()) is None or corpus.vectors is None:
            return False
        from nounbench.rcrl.features.extraction import extract

        splits = list(zip(self.compounds[rows], self.modifiers[rows], self.heads[rows], strict=True))
        cosines = extract(corpus, splits, progress=bench.progress).cosine
        question, known = bench.project.scheme.main_question, ~np.isnan(cosines)
        literal_first = rows[known][np.argsort(-cosines[known], kind="stable")]
        literal, idiomatic = sorted((question.values[0], question.values[-1]), reverse=question.is_score)
        self.shares[literal_first] = scale.shares_around(
            question, np.linspace(literal, idiomatic, len(literal_first))
        )
        self.confidence[literal_first] = 0
        return bool(known.any())


def choose(bench: Bench, strategy: str | None, size: int | None, seed: int, *, pilot: bool) -> Preview:
    """The same project and seed give the same choice."""
    settings, question = bench.project.settings, bench.project.scheme.main_question
    name = strategy_name(strategy or ("random" if pilot else settings.round_strategy))
    size = settings.round_size if size is None else size
    if not isinstance(size, int) or size < 1:
        raise NounbenchError(f"A round cannot have {size} compounds. Give a size of 1 or more.")
    check_seed(seed)
    found, notes = _Candidates(bench), []
    if name != "random" and found.run and found.lack_scores(found.run):
        notes += top_up(bench, set(found.ids.tolist()), chosen=False)
        found = _Candidates(bench)
    rng = np.random.default_rng([seed, len(found.ids)])
    order = rng.permutation(len(found.ids))
    by_cosine = (
        STRATEGIES[name].by_scale and not found.run and found.place_by_cosine(bench, order[:MOST_BY_COSINE])
    )

    # The random part is drawn first, so that it is a fair sample of all the candidates.
    sampled = size if name == "random" else math.ceil(round(size * settings.random_share, 6)) * (size > 1)
    at_random, rest = order[:sampled], order[sampled:]
    scored, unscored = rest[found.scored[rest]], rest[~found.scored[rest]]
    labelled = (
        np.array(found.run.balance)
        if found.run and found.run.balance
        else np.zeros(scale.bands(question).shape[1])
    )
    pool = Pool(
        question,
        found.modifiers[scored].tolist(),
        found.heads[scored].tolist(),
        found.confidence[scored],
        found.shares[scored],
        labelled,
    )
    by_model = scored[STRATEGIES[name].choose(pool, size - sampled)]
    if (lacking := size - sampled - len(by_model)) and name == "diverse":
        words = found.modifiers[unscored].tolist(), found.heads[unscored].tolist()
        unscored = unscored[spread_over_words(rng.random(len(unscored)), *words, lacking)]
    rows = np.r_[by_model, at_random, unscored[:lacking]]

    if by_cosine:
        notes.append("There is no model yet, so the corpus's word vectors ranked them.")
    elif name != "random" and not found.run:
        notes.append("There is no model yet.")
    elif len(by_model) and found.run and found.finished > found.run.finished:
        notes.append(
            f"Compounds finished since the model was trained: {found.finished - found.run.finished:,}."
        )
    if len(rows) < size:
        notes.append("No more compounds were left to choose.")
    known = (found.scored[rows] & (not by_cosine)).tolist()
    expected = np.array(question.values)[found.shares[rows].argmax(axis=1)].tolist()
    return Preview(
        name,
        pilot,
        found.ids[rows].tolist(),
        found.compounds[rows].tolist(),
        ["model"] * len(by_model) + ["random"] * (len(rows) - len(by_model)),
        [value if has else None for value, has in zip(expected, known, strict=True)],
        [value if has else None for value, has in zip(found.confidence[rows].tolist(), known, strict=True)],
        notes,
    )


def top_up(bench: Bench, item_ids: set[int], *, chosen: bool) -> list[str]:
    """Compounds may have been added since training. A model that cannot run must not hold up the round."""
    from nounbench.learning.training import score_more

    try:
        score_more(bench, item_ids, chosen=chosen)
    except NounbenchError as error:
        return [f"Some compounds could not be scored. {error}"]
    return []
