"""Serves static files from their source folders, with no `collectstatic` step.

Every address carries a fingerprint of all the files, as in /static/v-1a2b3c4d5e6f/js/site.js. A
phone keeps them for good, an upgrade changes them all at once, and a module's relative imports
and a stylesheet's fonts are versioned with it.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.encoding import filepath_to_uri
from whitenoise.middleware import WhiteNoiseMiddleware

VERSIONED = re.compile(r"/static/(?:v-(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
TEXT_SUFFIXES = (".css", ".js", ".mjs", ".json", ".map", ".svg", ".txt", ".webmanifest")


@cache
def fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode())
            digest.update(Path(storage.path(name)).read_bytes())
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{self.base_url}v-{fingerprint()}/{filepath_to_uri(name or '')}"


class StaticMiddleware(WhiteNoiseMiddleware):
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        super().__init__(get_response)
        self.compress = GZipMiddleware(get_response).process_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = VERSIONED.fullmatch(request.path_info)
        if not asked:
            return self.get_response(request)
        path = settings.STATIC_URL + asked["name"]
        file = self.find_file(path) if self.autorefresh else self.files.get(path)
        if file is None:
            return self.get_response(request)
        response = self.serve(file, request)
        # A page left open across an upgrade still gets its files, but may not keep them.
        current = asked["version"] == fingerprint()
        response["Cache-Control"] = "public, max-age=31536000, immutable" if current else "no-cache"
        if response.status_code == 200 and path.endswith(TEXT_SUFFIXES):
            return self.compress(request, response)
        return response
