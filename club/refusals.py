"""The one error that a rule raises. It imports no Django, so that pure rules can use it."""


class Refusal(Exception):
    """A request that was turned down, and changed nothing.

    `code` is stable for programs, `message` tells the user what to do, and `ruling` is the id of
    the ruling behind it, where there is one.
    """

    def __init__(self, code: str, message: str, ruling: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.ruling = ruling


def not_allowed(message: str) -> Refusal:
    return Refusal("not_allowed", message)


def not_found(what: str) -> Refusal:
    """For a record that does not exist and for one that the viewer may not see, alike."""
    return Refusal("not_found", f"There is no such {what}.")
