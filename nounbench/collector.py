"""Python's garbage collector, set for a process that is nounbench's own."""

import atexit
import gc


def collect_less_often() -> None:
    """By default it looks for cycles every 700 objects, which takes a quarter of an import's time."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # nor need it go through all the libraries' objects on the way out
