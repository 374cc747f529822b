"""One project, as scripts, commands and pages use it."""

from typing import Any

from nounbench.annotate import deletion
from nounbench.annotate.desk.adaptive import reassess_begun
from nounbench.annotate.projects import update_project
from nounbench.annotate.slots import recount
from nounbench.annotate.team.guides import check_asks_native_language, load_guide
from nounbench.workspace.corpora import ProjectCorpus
from nounbench.workspace.files import Files
from nounbench.workspace.jobs import Jobs
from nounbench.workspace.mining import Mining
from nounbench.workspace.quality import Quality
from nounbench.workspace.releases import Releases
from nounbench.workspace.rounds import Rounds
from nounbench.workspace.studies import Studies
from nounbench.workspace.team import Team


class Project(Files, ProjectCorpus, Mining, Team, Quality, Releases, Studies, Rounds, Jobs):
    def configure(self, **changes: Any) -> None:
        """Change `raters`, `corpus`, or any of the settings in `annotate.projects.Settings`."""
        if changes.get("corpus"):
            self.workspace.corpus(changes["corpus"], self.record.language)
        if isinstance(changes.get("round_strategy"), str):
            from nounbench.learning.strategies import strategy_name

            changes["round_strategy"] = strategy_name(changes["round_strategy"])
        with self.writing() as (conn, record):
            changed = update_project(conn, record, **changes)
            if changed.settings.native_only:
                check_asks_native_language(load_guide(conn, changed)[1])
            if changed.raters != record.raters or changed.settings.adaptive or record.settings.adaptive:
                reassess_begun(conn, changed)
                recount(conn, changed)
        if changed.corpus != record.corpus:
            self.fill_examples()

    def delete(self) -> None:
        """Hide the project and close its links. `Workspace.undelete` brings it back whole."""
        with self.writing() as (conn, record):
            deletion.delete(conn, record)
