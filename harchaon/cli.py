"""The `harchaon` console script, which is also `manage.py`."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harchaon.settings")
    execute_from_command_line()
