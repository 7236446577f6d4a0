"""Runs many edited copies of a program in one process, which saves starting Python for each.

Its arguments, files and output are described in src/lab/repair/copies.rs. It does without `pathlib` and
`runpy`, which take longer to import than a batch takes to run.
"""
import builtins
import io
import os
import sys
import time

LONGEST: int = 1 << 20
rounds_left: int = 0
compiled: dict = {}


class Stopped(BaseException):
    """It gets past a copy's own `except Exception`."""


class Screen(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > LONGEST:
            stop()
        return super().write(text)


def stop() -> bool:
    raise Stopped


def tick() -> bool:
    global rounds_left
    rounds_left -= 1
    return rounds_left > 0 or stop()


def read(name: str) -> bytes:
    with open(name, "rb") as file:
        return file.read()


def run(script: str) -> str:
    """Returns the letter that says how the run ended."""
    try:
        if script not in compiled:
            compiled[script] = compile(read(script), script, "exec")
        exec(compiled[script], {"__name__": "__main__", "__file__": script})
    except (Stopped, SyntaxError):
        return "S"
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code)
        return "F" if leaving.code else "E"
    except Exception as error:
        print(f"Traceback (most recent call last):\n{type(error).__name__}: {error}")
        return "F"
    return "E"


def take_files(given: str) -> str:
    """The text of the files that the run wrote, which are removed."""
    text: str = ""
    for name in sorted(os.listdir()):
        if os.path.isfile(name) and name not in given:
            text += read(name).decode("utf-8", "replace")
            os.remove(name)
    return text


def main() -> None:
    global rounds_left
    copies, rounds, kept = map(int, sys.argv[1:4])
    main_file, *cases = sys.argv[4:]
    home, out, libraries = os.getcwd(), sys.stdout, sys.path[1:]
    for number in range(copies):
        copy: str = os.path.join(home, f"copy{number}")
        script: str = os.path.join(copy, main_file)
        for case in cases:
            screen: Screen = Screen()
            os.chdir(os.path.join(home, case, "files"))
            sys.argv = [main_file] + read("../arguments").decode().splitlines()
            sys.path = [os.path.dirname(script), copy] + libraries
            sys.stdin = io.TextIOWrapper(io.BytesIO(read("../typed")), "utf-8")
            sys.stdout = sys.stderr = screen
            rounds_left = rounds
            given: str = read("../given").decode()
            loaded: set = set(sys.modules)
            ending: str = run(script)
            # The next copy has modules of the same names.
            for name in set(sys.modules) - loaded:
                if str(getattr(sys.modules[name], "__file__", "")).startswith(copy):
                    del sys.modules[name]
            text: str = screen.getvalue() + take_files(given)
            out.write(f"\n@@copy {number} {ending}\n" + (text[-kept:] if ending == "E" else text[:kept]))
            if ending == "S":
                break


vars(builtins).update(copies_tick=tick, copies_stop=stop)
vars(time).update(sleep=lambda seconds: None)
vars(os).update(system=lambda command: 0)
main()
