"""What a new club's realm starts with."""

from realm.services import commands


def install() -> None:
    commands.open_realm()
