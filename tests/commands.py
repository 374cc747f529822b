"""Every command of the command line, for the tests and the benchmarks that must cover them all."""

import typer

from nounbench.cli import app


def commands(group=None, prefix=()):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*prefix, name))
        else:
            yield (*prefix, name), command
