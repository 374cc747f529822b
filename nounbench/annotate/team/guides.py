"""What annotators read before they start: instructions, consent, a form and worked examples.

Each edit is a new version, and each judgement records the version that its annotator had accepted.
"""

import tomllib
from importlib import resources
from typing import Annotated, Any

import pydantic
import sqlalchemy as sa

from nounbench.annotate.decisions import checked_label
from nounbench.annotate.projects import ProjectRecord
from nounbench.db.tables import guides
from nounbench.errors import NounbenchError
from nounbench.languages import get_language

Line = Annotated[str, pydantic.StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
Passage = Annotated[str, pydantic.StringConstraints(strip_whitespace=True, max_length=20_000)]


class _Strict(pydantic.BaseModel, extra="forbid"):
    pass


class FormQuestion(_Strict):
    label: Line
    choices: list[Line] = []  # none: the answer is typed
    native: list[Line] = []  # the choices that make someone a native speaker

    @pydantic.model_validator(mode="after")
    def _native_among_choices(self) -> "FormQuestion":
        if stray := [choice for choice in self.native if choice not in self.choices]:
            raise ValueError(f'"{stray[0]}" marks a native speaker, but is not one of the choices')
        return self


class WorkedExample(_Strict):
    compound: Line
    modifier: Line
    head: Line
    sentence: Passage = ""
    answers: dict[str, int]
    paraphrases: list[Line] = []
    explanation: Passage


class Guide(_Strict):
    instructions: Passage
    consent: Passage
    form: Annotated[list[FormQuestion], pydantic.Field(max_length=30)]
    examples: Annotated[list[WorkedExample], pydantic.Field(max_length=30)]


def default_guide(project: ProjectRecord, language: str | None = None) -> Guide:
    """The built-in guide, written in `language`. Its examples are always in the project's own."""

    def texts(code: str) -> dict[str, Any]:
        file = resources.files(__package__) / "default_guides" / f"{get_language(code).code}.toml"
        return tomllib.loads(file.read_text(encoding="utf-8"))

    own, worded = texts(project.language), texts(language or project.language)
    mother_tongue, *others = worded["form"]
    brought = {"instructions": project.scheme.instructions, "examples": []}
    return Guide(
        instructions=worded["schemes"].get(project.scheme.name, brought)["instructions"],
        consent=worded["consent"],
        form=[FormQuestion(**mother_tongue, native=[own["own_name"]]), *others],
        examples=own["schemes"].get(project.scheme.name, brought)["examples"],
    )


def list_guides(conn: sa.Connection, project: ProjectRecord) -> list[sa.Row]:
    query = sa.select(guides.c.version, guides.c.created_at).where(guides.c.project_id == project.id)
    return list(conn.execute(query.order_by(guides.c.version)))


_LATEST = (
    guides.select().where(guides.c.project_id == sa.bindparam("project")).order_by(guides.c.version.desc())
)


def load_guide(conn: sa.Connection, project: ProjectRecord, version: int | None = None) -> tuple[int, Guide]:
    """A version and its content; the latest by default."""
    query = _LATEST if version is None else _LATEST.where(guides.c.version == version)
    if (row := conn.execute(query, {"project": project.id}).first()) is None:
        raise NounbenchError(f'The guide of "{project.name}" has no version {version}.')
    return row.version, Guide(**row.content)


def save_guide(conn: sa.Connection, project: ProjectRecord, content: dict[str, Any]) -> int:
    """Store a new version, unless nothing changed. Gives the version now in force."""
    try:
        guide = Guide(**content)
    except pydantic.ValidationError as error:
        faults = [
            ", ".join(f"row {part + 1}" if isinstance(part, int) else part for part in fault["loc"])
            + f": {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        ]
        raise NounbenchError("\n".join([*faults, "The guide was not changed."])) from None
    for example in guide.examples:
        try:
            checked_label(project.scheme, example.answers)
        except NounbenchError as error:
            raise NounbenchError(f'In the example "{example.compound}": {error}') from None
    if project.settings.native_only:
        check_asks_native_language(guide)
    version = len(list_guides(conn, project))
    if version and load_guide(conn, project)[1] == guide:
        return version
    row = {"project_id": project.id, "version": version + 1, "content": guide.model_dump()}
    conn.execute(guides.insert(), row)
    return version + 1


def check_asks_native_language(guide: Guide) -> None:
    if not any(question.native for question in guide.form):
        raise NounbenchError(
            "To admit native speakers only, one question of the form must say which choices count as native."
        )
