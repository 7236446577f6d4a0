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
COLUMNS, ROWS = 120, 35
CELL_WIDTH, CELL_HEIGHT = 8, 16
INK, PAPER = "#e6e6e6", "#16181d"
# Where each block starts and ends, in halves of a character.
BLOCKS: dict[str, tuple[int, int]] = {"▀": (0, 1), "▄": (1, 2), "█": (0, 2)}
# Keys to press, and for how many milliseconds to show the screen after them.
END: str = "\x1b[F"
SCRIPT: list[tuple[str, int]] = [
    ("", 1200), (" ", 900), (" ", 1800), (" ", 900), (" ", 1800), (" ", 900), (" ", 2200),
    *[(" ", 300)] * 9, (" ", 1800), *[(" ", 200)] * 8, (" ", 2000),
    ("w    ", 3500), ("w", 300), ("ofive\r", 2500), ("e ", 400), *[(" ", 400)] * 4, (END, 6000),
]


def picture(screen: pyte.Screen, fonts: list[ImageFont.FreeTypeFont]) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    for row, line in screen.buffer.items():
        for column, cell in line.items():
            left, top = column * CELL_WIDTH, row * CELL_HEIGHT
            ink = INK if cell.fg == "default" else f"#{cell.fg}"
            paper = PAPER if cell.bg == "default" else f"#{cell.bg}"
            if cell.reverse:
                ink, paper = paper, ink
            pen.rectangle((left, top, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1), paper)
            # Blocks are drawn as rectangles, since a font leaves gaps between them.
            if cell.data in BLOCKS:
                first, last = (top + half * CELL_HEIGHT // 2 for half in BLOCKS[cell.data])
                pen.rectangle((left, first, left + CELL_WIDTH - 1, last - 1), ink)
            else:
                pen.text((left, top), cell.data, ink, fonts[cell.bold])
    return image.quantize(64)


def main() -> None:
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    fonts = [ImageFont.truetype(name, 13) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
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
