"""Links, and what each one opens."""

from collections.abc import Mapping

from nounbench.annotate.team import crowds, members, tokens
from nounbench.workspace.base import WorkspaceBase


class Access(WorkspaceBase):
    def curator_link(self, *, revoke_others: bool = False) -> str:
        """A new private link to the curator's pages of every project."""
        with self.db.write() as conn:
            return f"{self.address}/curator/{tokens.new_curator_key(conn, revoke_others=revoke_others)}"

    def is_curator(self, token: str) -> bool:
        with self.db.read() as conn:
            return tokens.is_curator_key(conn, token)

    def invited_member(self, token: str) -> int | None:
        with self.db.read() as conn:
            member = members.member_with_token(conn, token)
        return None if member is None else member.id

    def admit_worker(
        self, token: str, parameters: Mapping[str, str], held_tokens: Mapping[int, str]
    ) -> members.Invitation:
        with self.db.write() as conn:
            return crowds.admit_worker(conn, token, parameters, held_tokens)
