"""A new project, with the first version of its guide."""

import re
from dataclasses import asdict
from pathlib import Path

import sqlalchemy as sa

from nounbench.annotate.projects import ProjectRecord, Settings, checked_raters, list_projects, load_project
from nounbench.annotate.team.guides import default_guide, save_guide
from nounbench.db.tables import projects
from nounbench.errors import NounbenchError
from nounbench.formats.scheme_file import choose_scheme
from nounbench.languages import get_language
from nounbench.schemes import Scheme, scheme_as_text

# Of a project or a corpus. It must be fit to name a folder.
NAME = re.compile(r"\w([\w .-]{0,62}\w)?")


def check_name(conn: sa.Connection, name: str, if_taken: str = "Choose another name.") -> None:
    if not NAME.fullmatch(name):
        raise NounbenchError(
            f'"{name}" cannot name a project. Use up to 64 letters, digits, spaces, dots, hyphens and '
            "underscores, beginning and ending with a letter or digit."
        )
    if any(project.name.casefold() == name.casefold() for project in list_projects(conn)):
        raise NounbenchError(f'There is already a project "{name}". {if_taken}')


def create_project(
    conn: sa.Connection,
    name: str,
    language: str,
    scheme: str | Path | Scheme,
    raters: int,
    corpus: str | None,
    settings: Settings,
) -> ProjectRecord:
    """`scheme` is a scheme, its name, or a TOML file that defines it."""
    check_name(conn, name)
    row = {
        "name": name,
        "language": get_language(language).code,
        "scheme": scheme_as_text(choose_scheme(scheme, get_language(language))),
        "raters": checked_raters(raters),
        "corpus": corpus,
        "settings": asdict(settings),
    }
    project = load_project(conn, conn.execute(projects.insert().returning(projects.c.id), row).scalar_one())
    save_guide(conn, project, default_guide(project).model_dump())
    return project
