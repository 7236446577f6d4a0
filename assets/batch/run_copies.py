"""Runs many edited copies of a program in one process, which saves starting Python for each.

Usage: run_copies.py FOLDER MAIN_FILE. The folder is described in src/lab/repair/batch/host.rs.
"""
import _thread
import io
import os
import shutil
import sys
import threading
import time
import traceback
import types
from pathlib import Path

MOST_OUTPUT: int = 1 << 20
# A copy that catches this many interruptions can be stopped only with the whole process.
MOST_INTERRUPTIONS: int = 10

folder: Path = Path(sys.argv[1])
main_file: str = sys.argv[2]
work: Path = Path.cwd()
own_module: types.ModuleType = sys.modules["__main__"]  # Keeps this file's own names alive.
own_path: list = sys.path[1:]
pause = time.sleep
# The processor time at which the running copy is stopped.
deadline: float = float("inf")


class Screen(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MOST_OUTPUT:
            raise KeyboardInterrupt
        return super().write(text)


def watch() -> None:
    interruptions: int = 0
    while True:
        pause(0.005)
        if time.process_time() < deadline:
            interruptions = 0
        elif interruptions == MOST_INTERRUPTIONS:
            os._exit(1)
        else:
            interruptions += 1
            _thread.interrupt_main()


def run(script: Path, seconds: float) -> str:
    """Returns the letter that says how the copy ended."""
    global deadline
    main: types.ModuleType = types.ModuleType("__main__")
    main.__file__ = str(script)
    sys.modules["__main__"] = main
    try:
        try:
            code: types.CodeType = compile(script.read_text("utf-8"), main_file, "exec")
            deadline = time.process_time() + seconds
            exec(code, main.__dict__)
        finally:
            deadline = float("inf")
    except KeyboardInterrupt:
        return "S"
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code)
        return "F" if leaving.code else "E"
    except Exception as error:
        print("Traceback (most recent call last):")
        print("".join(traceback.format_exception_only(type(error), error)))
        return "F"
    return "E"


def take_files(given: list) -> str:
    """Empties the working folder, and returns the text of the files that the copy wrote."""
    text: str = ""
    for path in work.iterdir():
        if path.is_file():
            if path.name not in given:
                text += "\n" + path.read_text("utf-8", "replace")[:MOST_OUTPUT]
            path.unlink()
    return text


def run_job(copy: Path, case: Path, seconds: float) -> str:
    given: list = os.listdir(case / "files")
    if given:
        shutil.copytree(case / "files", work, dirs_exist_ok=True)
    script: Path = copy / main_file
    screen: Screen = Screen()
    sys.argv = [main_file] + (case / "arguments").read_text("utf-8").splitlines()
    sys.path = [str(script.parent), str(copy)] + own_path
    sys.stdin = io.TextIOWrapper(io.BytesIO((case / "typed").read_bytes()), "utf-8")
    sys.stdout = screen
    sys.stderr = screen
    modules_before: set = set(sys.modules)
    ending: str = run(script, seconds)
    # The next copy has modules of the same names.
    for name in set(sys.modules) - modules_before:
        if str(getattr(sys.modules[name], "__file__", "")).startswith(str(copy)):
            del sys.modules[name]
    return ending + screen.getvalue() + take_files(given)


# It takes longer to load than any copy may run.
if any("numpy" in path.read_text("utf-8") for path in (folder / "copy0").rglob("*.py")):
    import numpy
time.sleep = lambda seconds: None
os.system = lambda command: 0
threading.Thread(target=watch, daemon=True).start()
take_files([])
for job in (folder / "jobs").read_text().splitlines():
    copy_name, case_name, milliseconds = job.split()
    result: Path = folder / "results" / f"{copy_name}-{case_name}"
    if not result.exists():
        result.write_text("S")
        printed: str = run_job(folder / copy_name, folder / case_name, int(milliseconds) / 1000)
        result.write_text(printed, "utf-8", "replace")
