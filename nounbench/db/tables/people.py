"""Annotators and curators."""

import sqlalchemy as sa

from nounbench.db.tables.base import (
    JSON,
    count,
    created_at,
    identifier,
    metadata,
    reference,
    required,
    text,
)

members = sa.Table(
    "members",
    metadata,
    identifier(),
    reference("project_id", "projects"),
    required("pseudonym"),
    required("source"),  # invited, crowd, imported or simulated
    sa.Column("token_hash", sa.Text, unique=True),
    text("stage", "joining"),  # see annotate.team.joining
    sa.Column("consented_to", sa.Integer),  # the version of the guide
    count("test_attempts"),
    created_at(),
    sa.UniqueConstraint("project_id", "pseudonym"),
)

# Apart from members, so that a person can be erased and their judgements kept.
identities = sa.Table(
    "identities",
    metadata,
    sa.Column("member_id", sa.Integer, sa.ForeignKey("members.id"), primary_key=True),
    reference("project_id", "projects"),
    sa.Column("name", sa.Text),
    sa.Column("worker_id", sa.Text),  # from a crowd platform, or the annotator column of a file
    sa.Column("form", JSON),
    sa.Column("assignment", JSON),  # the platform's ids for this worker's task
    sa.UniqueConstraint("project_id", "worker_id"),
)

crowds = sa.Table(
    "crowds",
    metadata,
    sa.Column("project_id", sa.Integer, sa.ForeignKey("projects.id"), primary_key=True),
    sa.Column("token_hash", sa.Text, unique=True),  # null once the link is closed
    required("max_workers", sa.Integer),
    required("max_cards", sa.Integer),
    required("completion_code"),
)

curator_keys = sa.Table(
    "curator_keys",
    metadata,
    identifier(),
    sa.Column("token_hash", sa.Text, nullable=False, unique=True),
    created_at(),
)
