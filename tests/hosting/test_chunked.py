"""A request that is sent in chunks, and so states no length."""

import os
import sys
from io import BytesIO
from pathlib import Path

from harchaon.hosting.chunked import with_content_length
from tests.processes import ROOT, Process, fetch, free_port, site_environment, wait_for

ECHO = """
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path
from harchaon.hosting.chunked import with_content_length

application = with_content_length(get_wsgi_application())
settings.ROOT_URLCONF = __name__
urlpatterns = [path("", lambda request: HttpResponse(request.body))]
"""


def test_granian_reads_it_whole(tmp_path):
    (tmp_path / "echo.py").write_text(ECHO)
    (tmp_path / "bare.py").write_text("SECRET_KEY = 'test'\nMAX_REQUEST_BYTES = 2**20")
    paths = os.pathsep.join(map(str, (tmp_path, ROOT)))
    env = site_environment(tmp_path, DJANGO_SETTINGS_MODULE="bare", PYTHONPATH=paths)
    granian, port = Path(sys.executable).with_name("granian"), free_port()
    command = [granian, "--interface", "wsgi", "--port", str(port), "echo:application"]
    chunks = [b"a", b"b" * 200_000, b"c"]
    with Process(command, tmp_path / "log", env) as server:
        answer = wait_for(lambda: fetch(f"http://127.0.0.1:{port}/", iter(chunks)), server.output)
        assert answer.read() == b"".join(chunks)


def test_it_is_read_only_until_it_is_over_the_limit(settings):
    settings.MAX_REQUEST_BYTES = 10
    body = BytesIO(bytes(2**20))
    environ = {"REQUEST_METHOD": "POST", "wsgi.input": body, "wsgi.input_terminated": True}
    with_content_length(lambda *_: [])(environ, None)
    assert 10 < int(environ["CONTENT_LENGTH"]) == body.tell() < 2**20
