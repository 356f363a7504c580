"""Running one of the site's commands in a process of its own."""

import os
import subprocess
import sys


def run(*arguments: str) -> int:
    """Returns the exit status. The memory that the command used is given back when it ends."""
    command = [sys.executable, "-P", "-m", "harchaon", *arguments]
    return subprocess.call(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})
