"""Long trials of the built program. docs/architecture.md describes them."""

import argparse
import sys
import time
from pathlib import Path

import leaks
import limits
import memory
import random_user
import terminals
from sandbox import Failure
from window import Ended


def main() -> int:
    program: Path
    options: argparse.Namespace
    trials = {
        "user": lambda: random_user.trial(program, options.actions, options.seed),
        "rounds": lambda: leaks.rounds(program),
        "endless": lambda: leaks.endless(program),
        "memory": lambda: memory.caps(program),
        "billion": lambda: memory.billion(program),
        "limits": lambda: limits.trial(program),
        "terminals": lambda: terminals.trial(program, options.pictures.resolve()),
    }
    parser = argparse.ArgumentParser(prog="python3 Tests/Soak", description=__doc__)
    parser.add_argument("program", type=Path, help="the built contagion")
    parser.add_argument("trials", nargs="*", help=f"any of {', '.join(trials)}; default: all")
    parser.add_argument("--actions", type=int, default=50_000, help="for the random user")
    parser.add_argument("--seed", type=int, default=1, help="of the random user's first visit")
    parser.add_argument(
        "--pictures", type=Path, default=".build/terminals", help="where those of terminals go"
    )
    options = parser.parse_intermixed_args()
    program = options.program.resolve()
    if not program.is_file():
        parser.error(f"there is no file {options.program}; build it first")
    if unknown := set(options.trials) - set(trials):
        parser.error(f"{', '.join(unknown)} is not one of {', '.join(trials)}")

    failures = 0
    for name in options.trials or trials:
        print(f"== {name}", flush=True)
        start = time.monotonic()
        try:
            trials[name]()
            print(f"Passed in {time.monotonic() - start:.0f} s.", flush=True)
        except (Failure, Ended) as failure:
            failures += 1
            print(f"FAILED: {failure}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
