#!/usr/bin/env python3
"""Measures the table in docs/performance.md. Run it from anywhere: python3 benches/table.py

It needs Linux, cc and Python 3.10. It builds the program and the C baselines, and installs numpy,
all under target/. Each round runs every command once, so that drift in the machine's speed hits
both sides of a ratio alike; the medians of the rounds are reported.
"""
import fcntl
import os
import pty
import random
import statistics
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from typing import Callable

ROOT: Path = Path(__file__).resolve().parent.parent
WORK: Path = ROOT / "target" / "table"
OURS: str = "../release/magic-square"
ROUNDS: int = 11
FRAMES: int = 200
HUGE: int = 999_999_999

# It prints how long the loading and adding took, without Python's start or the import.
NUMPY: str = """
import sys, time, numpy
start = time.perf_counter()
a = numpy.loadtxt(sys.argv[1], dtype=numpy.int64)
a.sum(0), a.sum(1), a.trace(), a[::-1].trace()
print(time.perf_counter() - start)
"""


# Ways to write a row of a square.
LAYOUTS: dict[str, Callable[[int, list[str]], str]] = {
    "JSON": lambda index, cells: "  [" + ",".join(cells) + "],\n",
    "Markdown": lambda index, cells: "| " + " | ".join(cells) + " |\n",
    "borders": lambda index, cells: "│" + "│".join(cells) + "│\n" + "┼───────" * len(cells) + "┼\n",
    "labels": lambda index, cells: f"Row {index}: " + " ".join(cells) + "\n",
    "semicolons": lambda index, cells: ";".join(cells) + "\n",
    "`17.`": lambda index, cells: ". ".join(cells) + ".\n",
    "HTML": lambda index, cells: "<tr><td>" + "</td><td>".join(cells) + "</td></tr>\n",
    "blank lines": lambda index, cells: " ".join(cells) + "\n\n",
}

STUDENT: str = """
n = int(input("Order? "))
if n % 2 == 0:
    raise SystemExit("It must be odd.")
for r in range(n):
    print(*((r + c + 1 + n // 2) % n * n + (r + 2 * c + 1) % n + 1 for c in range(n)))
"""
SHELL_LOOP: str = f"for f in class/*; do for n in 3 5 7 9 11 15 4; do echo $n | python3 $f | {OURS} check; done; done 2>&1"


def shell(command: str, status: int = 0) -> float:
    """The seconds that `command` takes. A run that ends any other way measures nothing."""
    start = time.perf_counter()
    ended = subprocess.run(command, shell=True, cwd=WORK, stdout=subprocess.DEVNULL).returncode
    if ended != status:
        sys.exit(f"{command}: status {ended}, expected {status}")
    return time.perf_counter() - start


def prepare() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    shell("cargo build --release --locked")
    for name in ("generate", "check", "peak"):
        shell(f"cc -O2 ../../benches/{name}.c -o {name}")
    if not (WORK / "venv").exists():
        shell(f"{sys.executable} -m venv venv && venv/bin/pip install --quiet numpy")
    shell(f"./generate 3001 > magic.txt && {OURS} generate 3001 | cmp - magic.txt")
    shell("sed '2000s/^ *[0-9]*/1234567/' magic.txt > wrong.txt")
    shell("sort -n magic.txt > sorted.txt")
    shell(r"(echo 'Order 3001'; sed 's/^ *//; s/  */,/g; s/$/\r/' magic.txt) > titled.csv")
    shell(f"{OURS} generate 949 > tenth.txt")
    (WORK / "sums.py").write_text(NUMPY)
    five = subprocess.check_output([OURS, "generate", "5"], cwd=WORK) + b"\n"
    (WORK / "few.txt").write_bytes(five * 5_000)
    (WORK / "many.txt").write_bytes(five * 50_000)
    dice = random.Random(1)
    right = five.decode().split()
    for name, swaps in (("swapped", 2), ("shuffled", 100)):
        squares: set[str] = set()
        while len(squares) < 5_000:
            cells = list(right)
            for _ in range(swaps):
                a, b = dice.sample(range(25), 2)
                cells[a], cells[b] = cells[b], cells[a]
            squares.add("".join(" ".join(cells[at:at + 5]) + "\n" for at in range(0, 25, 5)))
        (WORK / f"{name}.txt").write_text("\n".join(sorted(squares)))
    shell(f"{OURS} generate 1001 > layout-bare.txt")
    rows = [line.split() for line in (WORK / "layout-bare.txt").read_text().splitlines()]
    for number, write in enumerate(LAYOUTS.values()):
        (WORK / f"layout-{number}.txt").write_text("".join(write(index, cells) for index, cells in enumerate(rows, 1)))
    (WORK / "class").mkdir(exist_ok=True)
    for number in range(20):
        (WORK / "class" / f"{number}.py").write_text(STUDENT)


