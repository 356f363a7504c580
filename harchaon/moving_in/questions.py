"""What an import asks, in place of guessing. It needs no database."""

from dataclasses import dataclass
from hashlib import sha256

YES, NO = "yes", "no"


@dataclass(frozen=True)
class ImportQuestion:
    where: str
    text: str
    yes: str
    no: str
    """The labels of its two answers."""
    advice: str = ""
    """For the command line, which cannot ask: what was done, and how to get the other answer."""
    is_change: bool = False
    """Whether a yes changes somebody who is on the roster already."""
    needs_answer: bool = True
    """Whether the page waits for an answer before it imports."""

    @property
    def key(self) -> str:
        """An answer holds for as long as the question's words stay the same."""
        return sha256(self.text.encode()).hexdigest()[:16]

    def __str__(self) -> str:
        return f"{self.where}: {self.text} {self.advice}".strip()
