"""Times the report, alpha beside crowd-kit's, and the quality pages, on simulated judgements.

    python -m benchmarks.quality_speed [report] [alpha] [pages] [--judgements N] [--page-judgements N]

`alpha` needs crowd-kit, and `pages` needs Playwright and Chromium.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import sqlalchemy as sa

from nounbench import Workspace
from nounbench.annotate.team.members import ensure_members
from nounbench.db import tables
from nounbench.schemes import DEGREE, LIKERT, Scheme
from nounbench.stats import Ratings
from nounbench.stats.alpha import alpha

# A scheme, and the raters a compound. Ten bring the deviation test into play.
PROJECTS = {"degree-3": (DEGREE, 3), "likert-3": (LIKERT, 3), "likert-10": (LIKERT, 10)}
PAGES = ("Quality", "Analyses", "Filters", "Annotators", "Review", "History")
CARDS_EACH = 1000
ROUNDS = 10


def simulate(scheme: Scheme, raters: int, judgements: int) -> pd.DataFrame:
    """Annotators differ in their care, and one in twenty clicks at random."""
    random = np.random.default_rng(0)
    n_items, annotators = -(-judgements // raters), max(judgements // CARDS_EACH, 2 * raters)
    steps = random.integers(1, annotators // raters + 1, (n_items, raters))
    who = ((random.integers(annotators, size=(n_items, 1)) + steps.cumsum(axis=1)) % annotators).ravel()
    frame = pd.DataFrame({"item": np.arange(n_items).repeat(raters), "annotator": who})
    for question in scheme.questions:
        size = len(question.values)
        noise = random.normal(0, random.uniform(0.1, 0.25, annotators)[who] * size)
        given = (random.integers(size, size=n_items).repeat(raters) + noise).round().clip(0, size - 1)
        given = np.where(who % 20 == 0, random.integers(size, size=len(who)), given.astype(int))
        frame[question.name] = np.array(question.values)[given]
    return frame.assign(seconds=random.lognormal(2, 0.5, len(who)).round(3))


def build(home: str, name: str, judgements: int) -> None:
    """Writes straight to the tables, since importing is not what is timed."""
    scheme, raters = PROJECTS[name]
    frame = simulate(scheme, raters, judgements)
    workspace = Workspace(home)
    project = workspace.create(name, "en", scheme.name, raters=raters)
    with project.writing() as (conn, record):
        members = ensure_members(conn, record, map(str, range(frame.annotator.max() + 1)), "simulated")
        first = (conn.scalar(sa.select(sa.func.max(tables.items.c.id))) or 0) + 1
        finished = {"project_id": record.id, "head": "thing", "finished": True, "filled_slots": raters}
        items = [
            {"id": first + n, "key": f"word{n}thing", "compound": f"word{n} thing", "modifier": f"word{n}"}
            for n in frame["item"].unique().tolist()
        ]
        conn.execute(tables.items.insert().values(finished), items)
        opened = [{"project_id": record.id, "number": n + 1, "strategy": "random"} for n in range(ROUNDS)]
        round_ids = np.array(conn.scalars(tables.rounds.insert().returning(tables.rounds.c.id), opened).all())
        rows = pd.DataFrame(
            {
                "item_id": frame["item"] + first,
                "member_id": frame.annotator.astype(str).map(members),
                "round_id": round_ids[frame["item"] * ROUNDS // len(items)],
                "key": frame.index.astype(str),
                "seconds": frame.seconds,
                "answers": frame[scheme.columns].to_dict("records"),
            }
        )
        shown = {"sentences": [100001, 100002, 100003], "guide": 1}
        insert = tables.judgements.insert().values(project_id=record.id, kind="regular", shown=shown)
        conn.execute(insert, rows.to_dict("records"))
    workspace.db.close()


def build_apart(home: str, name: str, judgements: int) -> None:
    """In a process of its own: a child's peak memory starts from its parent's."""
    call = f"from benchmarks.quality_speed import build; build({home!r}, {name!r}, {judgements})"
    subprocess.run([sys.executable, "-c", call], check=True)


def time_command(home: str, *arguments: str) -> str:
    command = [sys.executable, "-m", "nounbench.cli", *arguments]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    process = subprocess.Popen(command, env=os.environ | {"NOUNBENCH_HOME": home}, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return f"{seconds:.2f} s ({cpu:.2f} s of CPU), {usage.ru_maxrss / 1024:.0f} MB"


def time_report(judgements: int) -> None:
    for name in PROJECTS:
        with tempfile.TemporaryDirectory() as home:
            build_apart(home, name, judgements)
            for option in (["--json"], ["--html", str(Path(home, "report.html"))]):
                print(f"report {name} {option[0]}: {time_command(home, 'report', name, *option)}", flush=True)


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def time_alpha(judgements: int) -> None:
    """Both start from one frame. Ours includes its bootstrap interval, which crowd-kit does not give."""
    from crowdkit.metrics.data import alpha_krippendorff

    frame = simulate(DEGREE, 3, judgements).rename(columns={"item": "task", "annotator": "worker"})

    def ours() -> float | None:
        ratings = Ratings.from_frame(frame, DEGREE.questions, item="task", annotator="worker")
        return alpha(ratings["degree"].counts, DEGREE.main_question.values, "nominal").value

    our_time, our_value = timed(ours)
    their_time, their_value = timed(lambda: alpha_krippendorff(frame.rename(columns={"degree": "label"})))
    print(f"alpha: {our_value:.10f} in {our_time:.3f} s; crowd-kit: {their_value:.10f} in {their_time:.2f} s")
    print(f"alpha is {their_time / our_time:.0f} times as fast", flush=True)


def time_pages(judgements: int, visits: int = 3) -> None:
    """The project changes before every visit, as it does while people annotate, so no cache helps."""
    from playwright.sync_api import sync_playwright

    from tests.browser.curating import IDLE, link_to, seconds_to_open
    from tests.browser.driving import Server, launch_chromium

    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        for name in PROJECTS:
            build_apart(home, name, judgements)
        with Server(env=os.environ | {"NOUNBENCH_HOME": home}) as server:
            page = launch_chromium(playwright).new_page()
            page.goto(server.curator_link)
            for project in Workspace(home).projects():
                page.goto(f"{server.url}/?project={project.name}")
                times: dict[str, list[float]] = {title: [] for title in PAGES}
                for title in PAGES * (visits + 1):
                    page.wait_for_selector(IDLE)
                    link = link_to(page, title)
                    page.wait_for_timeout(700)
                    with project.writing():
                        pass
                    times[title].append(1000 * seconds_to_open(page, link, title))
                # The first visit also loads the browser's and the server's code.
                shown = (
                    f"{title} {statistics.median(ms[1:]):.0f} (first {ms[0]:.0f})"
                    for title, ms in times.items()
                )
                print(f"pages {project.name}, ms: {', '.join(shown)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=["report", "alpha", "pages"])
    parser.add_argument("--judgements", type=int, default=1_000_000)
    parser.add_argument("--page-judgements", type=int, default=50_000)
    arguments = parser.parse_args()
    if "report" in arguments.parts:
        time_report(arguments.judgements)
    if "alpha" in arguments.parts:
        time_alpha(arguments.judgements)
    if "pages" in arguments.parts:
        time_pages(arguments.page_judgements)


if __name__ == "__main__":
    main()
