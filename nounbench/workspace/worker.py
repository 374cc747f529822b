"""The subprocess that does one job: `python -m nounbench.workspace.worker JOB_ID STARTED`."""

import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import partial
from typing import Any

from nounbench.annotate.projects import load_project
from nounbench.collector import collect_less_often
from nounbench.db.engine import DatabaseUnavailable
from nounbench.db.tables import jobs
from nounbench.errors import NounbenchError
from nounbench.workspace import Project, Workspace
from nounbench.workspace.jobs import update_job

_TIDYING_SECONDS = 10


def run(workspace: Workspace, job_id: int, started: float) -> None:
    report = partial(update_job, workspace.db, job_id, started)
    if not report():
        return
    with workspace.db.read() as conn:
        job = conn.execute(jobs.select().where(jobs.c.id == job_id)).one()
        project = Project(workspace, load_project(conn, job.project_id))
    latest: dict[str, Any] = {}
    ended = threading.Event()

    def progress(step: str, done: float = 0, total: float | None = None) -> None:
        latest.update(step=step, share_done=min(done / total, 1.0) if total else None)

    def report_until_cancelled() -> None:
        wanted = True
        while wanted and not ended.wait(1):
            with suppress(DatabaseUnavailable):
                wanted = report(**latest)
        if not ended.is_set():
            # As Ctrl-C would, so that the work can undo what it has half done.
            signal.raise_signal(signal.SIGINT)
            time.sleep(_TIDYING_SECONDS)
            os._exit(1)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a server in the background ignores it
    threading.Thread(target=report_until_cancelled, daemon=True).start()
    try:
        method = getattr(project if hasattr(project, job.task) else workspace, job.task)
        result = method(**job.arguments, progress=progress)
        stored = result.to_json() if hasattr(result, "to_json") else None
        outcome: dict[str, Any] = {"state": "done", "message": str(result), "result": stored}
    except NounbenchError as error:
        outcome = {"state": "failed", "message": str(error)}
    except KeyboardInterrupt:
        outcome = {"state": "failed", "message": "The job was interrupted."}
    except Exception as error:
        traceback.print_exc()
        cause = error.strerror if isinstance(error, OSError) else None
        message = f"An unexpected {type(error).__name__} stopped the job{f': {cause}' if cause else ''}."
        outcome = {"state": "failed", "message": f"{message} The server's log has the details."}
    ended.set()
    report(**outcome)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # annotators come first
    collect_less_often()
    run(Workspace(), int(sys.argv[1]), float(sys.argv[2]))
