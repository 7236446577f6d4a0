"""Runs an instrumented copy of a Python program, which finds `ms_trace` among the built-in names.

Usage: python -c THIS SCRIPT [ARGUMENT ...]
"""
import builtins
import os
import sys


class Log:
    """Each method logs a value and gives it back. The file is unbuffered, so a crash loses nothing."""

    def __init__(self) -> None:
        self.file = open("LOG_PATH", "wb", buffering=0)
        self.events: int = 0
        self.last: dict[int, object] = {}

    def write(self, probe: int, value: str) -> None:
        self.events += 1
        if self.events > MOST_EVENTS:
            os._exit(0)
        self.file.write(f"{probe} {value}\n".encode())

    def value(self, probe: int, value: object) -> object:
        self.last[probe] = value
        is_number: bool = type(value).__name__.startswith(("int", "uint", "float", "bool"))
        self.write(probe, str(value).lower() if is_number and abs(value) < 1e18 else "?")
        return value

    def test(self, probe: int, result: object) -> object:
        return self.value(probe, bool(result))

    def size(self, probe: int, items: object, dimension: int = 0) -> object:
        size: int = -1
        if isinstance(items, (list, tuple)):
            size = len(items)
        elif type(items).__name__ == "ndarray" and dimension < items.ndim:
            size = items.shape[dimension]
        # A row of a numpy array is made anew each time, so only a list has an identity of use.
        is_passing: bool = getattr(items, "base", None) is not None
        self.write(probe, f"{size} {id(items.base) if is_passing else id(items)}")
        return items

    def each(self, test: int, variable: "int | None", items: object) -> object:
        for item in items:
            self.test(test, True)
            yield item if variable is None else self.value(variable, item)
        self.test(test, False)


builtins.ms_trace = Log()
del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
# To import `runpy` would take longer than most runs do.
with open(sys.argv[0], "rb") as script:
    exec(compile(script.read(), script.name, "exec"), {"__name__": "__main__", "__file__": script.name})
