"""iOS 16 lacks these colour functions. A plain declaration before one is not a fallback, since a
value that holds `var()`, or is given to a custom property, is accepted and only fails later."""

import re
from pathlib import Path

import pytest

SHEETS = sorted((Path(__file__).parent.parent / "static/css").glob("*.css"))


def unguarded(css, function):
    """The stylesheet's uses of the function outside an `@supports` that tests for it."""
    block = r"\{(?:[^{}]|\{[^{}]*\})*\}"
    guarded = rf"@supports \([\w-]+: {function}\([^{{]*{block}"
    return re.findall(rf".*{function}\(.*", re.sub(guarded, "", css))


@pytest.mark.parametrize("function", ["light-dark", "color-mix"])
def test_a_new_colour_function_is_used_only_where_the_browser_supports_it(function):
    sample = f"a {{ color: {function}(red, blue); }}"
    assert unguarded(f"@supports (color: {function}(red, blue)) {{ {sample} }}\n{sample}", function)
    found = {sheet.name: unguarded(sheet.read_text("utf-8"), function) for sheet in SHEETS}
    assert found and {name: uses for name, uses in found.items() if uses} == {}
