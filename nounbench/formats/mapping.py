"""The curator's word on what a file's columns hold, where their names do not tell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from nounbench.errors import NounbenchError, unknown
from nounbench.formats.grid import cell_text
from nounbench.formats.names import person
from nounbench.formats.table import Table
from nounbench.formats.values import INVALID, map_distinct, read_number
from nounbench.schemes import Scheme
from nounbench.wording import quoted

IGNORE, SENTENCE, RATINGS = "ignore", "sentence", "ratings"
_FROM_ONE = " from 1"
_PLAIN = ("compound", "modifier", "head", "sense", SENTENCE, "annotator", "paraphrases", "comment", "seconds")


def roles_for(scheme: Scheme) -> list[str]:
    """What a column can be read as. RATINGS are one annotator's, who is called as the column is."""
    shifted = [q.name + _FROM_ONE for q in scheme.questions if q.is_score and q.values[0] == 0]
    return [*_PLAIN, *scheme.columns, *shifted, RATINGS, IGNORE]


def by_position(column: int) -> str:
    return f"column {column + 1}"


@dataclass(frozen=True)
class ColumnMap:
    roles: Mapping[str, str]  # by a column's name, or by "column 2" if it has none
    scheme: Scheme

    def __post_init__(self) -> None:
        for role in self.roles.values():
            question, _, annotator = role.partition(" ")
            if role not in roles_for(self.scheme) and not (annotator and question in self.scheme.columns):
                raise unknown("role for a column", role, roles_for(self.scheme))

    def count_known(self, header: list[str]) -> int:
        """Naming one cell of a row is enough to make that row the header."""
        return 2 * len(set(map(person, header)) & set(map(person, self.roles))) if self.roles else 0

    def apply(self, table: Table) -> set[str]:
        """Gives the names that it found."""
        names = table.names or dict.fromkeys(table.cells, "")
        wanted = {person(name): name for name in self.roles}
        found = {
            column: wanted[key]
            for column, written in names.items()
            if (key := person(written or by_position(column))) in wanted
        }
        if found:
            table.names = names
        for column, name in found.items():
            self._assign(table, column, name)
        return set(found.values())

    def _assign(self, table: Table, column: int, name: str) -> None:
        role = self.roles[name]
        if role.endswith(_FROM_ONE):
            role = role.removesuffix(_FROM_ONE)
            table.cells[column] = map_distinct(table.cells[column], _one_less, "str")
        if role == SENTENCE:
            role = next(free for number in count(1) if (free := f"{SENTENCE}{number}00") not in table.mapped)
        if role == IGNORE:
            del table.names[column]
        elif role == RATINGS or " " in role:
            question, annotator = (
                (self.scheme.main_question.name, name) if role == RATINGS else role.split(" ", 1)
            )
            table.mapped_ratings.setdefault(annotator, {})[question] = column
            table.names[column] = ""
        elif table.mapped.setdefault(role, column) == column:
            table.names[column] = ""
        else:
            raise NounbenchError(
                f"{table.source}: two columns are to be read as {role}. Keep one or, if each holds one "
                f"annotator's answers, read them as {RATINGS}."
            )

    def require_all(self, found: set[str], names: Sequence[str]) -> None:
        if missing := [name for name in self.roles if name not in found]:
            raise NounbenchError(
                f"No file has a column {quoted(missing[0])}. The columns are: "
                f"{', '.join(map(quoted, list(dict.fromkeys(names))[:30]))}."
            )


def _one_less(cell: str) -> str:
    number = read_number(cell)
    return cell_text(number - 1) if number < INVALID else cell