def peak_megabytes(arguments: str) -> float:
    run = subprocess.run(f"./peak {OURS} {arguments} > /dev/null", shell=True, cwd=WORK, capture_output=True)
    return int(run.stderr) * 1024 / 1e6


def frames(order: int, step: int) -> tuple[float, float]:
    """The processor's seconds for a still frame, and the peak megabytes, when Space is pressed from
    `step` on in a real 160x48 pseudo-terminal."""
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 48, 160, 0, 0))
    child = subprocess.Popen([OURS, "--no-animation", str(order)], cwd=WORK, stdin=slave, stdout=slave,
                             env={"TERM": "xterm"}, start_new_session=True)

    def press(keys: str) -> None:
        os.write(master, keys.encode())
        # Every frame without a prompt ends by hiding the cursor.
        output = b""
        while not output.endswith(b"\x1b[?25l"):
            output += os.read(master, 1 << 16)

    def busy() -> float:
        return int(Path(f"/proc/{child.pid}/schedstat").read_text().split()[0]) / 1e9

    press("")
    press(f"g{step}\r")
    before = busy()
    for _ in range(FRAMES):
        press(" ")
    seconds = (busy() - before) / FRAMES
    kilobytes = Path(f"/proc/{child.pid}/status").read_text().split("VmHWM:")[1].split()[0]
    os.write(master, b"q")
    child.wait()
    os.close(master)
    os.close(slave)
    return seconds, int(kilobytes) * 1024 / 1e6


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def main() -> None:
    prepare()
    huge_steps = [1, HUGE**2 // 3, HUGE**2 * 5 // 7, HUGE**2 - FRAMES // 2]
    work: dict[str, Callable[[], float]] = {
        "printf": lambda: shell("./generate 3001"),
        "generate": lambda: shell(f"{OURS} generate 3001"),
        "cat piped": lambda: shell("cat magic.txt | cat"),
        "generate piped": lambda: shell(f"{OURS} generate 3001 | cat"),
        "fscanf": lambda: shell("./check 3001 magic.txt"),
        "numpy": lambda: shell("venv/bin/python sums.py magic.txt"),
        "loadtxt": lambda: float(subprocess.check_output(["venv/bin/python", "sums.py", "magic.txt"], cwd=WORK)),
        "magic": lambda: shell(f"{OURS} check magic.txt"),
        "wrong": lambda: shell(f"{OURS} check wrong.txt", 1),
        "sorted": lambda: shell(f"{OURS} check sorted.txt", 1),
        "titled": lambda: shell(f"{OURS} check titled.csv"),
        "tenth": lambda: shell(f"{OURS} check tenth.txt"),
        "few": lambda: shell(f"{OURS} check few.txt"),
        "many": lambda: shell(f"{OURS} check many.txt"),
        "swapped": lambda: shell(f"{OURS} check swapped.txt", 1),
        "shuffled": lambda: shell(f"{OURS} check shuffled.txt", 1),
        "doubly even": lambda: shell(f"{OURS} generate 3000 --method auto"),
        "strachey": lambda: shell(f"{OURS} generate 3002 --method auto"),
        "frame": lambda: frames(101, 101**2 // 3)[0],
    }
    work |= {f"frame {step}": lambda step=step: frames(HUGE, step)[0] for step in huge_steps}
    layouts = ["bare", *range(len(LAYOUTS))]
    work |= {f"layout {name}": lambda name=name: shell(f"{OURS} check layout-{name}.txt") for name in layouts}
    rounds = [{name: run() for name, run in work.items()} for _ in range(ROUNDS)]
    took = {name: statistics.median(times[name] for times in rounds) for name in work}
    took["huge frame"] = max(took[f"frame {step}"] for step in huge_steps)
    # These take seconds each, so once is enough.
    took["test"], took["loop"] = shell(f"{OURS} test class/*"), shell(SHELL_LOOP, 2)
    rival = min("fscanf", "numpy", key=took.__getitem__)

    def row(title: str, ours: str, beside: str, other: str, is_speedup: bool) -> None:
        ratio = f"{took[other] / took[ours]:.1f}× faster" if is_speedup else f"{took[ours] / took[other]:.2f}× its time"
        print(f"| {title} | {duration(took[ours])} | {beside} | {duration(took[other])} | {ratio} |")

    print("| Work | Time | Beside | Its time | Ratio |\n|---|--:|---|--:|---|")
    row("`generate` to `/dev/null`", "generate", "C, array and `printf`", "printf", True)
    row("`generate` through a pipe", "generate piped", "`cat` through the same pipe", "cat piped", False)
    row("`check`, magic", "magic", rival, rival, True)
    row("`check`, one wrong cell", "wrong", rival, rival, True)
    row("`check`, nearly every row out of place", "sorted", rival, rival, True)
    row("`check`, magic", "magic", "numpy, without its start-up", "loadtxt", True)
    row("`check`, with a title, commas and CRLF", "titled", f"{rival}, on the bare file", rival, True)
    row("`check`, ten times the cells", "magic", "order 949", "tenth", False)
    row("`check`, 50,000 squares", "many", "5,000 squares", "few", False)
    row("`check`, 5,000 wrong squares, two swaps each", "swapped", "5,000 right ones", "few", False)
    row("`check`, 5,000 wrong squares, shuffled", "shuffled", "5,000 right ones", "few", False)
    row("`generate 3000`, doubly even", "doubly even", "`generate 3001`", "generate", False)
    row("`generate 3002`, Strachey", "strachey", "`generate 3001`", "generate", False)
    row("`test`, 20 Python programs", "test", "a shell loop through `check`", "loop", False)
    row("A frame at order 999,999,999", "huge frame", "a frame at order 101", "frame", False)
    print(f"\nThe baselines for `check`: fscanf {took['fscanf'] * 1000:.0f} ms, numpy {took['numpy'] * 1000:.0f} ms.")
    per_byte = [took[f"layout {name}"] / (WORK / f"layout-{name}.txt").stat().st_size for name in layouts]
    print(f"\n| {' | '.join(LAYOUTS)} |\n{'|--:' * len(LAYOUTS)}|")
    print("".join(f"| {time / per_byte[0]:.1f}× " for time in per_byte[1:]) + "|")
    print("\n| Work | Peak memory |\n|---|--:|")
    print(f"| `generate` | {max(peak_megabytes(f'generate {n} --method auto') for n in (3000, 3001, 3002)):.1f} MB |")
    print(f"| `check` | {max(peak_megabytes(f'check {name}.txt') for name in ('magic', 'wrong')):.1f} MB |")
    print(f"| The visualizer at order 999,999,999 | {frames(HUGE, huge_steps[1])[1]:.1f} MB |")


if __name__ == "__main__":
    main()
