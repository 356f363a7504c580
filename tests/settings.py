"""The real settings, with a throwaway data folder and quick passwords."""

import atexit
import os
import shutil
import tempfile

os.environ["HARCHAON_DATA"] = tempfile.mkdtemp(prefix="harchaon-test-")
atexit.register(shutil.rmtree, os.environ["HARCHAON_DATA"], ignore_errors=True)
# Only DATABASE_URL is heeded: Django makes a test database beside the one that it names.
for variable in ("HARCHAON_DEMO", "HARCHAON_URL", "REDIS_URL", "EMAIL_URL"):
    os.environ.pop(variable, None)

from harchaon.settings import *
from harchaon.settings import DATA_DIR, DATABASES, REST_FRAMEWORK

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TAKE_BACKUP, BACKUP_COPIES = "", None
# Accounts in different tests share ids, and would use up each other's calls.
REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] = dict.fromkeys(REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"])
WHITENOISE_AUTOREFRESH = True  # Otherwise each test client scans every static file.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that a live server's threads each have a connection, as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
