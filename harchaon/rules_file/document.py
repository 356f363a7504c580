"""The file's YAML: writing it, and reading it safely into plain lists, tables and text."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

from club.spreadsheets.files import Unreadable, quoted

FORMAT, VERSION = "harchaon-rules", 1
MAX_BYTES = 500_000
MAX_DEPTH = 8
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
"""What a YAML escape can produce, and neither a page nor a database can hold."""


def dump(heading: str, sections: Mapping[str, Any]) -> str:
    comment = "".join(f"# {line}\n" for line in heading.splitlines())
    parts = ({"format": FORMAT, "version": VERSION}, *({k: v} for k, v in sections.items()))
    return comment + "\n".join(
        yaml.safe_dump(part, allow_unicode=True, sort_keys=False, width=100) for part in parts
    )


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"The file is too large. A rules file has at most {MAX_BYTES // 1000} KB.")


def load(text: str) -> dict[str, Any]:
    """The file's sections. Numbers stay text, so YAML cannot read 010 as 8, or “No” as false."""
    require_size(len(text))
    try:
        content = yaml.load(text, _PlainLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Unreadable(f"Line {line} cannot be read: {error.problem}.") from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise Unreadable("The file has a character that cannot be read as text.") from error
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise Unreadable(f"This is not a rules file, which has the line “format: {FORMAT}”.")
    if content.pop("version", None) != str(VERSION):
        raise Unreadable(
            f"This version of Harchaon reads only rules files with the line “version: {VERSION}”. "
            "If the file comes from a newer version, upgrade first."
        )
    return content


class _PlainLoader(yaml.BaseLoader):
    """Refuses aliases and deep nesting, with which a small file could exhaust the server."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()
        if isinstance(event, yaml.AliasEvent):
            raise _fault(event, "it refers to another place with *, so write the value out")
        if self.depth >= MAX_DEPTH:
            raise _fault(event, "its lists are nested too deeply")
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def construct_scalar(self, node: Any) -> Any:
        if _NOT_TEXT.search(node.value):
            raise _fault(node, "it has a character that is not text")
        return None if not node.style and node.value in ("null", "~") else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        names: set[str] = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode) or self.construct_scalar(key) is None:
                raise _fault(key, "a name must come before the colon")
            if key.value in names:
                raise _fault(key, f"{quoted(key.value)} is given twice")
            names.add(key.value)
        return super().construct_mapping(node, deep)


def _fault(place: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=place.start_mark)
