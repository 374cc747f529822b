"""Plots of a model's score against the work spent: so far, and in a simulation."""

from pathlib import Path

import altair as alt
import pandas as pd

from nounbench.errors import NounbenchError
from nounbench.formats.replacing import replacing
from nounbench.learning.outlook import Outlook
from nounbench.learning.simulation import Simulation

_HEIGHT = 380
_PLOT_FORMATS = (".svg", ".png")


def scores_so_far(outlook: Outlook) -> alt.LayerChart:
    frame = pd.DataFrame(outlook.scores).drop_duplicates(["model", "labels"], keep="last")
    x = alt.X("labels", title="Labels").scale(zero=True)
    colour = alt.Color("model", title=None).legend(symbolOpacity=1, orient="bottom")
    base = alt.Chart(frame, height=_HEIGHT).encode(x)
    y = alt.Y("score", title=outlook.measure).scale(zero=False)
    layers = [
        base.mark_area(opacity=0.12).encode(alt.Y("low"), alt.Y2("high"), colour),
        base.mark_rule(opacity=0.4).encode(alt.Y("low"), alt.Y2("high"), colour),
        base.mark_line(color="gray", strokeDash=[4, 4], point={"color": "gray", "size": 15}).encode(
            alt.Y("baseline")
        ),
        base.mark_line(point=True).encode(
            y, colour, tooltip=["model", "labels", alt.Tooltip("score", format=".3f"), "n"]
        ),
    ]
    if outlook.gain:
        last = outlook.scores[-1]
        ahead = last | {
            "labels": outlook.labels + outlook.size,
            "score": last["score"] + outlook.gain["likely"],
        }
        layers.append(
            alt.Chart(pd.DataFrame([ahead])).mark_point(shape="diamond", size=120).encode(x, y, colour)
        )
    return alt.LayerChart(layer=layers)


def balance(outlook: Outlook) -> alt.Chart:
    frame = pd.DataFrame(outlook.balance.items(), columns=["band", "Labels"])
    bars = alt.Chart(frame, height=_HEIGHT).mark_bar()
    return bars.encode(
        alt.X("Labels"), alt.Y("band:N", title=None, sort=None).axis(labelLimit=200), tooltip=["Labels"]
    )


def simulated(simulation: Simulation) -> list[alt.Chart | alt.LayerChart]:
    curves = simulation.curves
    frame = curves.assign(low=curves.score - curves.error, high=curves.score + curves.error)
    colour = alt.Color("plan", title=None, sort=None).legend(
        symbolOpacity=1, orient="bottom", columns=2, labelLimit=260
    )
    base = alt.Chart(frame, height=_HEIGHT).encode(colour)
    spent, line = alt.X("judgements", title="Judgements spent"), base.mark_line(point=True)
    found = line.encode(alt.X("labels", title="Labels"), alt.Y("idiomatic", title="Idioms found"))
    if frame.score.isna().all():
        return [line.encode(spent, alt.Y("quality", title=simulation.label_measure).scale(zero=False)), found]
    y = alt.Y("score", title=simulation.measure).scale(zero=False)
    tips = ["plan", "labels", "judgements", alt.Tooltip("score", format=".3f")]
    band = base.mark_area(opacity=0.15).encode(spent, alt.Y("low"), alt.Y2("high"))
    return [band + line.encode(spent, y, tooltip=tips), found]


def check_plot_name(path: Path) -> None:
    if path.suffix.lower() not in _PLOT_FORMATS:
        raise NounbenchError(
            f"A plot cannot be written as {path.name}. End the name in {' or '.join(_PLOT_FORMATS)}."
        )
    if not path.parent.is_dir():
        raise NounbenchError(f"There is no folder {path.parent}. Make it, or name another.")


def write_plot(simulation: Simulation, path: str | Path) -> None:
    check_plot_name(path := Path(path))
    side_by_side = alt.hconcat(*(chart.properties(width=420) for chart in simulated(simulation)))
    with replacing(path) as draft:
        side_by_side.save(draft, format="svg" if path.suffix.lower() == ".svg" else "png")
