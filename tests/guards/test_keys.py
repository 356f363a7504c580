"""A form with no idempotency key would act twice on a double tap."""

import re

from django.conf import settings

FORM = re.compile(r"<form\b([^>]*)>(.*?)</form>", re.DOTALL)
POSTS = re.compile(r'method="post"|hx-post', re.IGNORECASE)


def test_every_form_that_posts_carries_a_key():
    folder = settings.BASE_DIR / "templates"
    forms = [
        (path.relative_to(folder), attributes, body)
        for path in folder.rglob("*.html")
        for attributes, body in FORM.findall(path.read_text())
        if POSTS.search(attributes + body)
    ]
    assert len(forms) > 50
    assert [(path, attributes) for path, attributes, body in forms if "{% once" not in body] == []
