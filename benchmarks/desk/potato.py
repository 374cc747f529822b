"""Potato, set up with the same cards."""

import json
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.desk.task import ANSWERS, TEXTS, Peer
from tests.browser.driving import answers_at, free_port, wait_until


def fill_in(page, scheme):
    if scheme == "likert":
        for name in ("paraphrase1", "paraphrase2"):
            page.locator(f"input[schema={name}]").press_sequentially("one")
        for name in ("head", "modifier", "compound"):
            page.locator(f"input[schema={name}]").nth(3).click()
    else:
        page.keyboard.press("2")
    # Potato needs a second key to move on. Only that one is timed.
    return "ArrowRight"


@contextmanager
def desk(command, page, scheme):
    def radio(name, labels, **more):
        return {"annotation_type": "radio", "name": name, "description": name, "labels": labels, **more}

    questions = [radio("degree", list("abcd"), sequential_key_binding=True)]
    if scheme == "likert":
        questions = [
            {"annotation_type": "text", "name": f"paraphrase{n}", "description": "?"} for n in (1, 2)
        ]
        questions += [radio(name, list("012345")) for name in ("head", "modifier", "compound")]
    config = {
        "annotation_task_name": scheme,
        "task_dir": ".",
        "output_annotation_dir": "out",
        "data_files": ["items.json"],
        "item_properties": {"id_key": "id", "text_key": "text"},
        "user_config": {"allow_all_users": True, "users": []},
        "require_password": False,
        "annotation_schemes": questions,
    }
    items = [{"id": str(number), "text": text} for number, text in enumerate(TEXTS)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.yaml").write_text(json.dumps(config))
        Path(folder, "items.json").write_text(json.dumps(items))
        port = free_port()
        start = [command, "start", "config.yaml", "--host", "127.0.0.1", "--port", str(port)]
        process = subprocess.Popen(start, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            wait_until(lambda: answers_at(f"http://127.0.0.1:{port}"), 120)
            page.goto(f"http://127.0.0.1:{port}")
            page.locator("#login-email").fill("annotator")
            page.keyboard.press("Enter")
            yield Peer(process), fill_in
            (state,) = Path(folder).glob("out/*/user_state.json")
            assert len(json.loads(state.read_text())["instance_id_to_label_to_value"]) >= ANSWERS
        finally:
            process.kill()
            process.wait()
