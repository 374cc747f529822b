"""The annotator's desk beside Potato and Label Studio, under load, and through server kills.

python -m benchmarks.desk [--potato COMMAND] [--label-studio COMMAND] [--only keys|crowd|kills]
"""

import argparse
import os
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.desk import crowd, keys, kills, label_studio, potato
from nounbench import Workspace
from tests.browser.driving import launch_chromium

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--potato", type=Path, help="Potato's command, installed in an environment of its own")
parser.add_argument("--label-studio", type=Path, help="Label Studio's, likewise")
parser.add_argument("--only", choices=["keys", "crowd", "kills"])
parser.add_argument("--annotators", type=int, default=1000)
options = parser.parse_args()
known = {"Potato": (potato.desk, options.potato), "Label Studio": (label_studio.desk, options.label_studio)}
peers = {name: peer for name, peer in known.items() if peer[1]}

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    browser = launch_chromium(playwright)
    parts = {
        "keys": lambda workspace: keys.measure(workspace, browser, peers),
        "crowd": lambda workspace: crowd.measure(workspace, browser, options.annotators),
        "kills": lambda workspace: kills.measure(workspace, browser),
    }
    for name, measure in parts.items():
        if options.only in (None, name):
            os.environ["NOUNBENCH_HOME"] = str(Path(folder, name))
            print(f"\n{name} (load before: {os.getloadavg()[0]:.1f})", flush=True)
            measure(Workspace())
