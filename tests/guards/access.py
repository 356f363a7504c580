"""Reads access.txt."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from tests.guards.routes import ADMIN_PAGE
from tests.guards.world import ROLES


@cache
def table():
    """For each route's name and method, the roles that are let in."""
    text = re.sub(r"#.*", "", Path(__file__).with_suffix(".txt").read_text())
    rows = defaultdict(dict)
    for row in filter(None, re.split(r"\n(?=\S)", text.strip())):
        methods, marks, *names = row.split()
        roles = {role for role, mark in zip(ROLES, marks, strict=True) if mark != "."}
        if methods == "COMMAND":
            methods = "POST"
            names = [f"realm_api:{way}{kind}" for kind in names for way in ("", "preview_")]
        for name in names:
            for method in methods.split(","):
                assert method not in rows[name], f"{method} {name} has two rows."
                rows[name][method] = roles
    return dict(rows)


def row_name(route):
    page = ADMIN_PAGE.fullmatch(route.name)
    return f"admin:*_{page[2]}" if page else route.name


def let_in(route, method):
    return table().get(row_name(route), {}).get(method, set())
