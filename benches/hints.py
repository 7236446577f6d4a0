#!/usr/bin/env python3
"""Measures the figures in docs/hints.md: python3 benches/hints.py [NAME ...]

It builds the program, and runs `test --hints fix` on each program in benches/wrong-programs, one
at a time. bugs.jsonl there lists the wrong lines of each. The line is found if a finding is on one
of them. A fix is made in a copy and tested afresh, and is false if that copy does not pass.
"""
import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT: Path = Path(__file__).resolve().parent.parent
PROGRAMS: Path = ROOT / "benches" / "wrong-programs"


@dataclass
class Bug:
    file: str
    args: list[str]
    lines: list[int]
    bug: str


@dataclass
class Result:
    is_line_found: bool
    is_fixed: bool
    is_fix_false: bool
    seconds: float


def record_of(binary: Path, program: Path, options: list[str]) -> dict[str, Any]:
    command: list[str] = [str(binary), "test", str(program), "--format", "json", *options]
    return json.loads(subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout)


def passes_when_edited(binary: Path, bug: Bug, edits: list[dict[str, Any]]) -> bool:
    lines: list[str] = (PROGRAMS / bug.file).read_text().split("\n")
    for edit in edits:
        if lines[edit["line"] - 1] != edit["before"]:
            return False
        lines[edit["line"] - 1] = edit["after"]
    with tempfile.TemporaryDirectory() as folder:
        copy: Path = Path(folder) / bug.file
        copy.write_text("\n".join(lines))
        return record_of(binary, copy, ["--hints", "none", *bug.args])["pass"]


def measure(binary: Path, bug: Bug) -> Result:
    began: float = time.monotonic()
    record: dict[str, Any] = record_of(binary, PROGRAMS / bug.file, ["--hints", "fix", *bug.args])
    seconds: float = time.monotonic() - began
    is_offered: bool = bool(record["edits"])
    is_fixed: bool = is_offered and passes_when_edited(binary, bug, record["edits"])
    is_line_found: bool = any(finding["line"] in bug.lines for finding in record["findings"])
    return Result(is_line_found, is_fixed, is_offered and not is_fixed, seconds)


def print_row(bug: Bug, result: Result) -> None:
    line: str = "line found" if result.is_line_found else "line missed"
    fix: str = "fixed" if result.is_fixed else "no fix"
    if result.is_fix_false:
        fix = "FALSE FIX"
    print(f"{bug.file:30} {line:12} {fix:10} {result.seconds:5.1f} s", flush=True)


def print_figures(results: list[Result]) -> None:
    times_to_a_fix: list[float] = [result.seconds for result in results if result.is_fixed]
    print(f"\nWrong programs        {len(results)}")
    print(f"Line found            {sum(result.is_line_found for result in results)}")
    print(f"Fixed                 {len(times_to_a_fix)}")
    print(f"False fixes           {sum(result.is_fix_false for result in results)}")
    if times_to_a_fix:
        print(f"Median time to a fix  {statistics.median(times_to_a_fix):.1f} s")


def main() -> int:
    parser: argparse.ArgumentParser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, help="measure this build, and make none")
    parser.add_argument("names", nargs="*", help="measure only these programs")
    options: argparse.Namespace = parser.parse_args()
    bugs: list[Bug] = []
    for line in (PROGRAMS / "bugs.jsonl").read_text().splitlines():
        bug: Bug = Bug(**json.loads(line))
        if bug.file in options.names or not options.names:
            bugs.append(bug)
    if not bugs:
        parser.error("bugs.jsonl lists no program of that name")
    if options.bin is None:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    binary: Path = (options.bin or ROOT / "target" / "release" / "magic-square").resolve()

    results: list[Result] = []
    for bug in bugs:
        results.append(measure(binary, bug))
        print_row(bug, results[-1])
    print_figures(results)
    return int(any(result.is_fix_false for result in results))


if __name__ == "__main__":
    sys.exit(main())
