"""A seeded random user, who visits the program again and again.

The seed fixes what is sent, but not how it falls between the program's steps.
"""

import contextlib
import math
import os
import random
import re
import signal
import time
from collections import Counter, deque
from pathlib import Path

from actions import Actions
from sandbox import PATIENCE, STATES, Failure, Sandbox, require
from window import CONTROL_C, Ended, Window, pasted

ACTIONS_PER_VISIT = 2_500
ACTIONS_PER_CHECK = 500
GROUP_SIZES = (1, 3, 17, 100, 100, 500, 500, 4_100, 4_100, 10_000, 10_000, 70_000)
LARGEST_CHECKED_GROUP = 1_000_000
LOOKS = ("", "", "", "--ascii", "--color never", "--no-animation", "--threads 3")
WRITE_FILES = "save! check.run; export! check.txt; export! check.csv; save check.done"
SIMULATION_BUTTONS = re.compile(r"Reset[\] \[]+Rerun")
MARKS = dict(zip(STATES, ".e#rvx", strict=True))


def trial(program: Path, actions: int, seed: int) -> None:
    tally: Counter[str] = Counter()
    while tally["actions"] < actions:
        with Sandbox(program) as sandbox:
            visit = Visit(sandbox, seed + tally["visits"], tally)
            visit.make(min(ACTIONS_PER_VISIT, actions - tally["actions"]))
        if tally["visits"] % 20 == 0:
            print(f"{tally['actions']:,} actions so far", flush=True)
    print(", ".join(f"{count:,} {name}" for name, count in tally.items()))


