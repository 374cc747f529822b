"""From the key that ends a card to the next card, and the server's CPU time per label, in every tool."""

from contextlib import contextmanager
from statistics import median

import psutil

from benchmarks.desk.company import busy_curator
from benchmarks.desk.task import ANSWERS, CARDS, COMPOUNDS, WARM_UP
from tests.annotate.desks import make_project, stored
from tests.browser.driving import Server, wait_until

PAUSE_MS = 200  # so that no two answers share a request

# The same stopwatch in every tool. It survives a page load, and stops when another compound is laid out.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("keydown", (key) => (sessionStorage.pressed = performance.timeOrigin + key.timeStamp), true);
new MutationObserver(() => {
  const card = document.querySelector("[data-compound] h1, #instance-text, .lsf-htx-richtext");
  const compound = card?.textContent.match(/m\\d+ h\\d+/)?.[0];
  if (!compound || compound === sessionStorage.compound || !card.offsetHeight) return;
  sessionStorage.compound = compound;
  const laidOut = now() - sessionStorage.pressed;
  requestAnimationFrame(() => (window.timing = [laidOut, now() - sessionStorage.pressed]));
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


def nounbench_keys(page, scheme):
    if scheme == "likert":
        page.keyboard.type("one\ntwo\n345")
    return "Enter" if scheme == "likert" else "2"


@contextmanager
def in_nounbench(workspace, page, scheme):
    project = make_project(workspace, len(COMPOUNDS), scheme, name=f"{scheme}{len(workspace.projects())}")
    with Server() as server:
        page.goto(project.invite()[0])
        yield server, nounbench_keys
        wait_until(lambda: len(stored(project)) == ANSWERS)


def cpu_seconds(process):
    server = psutil.Process(process.pid)
    return sum(sum(one.cpu_times()[:2]) for one in (server, *server.children(recursive=True)))


def label(page, scheme, fill_in, count, between=lambda: None):
    timings = []
    for _ in range(count):
        between()
        page.wait_for_timeout(PAUSE_MS)
        last_key = fill_in(page, scheme)
        page.wait_for_timeout(PAUSE_MS)
        page.evaluate("window.timing = null")
        page.keyboard.press(last_key)
        timings.append(page.wait_for_function("window.timing", polling=100).json_value())
    return [median(column) for column in zip(*timings, strict=True)]


def one_run(browser, tool, subject, scheme, delay_ms, company=None):
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.add_init_script(STOPWATCH)
        page = context.new_page()
        with tool(subject, page, scheme) as (server, fill_in):
            page.wait_for_function("window.timing", timeout=120_000)
            network = context.new_cdp_session(page)
            network.send("Network.enable")
            unlimited = {"downloadThroughput": -1, "uploadThroughput": -1, "offline": False}
            network.send("Network.emulateNetworkConditions", {"latency": delay_ms, **unlimited})
            label(page, scheme, fill_in, WARM_UP)
            if company:
                with company(server) as keep_busy:
                    return (*label(page, scheme, fill_in, CARDS, keep_busy), None)
            before = cpu_seconds(server.process)
            timing = label(page, scheme, fill_in, CARDS)
            return (*timing, (cpu_seconds(server.process) - before) * 1000 / CARDS)


def measure(workspace, browser, peers):
    """`peers` gives, by name, each one's desk and command."""
    measures = ("key to next card", "key to next frame", "server CPU per label")
    for scheme, delay in (("degree", 0), ("degree", 100), ("likert", 0), ("likert", 100)):
        ours = one_run(browser, in_nounbench, workspace, scheme, delay)
        theirs = {name: one_run(browser, *peer, scheme, delay) for name, peer in peers.items()}
        for at, (title, own) in enumerate(zip(measures, ours, strict=True)):
            beside = (f"{name} {ms[at]:6.1f} ms {ms[at] / own:5.1f}x" for name, ms in theirs.items())
            start = f"{scheme}, {delay:3} ms delay, {title:21} nounbench {own:5.1f} ms"
            print(start, *beside, sep="   ", flush=True)
    busy = one_run(
        browser, in_nounbench, workspace, "degree", 0, lambda s: busy_curator(workspace, browser, s)
    )
    print(f"degree, while a model trains and a curator reloads Quality: {busy[0]:.1f} ms, {busy[1]:.1f} ms")
