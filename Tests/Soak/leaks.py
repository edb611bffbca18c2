"""Long use must leave memory, threads and descriptors flat. Each timer is a descriptor."""

import os
from dataclasses import dataclass
from pathlib import Path

from sandbox import Sandbox, require
from window import Window

ROUNDS = 1_000
STEPS = 1_000_000
STAGES = 10
# The allocator settles within this. A leak of 2 kB a round or 2 bytes a step does not.
MOST_GROWTH_KB = 1_536


@dataclass(frozen=True)
class Reading:
    kilobytes: int
    threads: int
    descriptors: int

    @staticmethod
    def of(window: Window) -> "Reading":
        descriptors = len(os.listdir(f"/proc/{window.process}/fd"))
        return Reading(window.measure("RssAnon"), window.measure("Threads"), descriptors)


def rounds(program: Path) -> None:
    with Sandbox(program) as sandbox, Window(sandbox, "-n 10k -f 3") as window:
        window.wait_for_full_screen()
        window.enter("1ms")
        readings = []
        for number in range(1, ROUNDS + 1):
            window.wait_for("Healthy 10,000")
            window.enter("infect random 20")
            window.wait_for(r"Step [1-9]")
            window.enter("reset")
            window.wait_for("Healthy 10,000")
            window.enter("back")
            window.wait_for("GroupSize")
            if number % (ROUNDS // STAGES) == 0:
                readings.append(Reading.of(window))
            window.enter("start")
        require_flat(readings)


def endless(program: Path) -> None:
    arguments = "-n 2500 -f 3 -t 1ms --seed 1 --paused --sick-for 5 --immune-for 3"
    # Checkpoints come by the clock. With so little room they fill it early on any machine.
    arguments += " --max-memory 8M"
    with Sandbox(program) as sandbox, Window(sandbox, arguments) as window:
        window.wait_for_full_screen()
        window.enter("infect random 100")
        readings = []
        for stage in range(1, STAGES + 1):
            window.enter(f"step {STEPS // STAGES}")
            window.wait_for(f"Step {stage * STEPS // STAGES:,}")
            readings.append(Reading.of(window))
        # In the first half, checkpoints fill up to their limit.
        require_flat(readings[STAGES // 2 :])

        peak = window.measure("VmHWM")
        window.enter("export steps.csv")
        window.wait_for("Wrote steps.csv")
        growth = window.measure("VmHWM") - peak
        rows = 0
        with (sandbox.folder / "steps.csv").open() as table:
            next(table)
            for rows, row in enumerate(table, 1):
                step, *counts, _ = map(int, row.split(","))
                require(step == rows - 1 and sum(counts) == 2_500, f"A row is wrong: {row}")
        print(f"The export has {rows:,} rows, and raised the peak by {growth:,} kB.")
        require(rows == STEPS + 1, "Rows are missing.")
        window.wait_for(f"Sick {counts[2]:,} ")
        require(growth < 4 * MOST_GROWTH_KB, "The export kept its rows in memory.")


def require_flat(readings: list[Reading]) -> None:
    print("kB:         ", *(f"{reading.kilobytes:6}" for reading in readings))
    print("threads:    ", *(f"{reading.threads:6}" for reading in readings))
    print("descriptors:", *(f"{reading.descriptors:6}" for reading in readings))
    first, last = readings[0], readings[-1]
    require(last.kilobytes - first.kilobytes < MOST_GROWTH_KB, "Memory grows.")
    # Dispatch keeps a pool of threads, which comes and goes with the load.
    require(last.threads <= first.threads + (os.cpu_count() or 1) + 2, "Threads pile up.")
    require(last.descriptors <= first.descriptors + 2, "Descriptors pile up.")
