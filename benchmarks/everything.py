"""Every command, its Python call and every page, at the usual size and at multiples of it.

python -m benchmarks.everything [1 10 100]

The usual size is 2,000 compounds with 10,000 judgements, 200 more without any, and 2,000 sentences. The
models are the baseline and `rcrl`: an encoder's time is measured on real data by benchmarks/models.py.
"""

import io
import itertools
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from nounbench import Workspace
from nounbench.cli import app
from nounbench.ui.pages import PAGES
from tests.browser.curating import link_to, seconds_to_open
from tests.browser.driving import Server, launch_chromium
from tests.commands import commands

_SYLLABLES = [first + second for first in "bdfgklmnprtv" for second in "aiou"]
_WORDS = ["".join(parts) + "ment" for parts in itertools.product(_SYLLABLES, repeat=2)]


def compound(number):
    return f"{_WORDS[number % 1000]} {_WORDS[1000 + (number // 1000 + 7 * number) % 1000]}"


ONE, TWO = (f'"{compound(number)}"' for number in (1, 2))
COMMANDS = f"""--help
models
corpus add words text.txt --language en
corpus vectors words --epochs 1
corpus search words village
corpus list
corpus features words new.txt --output features.csv
corpus add spare text.txt --language en --no-vectors
corpus remove spare --yes
create big --language en --scheme likert --raters 5
import big ratings.csv
import big new.txt
projects
settings big --corpus words --no-retrain
compounds big
split big {ONE} {compound(1)}
mine big --top 10
candidates big
reject big CANDIDATE
accept big --top 10
examples big
invite big --count 5
team big
guide big
crowd big --workers 5 --cards 5
report big
report big --json
report big --html report.html
annotators big
pause big A001
reinstate big A001
exclude big A002
review big
history big {ONE}
decide big {ONE} 1 2 3
mark big {ONE} gold
drop big {TWO}
undo big {TWO}
ask big {TWO}
train big --model majority
evaluate big --model majority
sweep big tau=1 --model majority
simulate big --model none --labels 50 --seeds 1
train big --model rcrl
predict big new.txt --output predictions.csv
explain big {ONE}
round big
rounds big
outlook big
close-round big 1
study idiomaticity big --size 100
study translation big translations.csv
study demo --model rcrl
jobs big
cancel big export
retry big export
export big --format lexicon --output lexicon.tsv
export big --format ratings --output out.csv
export big --format xlsx --output out.xlsx
export big --format parquet --output out.parquet
release big v1
releases big
rebuild-release big v1 --output HOME-rebuilt
compare-releases big v1 v1
admit big A003
revoke big A003
erase big A003 --yes
backup backup.zip
restore backup.zip --replace
delete big --yes
undelete big
curator-link""".splitlines()


def write_files(scale):
    random, count = np.random.default_rng(scale), 2000 * scale
    item = np.arange(count).repeat(5)
    person = (item * 7 + np.tile(np.arange(5), count)) % (20 * scale)
    scores = (random.uniform(0, 5, (count, 3))[item] + random.normal(0, 0.8, (len(item), 3))).clip(0, 5)
    with Path("ratings.csv").open("w") as file:
        file.write("compound,annotator,head_score,modifier_score,compound_score,paraphrases\n")
        for i, p, (a, b, c) in zip(item.tolist(), person, scores.round().astype(int).tolist(), strict=True):
            file.write(f"{compound(i)},p{p},{a},{b},{c},way {a}; other {i}\n")
    # The text has as many compounds again as the list of new ones, for `mine` to find.
    in_text = [compound(999_999 - number) for number in range(count // 5)]
    Path("new.txt").write_text("\n".join(in_text[1::2]))
    openings = "The village had a", "We saw the", "Nobody wants that", "She paid for a", "They spoke of the"
    Path("text.txt").write_text("\n".join(f"{start} {text}." for start in openings for text in in_text))
    translated = (f"{compound(number)},word {number}" for number in range(count // 10))
    Path("translations.csv").write_text("\n".join(["compound,translation", *translated]))


def as_command(arguments):
    subprocess.run([sys.executable, "-m", "nounbench.cli", *arguments], check=True, capture_output=True)


def in_this_process(arguments):
    """The library call and its printing, with the imports already made."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        app(arguments, standalone_mode=False)


def time_commands(run, home):
    os.environ["NOUNBENCH_HOME"] = str(Path(home).resolve())
    for line in COMMANDS:
        arguments = shlex.split(line.replace("HOME", home))
        if line.startswith("reject"):
            arguments[-1] = Workspace().project("big").candidates(1).compound.item()
        elif line.startswith("cancel"):
            Workspace().project("big").start_job("export", format="xlsx", output="job.xlsx")
        start = time.perf_counter()
        run(arguments)
        yield line, time.perf_counter() - start


def time_pages(browser):
    """The project changes before every visit, as it does while people annotate, so no cache helps."""
    project = Workspace().project("big")
    with browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        page, start = context.new_page(), time.perf_counter()
        page.set_default_timeout(300_000)
        with Server() as server:
            page.goto(server.curator_link)
            page.get_by_text("What to do next").wait_for()
            yield "serve, to the first page", "first", time.perf_counter() - start
            for visit, title in itertools.product(("first", "later"), [*list(PAGES)[1:], "Overview"]):
                page.wait_for_timeout(1000)
                link = link_to(page, title)
                with project.writing():
                    pass
                yield f"page {title}", visit, seconds_to_open(page, link, title)


def main(scales):
    timed = {tuple(line.split()[:length]) for line in COMMANDS for length in (1, 2)}
    assert {name for name, _ in commands()} - timed == {("serve",)}
    rows = defaultdict(list)
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        for scale in scales:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                write_files(1)
                if scale == scales[0]:
                    list(time_commands(in_this_process, "warm-up"))
                write_files(scale)
                for run, name in ((in_this_process, "python"), (as_command, "command")):
                    for line, seconds in time_commands(run, name):
                        rows[line].append(f"{scale}x {name} {seconds:6.2f}")
                for title, visit, seconds in time_pages(chromium):
                    rows[title].append(f"{scale}x {visit} {seconds:6.2f}")
            print(f"{scale}x is done; load {os.getloadavg()[0]:.1f}", file=sys.stderr)
    for line, cells in rows.items():
        print(f"{line[:38]:38}", *cells, sep="  ")


if __name__ == "__main__":
    main([int(scale) for scale in sys.argv[1:]] or [1, 10, 100])
