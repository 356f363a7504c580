"""A form with no idempotency key would act twice on a double tap."""

import re
from pathlib import Path

from django.conf import settings

FOLDER = Path(settings.TEMPLATES[0]["DIRS"][0])
INCLUDE = re.compile(r'{% include "([^"]+)"')
FORM = re.compile(r"<form\b([^>]*)>(.*?)</form>", re.DOTALL)
POSTS = re.compile(r'method="post"|hx-post', re.IGNORECASE)


def with_includes(html):
    return INCLUDE.sub(lambda found: (FOLDER / found[1]).read_text(), html)


def test_every_form_that_posts_carries_a_key():
    forms = [
        (path.relative_to(FOLDER), attributes, with_includes(body))
        for path in FOLDER.rglob("*.html")
        for attributes, body in FORM.findall(path.read_text())
        if POSTS.search(attributes + body)
    ]
    assert forms
    assert [(path, attributes) for path, attributes, body in forms if "{% once" not in body] == []
