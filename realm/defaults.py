"""What a new club's realm starts with."""

from realm import commands


def install() -> None:
    commands.open_realm()
