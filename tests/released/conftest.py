from pathlib import Path

import pytest


@pytest.fixture
def listed():
    """`listed("routes")` is the set of lines in lists/routes.txt."""
    folder = Path(__file__).parent / "lists"
    return lambda name: set((folder / f"{name}.txt").read_text("utf-8").splitlines())