class Visit:
    """One process, from its start to its end."""

    def __init__(self, sandbox: Sandbox, seed: int, tally: Counter[str]) -> None:
        self.sandbox = sandbox
        self.seed = seed
        self.tally = tally
        self.dice = random.Random(seed)
        self.size = self.dice.choice(GROUP_SIZES)
        self.actions = Actions(self.dice, math.isqrt(self.size), uses_vi=seed % 2 == 1)
        self.recent: deque[bytes] = deque(maxlen=20)
        self.endings = {0, 128 + signal.SIGINT}

        inputrc = sandbox.root / "inputrc"
        inputrc.write_text("set editing-mode vi\n" if self.actions.uses_vi else "")
        sandbox.environment["INPUTRC"] = str(inputrc)
        arguments = f"-n {self.size} -f 3 -t 1ms --seed {seed} --max-memory 256M "
        self.window = Window(
            sandbox, arguments + self.dice.choice(LOOKS), answers=self.dice.random() < 0.8
        )

    def make(self, actions: int) -> None:
        self.tally["visits"] += 1
        with self.window:
            try:
                with contextlib.suppress(Ended):
                    self.window.wait_for_full_screen()
                    for done in range(0, actions, ACTIONS_PER_CHECK):
                        self._act(min(ACTIONS_PER_CHECK, actions - done))
                        self._check()
                    self._leave()
                self._check_ending()
            except Failure as failure:
                recent = "\n".join(repr(burst[:200]) for burst in self.recent)
                raise Failure(f"Last sent:\n{recent}\n{failure}\nSEED={self.seed}") from None

    def _act(self, count: int) -> None:
        while count > 0:
            burst, roll = 1, self.dice.random()
            if roll < 0.002:
                self.window.suspend_and_resume()
                self.tally["suspensions"] += 1
            elif roll < 0.03:
                self.window.resize(*self.actions.new_size())
                self.tally["resizes"] += 1
            elif roll < 0.05:
                self._watch()
            else:
                burst = min(count, self.dice.choice((1, 1, 2, 4, 12)))
                self.recent.append(b"".join(self.actions.any() for _ in range(burst)))
                self.window.send(self.recent[-1])
            count -= burst
            self.tally["actions"] += burst
            self.tally["in vi mode"] += burst * self.actions.uses_vi

    def _watch(self) -> None:
        """Sees to it that there is an outbreak, and lets it be drawn for a few frames."""
        self.window.enter("\nstart\ncure random 30%; infect random 2")
        until = time.monotonic() + self.dice.uniform(0, 0.08)
        self.window.wait("the time is up", lambda: time.monotonic() > until)

    def _check(self) -> None:
        """The screen, the grid, the table and a replay of the saved run must all agree."""
        self.window.resize(160, 30)
        self._pause_and_write_files()
        folder = self.sandbox.folder
        run, grid = (folder / "check.run").read_text(), (folder / "check.txt").read_text()
        # The isolated have a letter of their own, and are counted among the sick.
        counts = [grid.replace("i", "#").count(MARKS[state]) for state in STATES]
        require(f"\ngroup-size {sum(counts)}\n" in run, f"The counts {counts} do not add up.")

        (folder / "replay.run").write_text(run + "export! replay.txt\n")
        replay = self.sandbox.run("run replay.run --force")
        require(replay.status == 0, f"The saved run fails: {replay.errors}\n{run}")
        # Ctrl-C can fall among a step's edits, and then `save` says so.
        if "is not finished" in self.window.look():
            self.window.enter("step 0")
            return self._check()
        require((folder / "replay.txt").read_text() == grid, f"The replay differs:\n{run}")
        report = replay.reports[-1]
        require([int(report[state]) for state in STATES] == counts, f"{report} is not {counts}.")
        row = (folder / "check.csv").read_text().splitlines()[-1].split(",")
        require(row[:7] == [report[key] for key in ("step", *STATES)], f"{row} is not {report}.")
        self.window.wait_for(rf"Healthy {counts[0]:,} (?s:.*)Sick {counts[2]:,}\b")

        self.tally["checks"] += 1
        self.tally["steps replayed"] += int(report["step"])
        self.window.enter("set period 1ms; resume")
        self.window.resize(*self.actions.size)

    def _pause_and_write_files(self) -> None:
        """Finds the way to the simulation's prompt from wherever the user has got to."""
        deadline = time.monotonic() + PATIENCE
        done = self.sandbox.folder / "check.done"
        done.unlink(missing_ok=True)
        while not done.exists():
            # These stop a long command and an export, and clear the line.
            self.window.send((pasted("x") + CONTROL_C) * 3)
            screen = self.window.look()
            require(time.monotonic() < deadline, f"The prompt is out of reach:\n{screen}")
            people = re.search(r"([\d,]+) (people|person) [─-]", screen)
            if not SIMULATION_BUTTONS.search(screen):
                # Help and the list of lessons both close on `back`.
                if "Esc closes" in screen:
                    self.window.enter("back")
                elif "Start simulation" in screen:
                    self.window.enter("start")
            elif " Lessons ─" in screen or " Lessons -" in screen:
                self.window.send(b"\x1b")
                self.window.wait(
                    "the list closes", lambda: "Esc closes" not in self.window.screen.text()
                )
            elif not people:
                self.window.enter("\nview both; highlight off; zoom fit")
            elif int(people[1].replace(",", "")) > LARGEST_CHECKED_GROUP:
                self.window.enter(f"back\n{self.size}\n3\n1ms")
            else:
                # While an export is stopping, Ctrl-C leaves the line as it is.
                self.window.enter("\npause\n" + WRITE_FILES)
                # A `back` or a `help` that was still on its way takes the prompt away.
                self.window.wait(
                    "it has written the files",
                    lambda: done.exists() or "Rerun" not in self.window.screen.text(),
                )

    def _leave(self) -> None:
        number = self.dice.choice((0, 0, signal.SIGTERM, signal.SIGHUP))
        self.endings = {128 + number if number else 0}
        if number:
            os.kill(self.window.process, number)
        else:
            self.window.enter("quit")
        self.window.wait_for_end()

    def _check_ending(self) -> None:
        status, words = self.window.status, self.window.screen.last_words
        require(status in self.endings, f"It ended with status {status}: {words}")
        require(self.window.is_restored, "The terminal was not restored.")
        if (self.sandbox.root / "state/contagion/last.txt").exists():
            kept = self.sandbox.run("-n 1 -f 1 -t 1", "load last\n")
            # A run warns again of what it warned of when it was made, such as a capped chance.
            errors = [line for line in kept.errors.splitlines() if not line.startswith("warning: ")]
            require(kept.status == 0 and not errors, f"'load last' fails: {kept.errors}")
