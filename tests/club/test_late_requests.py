"""A request that was sent before a sign-in, and is answered after it."""

import pytest
from django.urls import reverse

from tests.factories import PASSWORD, UserFactory


@pytest.mark.parametrize("path", ["/worker.js", "/field/plan/", "/"])
def test_a_late_answer_leaves_the_new_sign_in_alone(marshall, client_for, path):
    browser, late = client_for(marshall), client_for(None)
    late.cookies["sessionid"] = browser.cookies["sessionid"].value
    browser.post("/sign-in/", {"username": UserFactory().username, "password": PASSWORD})
    assert browser.cookies["sessionid"].value != late.cookies["sessionid"].value

    assert "sessionid" not in late.get(path).cookies


def test_signing_out_still_deletes_the_cookie(marshall, client_for):
    assert client_for(marshall).post(reverse("club:sign_out")).cookies["sessionid"].value == ""
