"""What every tool is given."""

from subprocess import Popen
from typing import NamedTuple

CARDS, WARM_UP = 48, 5
ANSWERS = WARM_UP + CARDS
COMPOUNDS = [f"m{number} h{number}" for number in range(2000)]
TEXTS = [
    f"{one}. Here is a {one}. She wrote about the {one}. Nobody had seen that {one}." for one in COMPOUNDS
]


class Peer(NamedTuple):
    process: Popen
