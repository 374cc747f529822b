"""Projects and what is labelled in them."""

import random

import sqlalchemy as sa

from nounbench.db.tables.base import (
    JSON,
    count,
    created_at,
    flag,
    identifier,
    metadata,
    reference,
    required,
    text,
)

projects = sa.Table(
    "projects",
    metadata,
    identifier(),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    required("language"),
    required("scheme"),
    required("raters", sa.Integer),
    sa.Column("corpus", sa.Text),
    required("settings", JSON),
    count("revision"),  # rises with every change, so it can key a cache
    created_at(),
    sa.Column("deleted_at", sa.Double),
)

rounds = sa.Table(
    "rounds",
    metadata,
    identifier(),
    reference("project_id", "projects"),
    required("number", sa.Integer),
    required("strategy"),
    flag("pilot"),
    created_at(),
    sa.Column("closed_at", sa.Double),
    sa.UniqueConstraint("project_id", "number"),
)

items = sa.Table(
    "items",
    metadata,
    identifier(),
    reference("project_id", "projects"),
    required("key"),  # what the spellings of one compound have in common
    text("sense"),
    required("compound"),
    required("modifier"),
    required("head"),
    flag("split_doubtful"),
    sa.Column("details", JSON),  # what else an imported file said, such as lemmas and tags
    flag("in_dataset", True),  # false for compounds imported only as gold items or test questions
    count("edition"),  # rises when the split or sense changes; earlier judgements stop counting
    reference("round_id", "rounds", nullable=True, index=True),
    sa.Column("entered", sa.Text),  # how it entered its round: random, model or hand
    flag("imported_finished"),  # came with its ratings, however many
    count("extra_raters"),
    flag("in_doubt"),  # it needs one more judgement; kept by annotate.desk.adaptive
    # The next three are derived, and kept by annotate.slots.
    count("filled_slots"),
    count("free_slots"),
    flag("finished"),
    sa.Column("shuffle", sa.Double, nullable=False, default=random.random),
    sa.UniqueConstraint("project_id", "key", "sense"),
    sa.Index(
        "ix_items_free",
        "project_id",
        "shuffle",
        sqlite_where=sa.text("free_slots > 0"),
        postgresql_where=sa.text("free_slots > 0"),
    ),
    sa.Index(
        "ix_items_judged",
        "project_id",
        "imported_finished",
        "filled_slots",
        "in_doubt",
        sqlite_where=sa.text("filled_slots > 1"),
        postgresql_where=sa.text("filled_slots > 1"),
    ),
)

sentences = sa.Table(
    "sentences",
    metadata,
    identifier(),
    reference("item_id", "items", index=True),
    required("text"),
    required("spans", JSON),  # [start, end] of each highlight, in code points
    text("source"),
    flag("retired"),  # swapped out, but kept because judgements name what was on screen
)

checks = sa.Table(
    "checks",
    metadata,
    identifier(),
    reference("project_id", "projects", index=True),
    reference("item_id", "items"),
    required("use"),  # gold, or test for the qualifying test
    required("answers", JSON),
    sa.UniqueConstraint("item_id"),
)

guides = sa.Table(
    "guides",
    metadata,
    identifier(),
    reference("project_id", "projects"),
    required("version", sa.Integer),
    required("content", JSON),
    created_at(),
    sa.UniqueConstraint("project_id", "version"),
)
