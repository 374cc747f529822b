"""Bringing annotators in: invitations, the crowd link, the guide, and items with known answers."""

import shutil
from collections.abc import Mapping, Sequence
from typing import Any

from nounbench.annotate import checks
from nounbench.annotate.items import find_item
from nounbench.annotate.team import crowds, guides, members, roster
from nounbench.annotate.team.joining import Stage, set_stage
from nounbench.db.tables import identities
from nounbench.workspace.base import ProjectBase


class Team(ProjectBase):
    def invite(self, count: int = 1, names: Sequence[str] = ()) -> list[str]:
        """A personal link for each name, or `count` links. They cannot be shown again, only replaced."""
        with self.writing() as (conn, record):
            invitations = members.invite(conn, record, len(names) or count, names)
        return [self._link(invitation) for invitation in invitations]

    def reinvite(self, annotator: str) -> str:
        """A new link to an annotator's own desk. Their old one stops working."""
        with self.writing() as (conn, record):
            return self._link(members.issue_invitation(conn, members.find_member(conn, record, annotator).id))

    def _link(self, invitation: members.Invitation) -> str:
        return f"{self.workspace.address}/join/{invitation.token}"

    def revoke(self, annotator: str) -> None:
        """Close an annotator's link. Their judgements stay."""
        with self.writing() as (conn, record):
            members.revoke(conn, record, members.find_member(conn, record, annotator).id)

    def erase(self, annotator: str) -> str:
        """Erase someone's name, worker id, form answers and comments, for good.

        Their answers stay under the pseudonym, which is returned.
        """
        with self.writing() as (conn, record):
            member = members.find_member(conn, record, annotator)
            members.erase(conn, record, member.id)
        # Files prepared for download may name them too.
        shutil.rmtree(self.home / "exports" / str(self.id), ignore_errors=True)
        self.db.drop_old_versions(identities)
        return member.pseudonym

    def admit(self, annotator: str) -> None:
        """Let in someone whom the form or the test turned away."""
        with self.writing() as (conn, record):
            set_stage(conn, members.find_member(conn, record, annotator).id, Stage.WORKING)

    def team(self) -> list[dict[str, Any]]:
        """Who the annotators are, how far they have come, and what they said in the form."""
        with self.reading() as (conn, record):
            return roster.list_members(conn, record)

    def tally(self) -> roster.Tally:
        """How much is done, and how much is left."""
        with self.reading() as (conn, record):
            return roster.tally(conn, record)

    def open_crowd(
        self, max_workers: int, max_cards: int, completion_code: str | None = None, *, new_link: bool = False
    ) -> str | None:
        """Set the crowd's limits. Gives a link, unless one is open and no new one is asked for."""
        with self.writing() as (conn, record):
            token = crowds.open_crowd(conn, record, max_workers, max_cards, completion_code, new_link)
        return token and f"{self.workspace.address}/crowd/{token}"

    def close_crowd(self) -> None:
        with self.writing() as (conn, record):
            crowds.close_crowd(conn, record)

    def crowd(self) -> dict[str, Any] | None:
        with self.reading() as (conn, record):
            if (crowd := crowds.load_crowd(conn, record)) is None:
                return None
        limits = {name: getattr(crowd, name) for name in ("max_workers", "max_cards", "completion_code")}
        return {"open": crowd.token_hash is not None, **limits}

    def guide(self, version: int | None = None) -> dict[str, Any]:
        """The `instructions`, `consent`, `form` and `examples` of a version; the latest by default."""
        with self.reading() as (conn, record):
            return guides.load_guide(conn, record, version)[1].model_dump()

    def default_guide(self, language: str | None = None) -> dict[str, Any]:
        return guides.default_guide(self.record, language).model_dump()

    def guide_versions(self) -> dict[int, float]:
        """When each version was saved."""
        with self.reading() as (conn, record):
            return {row.version: row.created_at for row in guides.list_guides(conn, record)}

    def edit_guide(self, **parts: Any) -> int:
        """Save a new version with these parts replaced, and give its number."""
        with self.writing() as (conn, record):
            return guides.save_guide(conn, record, guides.load_guide(conn, record)[1].model_dump() | parts)

    def known_answers(self) -> list[dict[str, Any]]:
        """The gold items and test questions."""
        with self.reading() as (conn, record):
            found = checks.list_checks(conn, record)
        return [{"compound": row.compound, "use": row.use, **row.answers} for row in found]

    def set_known_answer(self, compound: str, answers: Mapping[str, float], use: str = "gold") -> None:
        with self.writing() as (conn, record):
            checks.set_checks(conn, record, use, {find_item(conn, record, compound).id: answers})

    def remove_known_answer(self, compound: str) -> None:
        with self.writing() as (conn, record):
            checks.remove_check(conn, record, find_item(conn, record, compound).id)
