"""The plots, as Vega-Lite specifications. Pages and the HTML report draw the same ones.

They are plain dictionaries because building and validating them with Altair costs 30 ms a plot.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import pandas as pd

from nounbench.exports.report.analyses import HIGH_SD
from nounbench.exports.report.wording import FEWEST_IN_COMMON
from nounbench.schemes import Question
from nounbench.stats.arrays import Floats, ratio
from nounbench.stats.kappa import Pair, Weights
from nounbench.stats.tradeoff import Effect, Step

Spec = dict[str, Any]

MOST_POINTS = 2000
BLUE, ORANGE, GREY = "#3b75af", "#d9772b", "#888888"


def _number(field: str, title: str, **options: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **options}


def _names(field: str, title: str | None, **options: Any) -> Spec:
    return {"field": field, "type": "nominal", "title": title, **options}


def _on_scale(field: str, title: str, question: Question) -> Spec:
    return _number(field, title, scale={"domain": [question.values[0], question.values[-1]]})


def _plot(title: str, rows: list[dict], layers: list[Spec], height: int = 340, note: str = "") -> Spec:
    return {
        "title": {"text": title, "subtitle": note},
        "height": height,
        "data": {"values": rows},
        "layer": layers,
    }


def _scatter(title: str, table: pd.DataFrame, x: Spec, y: Spec, guide: Spec) -> Spec:
    """Compounds with the very same scores share a point, which names several of them."""
    fields = [x["field"], y["field"]]
    table = table.dropna(subset=fields)
    note = f"a random {MOST_POINTS:,} of {len(table):,} compounds" if len(table) > MOST_POINTS else ""
    table = table.sample(MOST_POINTS, random_state=0) if note else table
    points: dict[tuple[float, float], list[str]] = {}
    for name, *place in table[["compound", *fields]].round(3).to_numpy().tolist():
        points.setdefault(tuple(place), []).append(name)
    rows = [
        {**dict(zip(fields, place, strict=True)), "compound": _some_of(names), "count": len(names)}
        for place, names in points.items()
    ]
    largest = max(map(len, points.values()), default=1)
    encoding = {
        "x": x,
        "y": y,
        "size": _number(
            "count", "Compounds", scale={"domain": [1, max(largest, 8)], "range": [45, 300]}, legend=None
        ),
        "tooltip": [
            _names("compound", "Compound"),
            *(_number(a["field"], a["title"], format=".2f") for a in (x, y)),
        ],
    }
    dots = {"mark": {"type": "circle", "color": BLUE, "opacity": 0.65}, "encoding": encoding}
    # The guide is drawn once, not once for each row.
    line = {
        "transform": [{"sample": 1}],
        "mark": {"type": "rule", "color": GREY, "strokeDash": [4, 4]},
        "encoding": {channel: {"datum": value} for channel, value in guide.items()},
    }
    return _plot(title, rows, [line, dots], note=note)


def _some_of(names: list[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def against_mean_of_parts(means: pd.DataFrame, mean: str, whole: Question) -> Spec:
    low, high = whole.values[0], whole.values[-1]
    x = _on_scale("score", f"{whole.title} score", whole)
    y = _on_scale(mean, f"{mean.capitalize()} mean of the parts", whole)
    return _scatter(f"Against the {mean} mean", means, x, y, {"x": low, "y": low, "x2": high, "y2": high})


def sd_against_mean(spreads: pd.DataFrame, question: Question) -> Spec:
    x = _on_scale("score", "Score", question)
    return _scatter(question.title, spreads, x, _number("sd", "SD"), {"y": HIGH_SD})


def balance(counts: Mapping[str, int], question: Question) -> Spec:
    rows = [{"label": label, "compounds": number} for label, number in counts.items()]
    y, x = (
        _names("label", None, sort=list(counts)),
        _number("compounds", "Compounds", axis={"tickMinStep": 1}),
    )
    bars = {"mark": {"type": "bar", "color": BLUE, "tooltip": True}, "encoding": {"x": x, "y": y}}
    return _plot(question.title, rows, [bars], height=110 + 24 * len(rows))


def _matrix(
    title: str, rows: list[dict], names: Sequence[str], tooltip: list[Spec], axes: Sequence[str | None]
) -> Spec:
    """Each row has a `row`, a `column`, a `shade` from 0 to 1, and the `text` for its cell."""
    upright = {"labelAngle": 0} if len(names) <= 6 else {}
    place = {
        "y": _names("row", axes[0], scale={"domain": list(names)}, axis={"labelOverlap": False}),
        "x": _names(
            "column", axes[1], scale={"domain": list(names)}, axis={"labelOverlap": False, **upright}
        ),
        "tooltip": tooltip,
    }
    shade = _number(
        "shade", "", scale={"domain": [0, 1], "range": ["#f1f5fa", "#1c4c80"], "clamp": True}, legend=None
    )
    ink = {"condition": {"test": "datum.shade > 0.65", "value": "white"}, "value": "#1a1a1a"}
    cells = {"mark": {"type": "rect", "stroke": "white"}, "encoding": {**place, "color": shade}}
    texts = {
        "mark": {"type": "text", "fontSize": 12 if len(names) < 12 else 9},
        "encoding": {**place, "text": _names("text", None), "color": ink},
    }
    return _plot(title, rows, [cells, texts], height=170 + (36 if len(names) < 8 else 18) * len(names))


def kappa_matrix(
    pairs: Sequence[Pair], weights: Weights, pseudonyms: Sequence[str], question: Question
) -> Spec:
    rows = [
        {
            "row": pseudonyms[row],
            "column": pseudonyms[column],
            "shade": (figure.value or 0) * (figure.n_items >= FEWEST_IN_COMMON),
            "text": "–"
            if figure.value is None or figure.n_items < FEWEST_IN_COMMON
            else f"{figure.value:z.2f}",
            "kappa": str(figure),
            "compounds": figure.n_items,
        }
        for pair in pairs
        for figure in [pair.kappa[weights]]
        for row, column in ((pair.first, pair.second), (pair.second, pair.first))
    ]
    names = [
        pseudonyms[number] for number in sorted({n for pair in pairs for n in (pair.first, pair.second)})
    ]
    tooltip = [
        _names("row", "Annotator"),
        _names("column", "With"),
        _names("kappa", "Kappa"),
        _number("compounds", "Compounds in common"),
    ]
    return _matrix(f"{question.title}: kappa, {weights}", rows, names, tooltip, (None, None))


def confusion(coincidences: Floats, question: Question) -> Spec:
    names = [question.name_of(value) for value in question.values]
    shares = ratio(coincidences, coincidences.sum(axis=1, keepdims=True))
    rows = [
        {"row": row, "column": column, "shade": float(share), "text": f"{share:.0%}"}
        for row, of_row, used in zip(names, shares, coincidences.sum(axis=1), strict=True)
        for column, share in zip(names, of_row, strict=True)
        if used
    ]
    axes = ("One annotator said", "Another said")
    tooltip = [_names("row", axes[0]), _names("column", axes[1]), _names("text", "Share")]
    return _matrix(question.title, rows, names, tooltip, axes)


def _label_apart(rows: list[dict[str, Any]], width: float) -> None:
    """Label each point with its limit, unless that would print over another label. A tooltip gives it."""
    sds = [row["mean_sd"] for row in rows]
    line, letter = 0.06 * (max(sds, default=0) - min(sds, default=0)), 0.011 * width
    placed: list[tuple[float, float, float]] = []
    for row in rows:
        left, right, height = row["kept"] - letter * (len(row["limit"]) + 1), row["kept"], row["mean_sd"]
        clashes = any(left <= end and start <= right and abs(height - y) <= line for start, end, y in placed)
        row["label"] = "" if clashes else row["limit"]
        if row["label"]:
            placed.append((left, right, height))


def trade_off(steps: Sequence[Step], chosen: Effect) -> Spec:
    rows: list[dict[str, Any]] = []
    # Limits that keep the same rows share a point.
    for (test, effect), same in groupby(steps, lambda step: (step.test, step.effect)):
        low, *higher = sorted(step.limit for step in same)
        limit = f"{low:g} to {higher[-1]:g}" if higher else f"{low:g}"
        rows.append({"test": f"{test} test alone", "limit": limit, "order": len(rows), **vars(effect)})
    rows.append({"test": "both, as chosen", "limit": "", "order": len(rows), **vars(chosen)})
    rows = [row for row in rows if row["mean_sd"] is not None]
    tests = ["deviation test alone", "Spearman test alone", "both, as chosen"]
    least = min((row["kept"] for row in rows), default=1)
    _label_apart(rows, width=1 - max(least - 0.02, 0))
    x = _number(
        "kept", "Judgements kept", axis={"format": ".1~%"}, scale={"domain": [max(least - 0.02, 0), 1]}
    )
    y = _number("mean_sd", "Mean SD", scale={"zero": False, "padding": 20})
    colour = _names(
        "test", None, scale={"domain": tests, "range": [BLUE, ORANGE, GREY]}, legend={"orient": "bottom"}
    )
    shape = _names("test", None, scale={"domain": tests, "range": ["circle", "square", "diamond"]})
    tooltip = [
        _names("test", "Test"),
        _names("limit", "Limit"),
        _number("kept", "Kept", format=".1%"),
        _number("mean_sd", "Mean SD", format=".3f"),
    ]
    shared = {"x": x, "y": y, "color": colour}
    size = {"condition": {"test": "datum.test == 'both, as chosen'", "value": 260}, "value": 60}
    layers: list[Spec] = [
        {"mark": "line", "encoding": {**shared, "order": _number("order", "")}},
        {
            "mark": {"type": "point", "filled": True, "opacity": 1},
            "encoding": {**shared, "shape": shape, "size": size, "tooltip": tooltip},
        },
        {
            "mark": {"type": "text", "dy": -11, "dx": -2, "align": "right"},
            "encoding": {**shared, "text": _names("label", None)},
        },
    ]
    return _plot("What each limit costs and gains", rows, layers, height=380)
