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
                "Could not make .venv. On Debian or Ubuntu, install the package python3-venv.",
            )
        STAMP.write_text(_stamp(""))
    # Most of what is installed is never imported, so it is quicker to compile on first use.
    compiling = "--compile" if sys.dont_write_bytecode else "--no-compile"
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "--quiet"]
    _step(
        [*pip, "install", compiling, "-r", REQUIREMENTS],
        "Could not install the requirements. The first start needs the internet.",
    )
    STAMP.write_text(_stamp(wanted))


def _stamp(requirements):
    return f"{sys.implementation.cache_tag}\n{requirements}"


def _step(command, failure):
    if subprocess.call([str(word) for word in command], stdout=sys.stderr):
        sys.exit(failure)
