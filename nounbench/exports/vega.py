"""The script that draws the HTML report's plots with no network."""

import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

_SCRIPT = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"


@cache
def start_bundling() -> Future[bytes]:
    """In a process of its own, because it holds Python's lock for a second and would stall the desk."""
    return ThreadPoolExecutor(1).submit(subprocess.check_output, [sys.executable, "-P", "-c", _SCRIPT])
