"""Runs each step in a process of its own, on a throwaway data folder with the default settings."""

import os
import sys
from pathlib import Path
from subprocess import PIPE, Popen
from typing import TypeVar

import msgspec

from harchaon.demo.benchmark.browser import Failed
from harchaon.hosting.environment import SERVICE_VARIABLES

T = TypeVar("T")

_PROGRAM = "import django; django.setup(); from harchaon.demo.benchmark import steps; steps.main()"


def start(folder: Path, step: str, *arguments: str) -> Popen[str]:
    """Starts a function of `steps`. It inherits nothing that points at the club's own data."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("HARCHAON_") and name not in SERVICE_VARIABLES
    } | {
        "DJANGO_SETTINGS_MODULE": "harchaon.settings",
        "HARCHAON_DATA": str(folder),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, "-P", "-c", _PROGRAM, step, *arguments]
    return Popen(command, env=environment, stdin=PIPE, stdout=PIPE, text=True)


def result(process: Popen[str], kind: type[T]) -> T:
    """Waits for a step to end, and gives what it returned."""
    printed, _ = process.communicate()
    if process.returncode:
        raise Failed("The benchmark could not finish.")  # The step has printed the reason.
    return msgspec.json.decode(printed, type=kind)
