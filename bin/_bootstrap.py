"""Makes .venv and runs a command in it. Any Python 3 can read this file, to say what it needs."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = ROOT / "requirements.txt"
CONSTRAINTS = ROOT / "constraints.txt"
STAMP = VENV / "installed.txt"
ONLY_64_BIT = ("argon2-cffi", "granian", "psycopg-binary")
# Words in a failed step's output, and what they mean. The first that matches is the cause.
CAUSES = [
    (("ensurepip is not",), "On Debian or Ubuntu, install the package python3-venv."),
    (("No space left",), "The disk is full."),
    (("Permission denied", "Access is denied"), "This account may not write to .venv."),
    (
        ("CERTIFICATE_VERIFY_FAILED",),
        "The package index's certificate is not trusted. Check this computer's date and proxy.",
    ),
    (
        ("connection broken by", "timed out", "ConnectionError"),
        "The package index could not be reached. The first start needs the internet.",
    ),
    (
        ("No matching distribution", "subprocess-exited-with-error", "Failed building wheel"),
        "A package named above has no ready-made build for this computer and this Python.",
    ),
]


def run(*arguments):
    """Becomes the virtual environment's Python, with these arguments."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the check that says so)
        sys.exit("Harchaon needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")
    try:
        _install()
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run it again to carry on.")
    except OSError as error:
        sys.exit(f"Could not set up {VENV}: {error}")
    command = [str(PYTHON), *map(str, arguments)]
    if os.name == "nt":  # Windows has no true exec, and sends Ctrl-C to the child itself.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _install():
    wanted = hashlib.sha256(REQUIREMENTS.read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == _stamp(wanted):
        return
    print("Installing into .venv. This takes a few minutes, once.", file=sys.stderr, flush=True)
    # The stamp's first line names the Python that made it. Under another, nothing in it would load.
    if not (PYTHON.exists() and STAMP.exists() and STAMP.read_text().startswith(_stamp(""))):
        if Path(sys.prefix).resolve() != VENV:  # Unless it is the very Python that is running.
            _step(
                [sys.executable, "-m", "venv", "--clear", VENV],
                "Could not make .venv.",
            )
        STAMP.write_text(_stamp(""))
    # Most of what is installed is never imported, so it is quicker to compile on first use.
    compiling = "--compile" if sys.dont_write_bytecode else "--no-compile"
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "--quiet"]
    _step([*pip, "install", compiling, *_requirements()], "Could not install the requirements.")
    STAMP.write_text(_stamp(wanted))


def _stamp(requirements):
    return f"{sys.implementation.cache_tag}\n{requirements}"


def _requirements():
    """A 32-bit Python on a 64-bit kernel, as on many a Raspberry Pi, looks 64-bit to a marker."""
    if sys.maxsize > 2**32:
        return ["-r", REQUIREMENTS]
    lines = REQUIREMENTS.read_text().splitlines()
    wanted = [line for line in lines if line and not line.startswith(("#", "-", *ONLY_64_BIT))]
    return ["-c", CONSTRAINTS, *wanted]


def _step(command, failure):
    words = [str(word) for word in command]
    done = subprocess.run(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    sys.stderr.write(done.stdout)
    if done.returncode:
        found = (cause for signs, cause in CAUSES if any(sign in done.stdout for sign in signs))
        sys.exit(failure + " " + next(found, "The cause is in the lines above."))
