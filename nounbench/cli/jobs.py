"""Background jobs."""

from typing import Annotated

import typer

from nounbench.cli.common import open_project, print_rows
from nounbench.cli.options import ProjectName
from nounbench.errors import NounbenchError

app = typer.Typer()
Task = Annotated[str, typer.Argument(help="As `jobs` lists it.")]


@app.command()
def jobs(project: ProjectName) -> None:
    """List the latest background job of each kind, with its result or the cause of its failure."""
    rows = ((job.task, job.state, job.message or job.step) for job in open_project(project).jobs())
    print_rows(("task", "state", "message"), rows)


@app.command()
def cancel(project: ProjectName, task: Task) -> None:
    """Stop a background job."""
    open_project(project).cancel_job(task)
    typer.echo(f"Cancelled {task}.")


@app.command()
def retry(project: ProjectName, task: Task) -> None:
    """Run a failed or cancelled job again, and wait for it."""
    chosen = open_project(project)
    chosen.retry_job(task)
    if (job := chosen.wait_for_job(task)).state != "done":
        raise NounbenchError(job.message)
    typer.echo(job.message)
