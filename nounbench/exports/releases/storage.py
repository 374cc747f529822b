"""Keeping releases: each as a folder, and as a frozen copy in the database from which that can be rebuilt."""

import hashlib
import json
import re
import secrets
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from nounbench.annotate.projects import ProjectRecord
from nounbench.db.tables.releases import releases
from nounbench.errors import NounbenchError, unknown
from nounbench.wording import quoted

CHECKSUMS = "SHA256SUMS"
DISPUTED = "disputed"
_NAME = re.compile(r"\w([\w.-]{0,38}\w)?")


@dataclass(frozen=True)
class Release:
    id: int
    name: str
    created_at: float
    folder: Path
    facts: dict[str, Any]  # as in its release.json

    @property
    def sizes(self) -> str:
        return ", ".join(f"{count:,} {part}" for part, count in self.facts["counts"].items() if count)

    def __str__(self) -> str:
        view = f"the filter {self.facts['filter']} and the rule {self.facts['rule']}"
        licence = "" if self.facts["license"] else " It states no licence."
        return "\n".join(
            [f'Release "{self.name}": {self.sizes}, under {view}.{licence}', *cautions(self.facts)]
        )


def cautions(facts: dict[str, Any]) -> list[str]:
    """What whoever uses the release must know."""
    counts, said = facts["counts"], []
    scored, total = counts["dev"] + counts["test"], counts["train"] + counts["dev"] + counts["test"]
    if facts["simulated"]:
        said.append(
            "It rests on SIMULATED judgements, which are not people's work. Do not publish it as such."
        )
    if scored < 0.27 * total - 1 and facts["fit_for_scoring"] < total:
        heads = " whose heads have no other kind" if facts["disjoint_heads"] else ""
        said.append(
            f"Dev and test hold {scored / total:.0%} of the compounds instead of 30%: only "
            f"{facts['fit_for_scoring']:,} were chosen at random and judged blind, and only "
            f"those{heads} may enter."
        )
    if counts["withheld"]:
        said.append(
            f"Withheld from all splits: {counts['withheld']:,}. An earlier release ties each, or its "
            "head, to a split that it may not enter."
        )
    if facts["redraws_splits_of"]:
        said.append(
            f'The splits are drawn anew, so a model trained on "{facts["redraws_splits_of"]}" or an earlier '
            "release may have seen this test set."
        )
    return said


def text_file(part: str) -> str:
    return f"data/{part}.jsonl"


def folder_of(home: Path, project_id: int, name: str) -> Path:
    return home / "releases" / str(project_id) / name


def list_releases(conn: sa.Connection, project: ProjectRecord, home: Path) -> list[Release]:
    """The oldest first."""
    query = sa.select(*releases.c["id", "name", "created_at", "facts"]).where(
        releases.c.project_id == project.id
    )
    return [
        Release(row.id, row.name, row.created_at, folder_of(home, project.id, row.name), row.facts)
        for row in conn.execute(query.order_by(releases.c.id))
    ]


def find_release(conn: sa.Connection, project: ProjectRecord, home: Path, name: str) -> Release:
    known = {release.name.casefold(): release for release in list_releases(conn, project, home)}
    if name.casefold() not in known:
        raise unknown("release", name, (release.name for release in known.values()))
    return known[name.casefold()]


def check_name(name: str, earlier: list[Release]) -> None:
    if not _NAME.fullmatch(name):
        raise NounbenchError(
            f"{quoted(name)} cannot name a release. Use up to 40 letters, digits, dots, hyphens and "
            "underscores, such as v1.0."
        )
    if any(release.name.casefold() == name.casefold() for release in earlier):
        raise NounbenchError(
            f'There is already a release "{name}", and it cannot change. Choose another name.'
        )


def record_release(conn: sa.Connection, project: ProjectRecord, name: str, **columns: Any) -> None:
    conn.execute(releases.insert(), {"project_id": project.id, "name": name, **columns})


def load_places(conn: sa.Connection, release: Release) -> dict[str, list[str]]:
    return conn.execute(sa.select(releases.c.places).where(releases.c.id == release.id)).scalar_one()


def load_archive(conn: sa.Connection, release: Release) -> bytes:
    return conn.execute(sa.select(releases.c.archive).where(releases.c.id == release.id)).scalar_one()


def read_part(archive: bytes, part: str) -> list[dict[str, Any]]:
    file = zipfile.Path(BytesIO(archive), text_file(part))
    return [json.loads(line) for line in file.read_bytes().splitlines()] if file.exists() else []


def read_card(archive: bytes) -> str:
    return zipfile.Path(BytesIO(archive), "README.md").read_text(encoding="utf-8")


def _files(folder: Path) -> list[str]:
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())


def _checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def write_checksums(folder: Path) -> None:
    """In the form that `sha256sum --check` reads."""
    lines = [f"{_checksum(folder / name)}  {name}\n" for name in _files(folder)]
    (folder / CHECKSUMS).write_bytes("".join(lines).encode())


def pack(folder: Path) -> bytes:
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for name in _files(folder):
            member = zipfile.ZipInfo(name)  # undated
            member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            with (folder / name).open("rb") as source, archive.open(member, "w") as target:
                shutil.copyfileobj(source, target)
    return buffer.getvalue()


def differences(archive: bytes, folder: Path) -> list[str]:
    """The release's files that the folder lacks, or holds otherwise."""
    listed = zipfile.Path(BytesIO(archive), CHECKSUMS).read_bytes()
    sums = {line[66:]: line[:64] for line in listed.decode().splitlines()}
    sums[CHECKSUMS] = hashlib.sha256(listed).hexdigest()
    return [name for name in sums if not (folder / name).is_file() or _checksum(folder / name) != sums[name]]


def check_vacant(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise NounbenchError(f"{folder} is not an empty folder. Move it away, or name another with --output.")


@contextmanager
def draft_beside(folder: Path) -> Iterator[Path]:
    """An empty, hidden folder that can be renamed to `folder`. Unless it is, it is removed."""
    draft = folder.resolve().with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.mkdir(parents=True)
        yield draft
    except OSError as error:
        raise NounbenchError(f"{folder} cannot be written: {error.strerror}. Choose another place.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def unpack(archive: bytes, folder: Path) -> None:
    """Write all of the folder, or none of it."""
    check_vacant(folder)
    with draft_beside(folder) as draft:
        zipfile.ZipFile(BytesIO(archive)).extractall(draft)
        if folder.exists():
            folder.resolve().rmdir()
        draft.rename(folder.resolve())
