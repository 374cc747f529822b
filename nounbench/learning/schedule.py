"""When a project's model is retrained, and its next round opened, without anyone asking."""

import time

import sqlalchemy as sa

from nounbench.annotate.kinds import Kind
from nounbench.annotate.projects import ProjectRecord
from nounbench.annotate.rounds import is_candidate, list_rounds
from nounbench.annotate.slots import HELD
from nounbench.annotate.team.roster import has_simulated_members
from nounbench.db.tables import items, judgements, projects
from nounbench.learning.runs import Run, count_finished, latest_run

FIRST_LABELS = 20
# The model is retrained once its labels have grown by this share, and by this many.
GROWTH, FEWEST_NEW = 0.1, 10
# A new project is left alone while its curator imports files and chooses a corpus or a model.
SETTING_UP_SECONDS = 120
# A few compounds may wait for one slow annotator, and a skipped one may never finish. They hold nothing up.
NEARLY_DONE = 0.9
_PAID_FOR = (Kind.REGULAR, Kind.EXTRA, Kind.LATE)


def model_to_train(project: ProjectRecord, run: Run | None) -> str | None:
    """The last one, or else the best that needs no download: "" is the default. None if there is none."""
    from nounbench.rcrl.encoders.files import encoder_names, is_at_hand

    def has_encoders(chosen: str) -> bool:
        return all(map(is_at_hand, encoder_names(project.language, chosen)))

    if run is not None:
        return run.model if not run.encoders or has_encoders(run.settings.get("encoder", "")) else None
    return "" if has_encoders("") else "rcrl" if project.corpus else None


def training_is_due(conn: sa.Connection, project: ProjectRecord) -> bool:
    unfinished = items.c.project_id == project.id, items.c.in_dataset, ~items.c.finished
    if not project.settings.retrain:
        return False
    run, finished = latest_run(conn, project.id), count_finished(conn, project.id)
    if run is None:
        of_use = finished >= FIRST_LABELS and conn.scalar(sa.select(sa.exists().where(*unfinished)))
        due = bool(of_use) and not _is_being_set_up(conn, project)
    else:
        new = abs(finished - run.finished)
        being_dealt = (items.c.free_slots > 0) | (HELD > 0)
        is_working = sa.select(sa.exists().where(*unfinished, being_dealt))
        due = new >= max(FEWEST_NEW, GROWTH * run.finished) or (
            new > 0 and (not conn.scalar(is_working) or next_round_size(conn, project) > 0)
        )
    return due and model_to_train(project, run) is not None


def _is_being_set_up(conn: sa.Connection, project: ProjectRecord) -> bool:
    """The demo comes ready made."""
    made = conn.execute(sa.select(projects.c.created_at).where(projects.c.id == project.id)).scalar_one()
    return made > time.time() - SETTING_UP_SECONDS and not has_simulated_members(conn, project)


def judgements_spent(conn: sa.Connection, project: ProjectRecord) -> int:
    """Answers given at the desk toward a label. Checks, pilots, skips and imports do not count."""
    given = judgements.c.project_id == project.id, judgements.c.current, judgements.c.answers.is_not(None)
    return conn.execute(
        sa.select(sa.func.count()).where(*given, judgements.c.kind.in_(_PAID_FOR))
    ).scalar_one()


def next_round_size(conn: sa.Connection, project: ProjectRecord) -> int:
    """How many compounds an automatic round would have now. Even at their dearest, they fit the budget."""
    settings = project.settings
    if not settings.budget:
        return 0
    for last in list_rounds(conn, project)[-1:]:
        skip = judgements.c.item_id == items.c.id, judgements.c.current, judgements.c.answers.is_(None)
        skipped = sa.select(sa.func.count()).where(
            items.c.round_id == last.id, ~items.c.finished, sa.exists().where(*skip)
        )
        done = last.finished + conn.execute(skipped).scalar_one()
        if last.closed_at is None and (last.pilot or done < NEARLY_DONE * last.size):
            return 0
    in_work = items.c.project_id == project.id, items.c.in_dataset, ~items.c.finished, ~is_candidate(project)
    still_owed = sa.func.sum(project.most_raters + items.c.extra_raters - items.c.filled_slots)
    left = (
        settings.budget
        - judgements_spent(conn, project)
        - (conn.scalar(sa.select(still_owed).where(*in_work)) or 0)
    )
    if left < project.most_raters or not conn.scalar(sa.select(sa.exists().where(is_candidate(project)))):
        return 0
    return min(settings.round_size, left // project.most_raters)
