"""The secrets in links. Only their hashes are stored."""

import hashlib
import secrets

import sqlalchemy as sa

from nounbench.db.tables import curator_keys


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_token() -> tuple[str, str]:
    """A token and its hash. Hexadecimal, which no mail or chat program cuts short or formats."""
    token = secrets.token_hex(16)
    return token, digest(token)


def new_curator_key(conn: sa.Connection, *, revoke_others: bool = False) -> str:
    if revoke_others:
        conn.execute(curator_keys.delete())
    token, token_hash = new_token()
    conn.execute(curator_keys.insert(), {"token_hash": token_hash})
    return token


def is_curator_key(conn: sa.Connection, token: str) -> bool:
    return bool(conn.scalar(sa.select(sa.exists().where(curator_keys.c.token_hash == digest(token)))))
