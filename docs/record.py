#!/usr/bin/env python3
"""Records the real program as assets/demo.gif: python3 docs/record.py

It needs a Unix system, `pip install pyte pillow`, and the DejaVu Sans Mono font.
"""
import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT: Path = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT = 10, 19
INK, PAPER = "#e6e6e6", "#16181d"
# pyte names the 16 colours by xterm's values. These are easier on the eye.
SOFTER: dict[str, str] = {
    "7f7f7f": "#7b8190", "ff0000": "#ff6b6b", "00cd00": "#5fd38d",
    "5c5cff": "#7aa2ff", "cd00cd": "#e583e5", "00cdcd": "#4fd6d6",
}
# Keys to press, and for how many milliseconds to show the screen after them.
END: str = "\x1b[F"
SCRIPT: list[tuple[str, int]] = [
    ("", 1200), (" ", 900), (" ", 1800), (" ", 900), (" ", 1800), (" ", 900), (" ", 2200),
    *[(" ", 250)] * 9, (" ", 1800), *[(" ", 200)] * 8, (" ", 2000),
    ("ofive\r", 2500), ("e ", 400), *[(" ", 400)] * 4, (END, 5000),
]


def picture(screen: pyte.Screen, fonts: list[ImageFont.FreeTypeFont]) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    for row, line in screen.buffer.items():
        for column, cell in line.items():
            corner, colour = (column * CELL_WIDTH, row * CELL_HEIGHT), SOFTER.get(cell.fg, INK)
            if cell.reverse:
                pen.rectangle([corner, (corner[0] + CELL_WIDTH, corner[1] + CELL_HEIGHT)], colour)
            pen.text(corner, cell.data, PAPER if cell.reverse else colour, fonts[cell.bold])
    return image.quantize(64)


def main() -> None:
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    fonts = [ImageFont.truetype(name, 16) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    program = subprocess.Popen([ROOT / "target/release/magic-square"], cwd=ROOT, stdin=slave, stdout=slave,
                               env={"TERM": "xterm-256color"}, start_new_session=True)
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    frames: list[Image.Image] = []
    for keys, _ in SCRIPT:
        os.write(master, keys.encode())
        while select.select([master], [], [], 0.3)[0]:
            stream.feed(os.read(master, 1 << 16))
        frames.append(picture(screen, fonts))
    os.write(master, b"q")
    program.wait()
    frames[0].save(ROOT / "assets/demo.gif", save_all=True, append_images=frames[1:], loop=0,
                   duration=[milliseconds for _, milliseconds in SCRIPT])


if __name__ == "__main__":
    main()
