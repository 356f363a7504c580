from typing import Any

from django import forms

from club.web import Request
from realm.rules.command import Command
from realm.selectors import sight


class CommandForm(forms.Form):
    """A form whose valid data makes one command. The rules do the checking that matters."""

    def __init__(self, *args: Any, request: Request, **options: Any) -> None:
        super().__init__(*args, **options)
        self.request = request
        self.realm = sight.of(request)

    def command(self) -> Command:
        raise NotImplementedError
