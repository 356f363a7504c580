import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from club.refusals import Refusal


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code


def shown_to_copy(response):
    """The token, or the path of the link, that a page offers for copying."""
    return urlsplit(re.search(r'id="copied" value="([^"]+)"', response.text)[1]).path
