"""Installs Harchaon outside the checkout, and checks that the demo is served with all its files.

python -m tests.check_wheel                     builds a wheel, and installs that
python -m tests.check_wheel git+file://$PWD     installs what pip finds at that address
"""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.parse import quote

from tests.processes import ROOT, Process, fetch, site_environment


def install(folder, source):
    """Makes a virtual environment that has only the package, and returns its scripts' folder."""
    if not source:
        subprocess.run([sys.executable, "-m", "build", "-q", "-o", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    venv.create(folder / "venv")
    scripts = folder / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python", "install", "-q"]
    subprocess.run([*pip, "--no-compile", "-c", ROOT / "constraints.txt", source], check=True)
    return scripts


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def check(folder, source):
    scripts = install(folder, source)
    (package,) = folder.glob("venv/lib/*/site-packages/harchaon")
    assert files_under(package / "templates") == files_under(ROOT / "templates")
    for guides in ("docs/members", "docs/marshall"):
        assert files_under(package / guides) == files_under(ROOT / guides)

    command = [scripts / "harchaon", "serve", "--demo", "--port", "0"]
    with Process(command, folder / "log", site_environment(folder / "data"), cwd=folder) as server:
        site = server.says(r"running at (\S+)/\s")[1]
        page = fetch(f"{site}/sign-in/").read().decode()
        linked = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        assert any(path.endswith("site.css") for path in linked), page
        for path in [*linked, "/healthz", "/guides/", "/guides/glossary/"]:
            assert fetch(site + path).status == 200, path
        shipped = files_under(ROOT / "static")
        for name in shipped:
            served = fetch(f"{site}/static/{quote(name.as_posix())}").read()
            assert served == (ROOT / "static" / name).read_bytes(), name
        assert server.stop() == 0, server.output()
    assert "Traceback" not in server.output(), server.output()
    print(f"The installed demo served all {len(shipped)} styles, scripts, fonts and pictures.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        check(Path(name), "".join(sys.argv[1:2]))
