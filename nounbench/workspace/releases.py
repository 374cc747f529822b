"""Freezing, rebuilding and comparing releases."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nounbench.errors import NounbenchError
from nounbench.progress import Progress, silent
from nounbench.workspace.base import ProjectBase

if TYPE_CHECKING:
    from nounbench.exports.releases.comparing import Comparison
    from nounbench.exports.releases.storage import Release


class Releases(ProjectBase):
    def release(
        self,
        name: str,
        output: str | Path | None = None,
        *,
        disjoint_heads: bool | None = None,
        new_splits: bool = False,
        seed: int = 0,
        license: str | None = None,
        credit: str | None = None,
        progress: Progress = silent,
        **view: Any,
    ) -> "Release":
        """Freeze the dataset under a name. Its folder is kept in the workspace, and copied to `output`.

        `view` is a `filter`, `max_deviation`, `min_spearman` and `rule`. These, `disjoint_heads`, `license`
        and `credit` are by default as in the last release. `new_splits` forgets where earlier releases put
        each compound.
        """
        from nounbench.annotate.dataset import View
        from nounbench.exports.releases import storage
        from nounbench.exports.releases.building import Choices, write_release

        earlier = self.releases()
        last = earlier[-1] if earlier else None

        def or_as_before(given: dict[str, Any]) -> dict[str, Any]:
            before = {name: last.facts.get(name) for name in given} if last else {}
            return {
                name: value for each in (before, given) for name, value in each.items() if value is not None
            }

        choices = Choices(
            View(**or_as_before(dict.fromkeys(asdict(View())) | view)),
            new_splits=new_splits,
            seed=seed,
            **or_as_before({"disjoint_heads": disjoint_heads, "license": license, "credit": credit}),
        )
        storage.check_name(name, earlier)
        storage.check_vacant(folder := storage.folder_of(self.home, self.id, name))
        if output:
            storage.check_vacant(Path(output))
        with storage.draft_beside(folder) as draft, self.reading() as (conn, record):
            facts, places = write_release(conn, record, name, choices, last, draft, progress)
            archive = storage.pack(draft)
        with self.writing() as (conn, record):
            if storage.list_releases(conn, record, self.home) != earlier:
                raise NounbenchError("Another release was made meanwhile, so this one was not. Run it again.")
            storage.record_release(conn, record, name, facts=facts, places=places, archive=archive)
        try:
            for place in (folder, *([Path(output)] if output else [])):
                storage.unpack(archive, place)
        except NounbenchError as error:
            raise NounbenchError(f'"{name}" is frozen, but {error} `rebuild-release` writes it.') from None
        return self._find_release(name)

    def releases(self) -> "list[Release]":
        """The oldest first."""
        from nounbench.exports.releases.storage import list_releases

        with self.reading() as (conn, record):
            return list_releases(conn, record, self.home)

    def release_archive(self, name: str) -> bytes:
        """A release's files, as a ZIP."""
        from nounbench.exports.releases.storage import load_archive

        release = self._find_release(name)
        with self.db.read() as conn:
            return load_archive(conn, release)

    def check_release(self, name: str, folder: str | Path | None = None) -> list[str]:
        """The files that are missing or altered in a release's folder, or in a copy of it."""
        from nounbench.exports.releases.storage import differences

        return differences(self.release_archive(name), Path(folder or self._find_release(name).folder))

    def rebuild_release(self, name: str, output: str | Path | None = None) -> Path:
        """Write a release's files again, byte for byte, whatever has changed in the project since."""
        from nounbench.exports.releases.storage import unpack

        folder = Path(output or self._find_release(name).folder)
        if changed := self.check_release(name, folder):
            if (folder / "release.json").exists():
                raise NounbenchError(
                    f"{folder} differs from the release in: {', '.join(changed)}. Nothing was overwritten. "
                    "Move the folder away, or name another with --output."
                )
            unpack(self.release_archive(name), folder)
        return folder

    def compare_releases(self, old: str, new: str) -> "Comparison":
        from nounbench.exports.releases.comparing import compare

        first, second = self._find_release(old), self._find_release(new)
        with self.reading() as (conn, record):
            return compare(conn, record, first, second)

    def _find_release(self, name: str) -> "Release":
        from nounbench.exports.releases.storage import find_release

        with self.reading() as (conn, record):
            return find_release(conn, record, self.home, name)
