"""Paints an SVG as a PNG, in a process of its own, which runs this file.

resvg holds Python's global lock while it paints. In the server's process, every other request
would have to wait for it.
"""

import subprocess
import sys
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

TIMEOUT = 120
"""In seconds. A picture usually takes a few."""


def paint(svg: str, width: int, fonts: Iterable[Path]) -> bytes:
    # -P leaves this folder off the path, where its modules would hide others of the same name.
    command = [sys.executable, "-P", __file__, str(width), *map(str, fonts)]
    done = subprocess.run(
        command, input=svg.encode(), stdout=subprocess.PIPE, check=True, timeout=TIMEOUT
    )
    return done.stdout


def _main(width: str, *fonts: str) -> None:
    import resvg_py
    from PIL import Image

    svg = sys.stdin.buffer.read().decode()
    painted = resvg_py.svg_to_bytes(
        svg, width=int(width), skip_system_fonts=True, font_files=list(fonts)
    )
    smaller = BytesIO()
    Image.open(BytesIO(painted)).convert("RGB").save(smaller, "PNG")
    sys.stdout.buffer.write(smaller.getvalue())


if __name__ == "__main__":
    _main(*sys.argv[1:])
