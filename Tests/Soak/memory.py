"""`--max-memory`, with the system's own cap close behind it."""

import re
import time
from pathlib import Path

from sandbox import MEGABYTE, STATES, Sandbox, require
from window import CONTROL_C, Window

BILLION = 1_000_000_000
# `ulimit -d` also counts threads' stacks and tables that were never touched.
HEADROOM = 96
REFUSAL = "raise --max-memory"
SEEDED = "set travel 5%; infect center"
# The limit in MiB, what comes first, and the command that must not get through.
CASES = (
    (64, "infect center; step 50", "infect random 30%"),
    (128, "infect center; step 50", "vaccinate random 30%"),
    (192, "infect random 30%", "set sick-for 5000"),
    (64, SEEDED + "; finish", "step"),
    (64, SEEDED + "; finish", "resume; wait"),
    (128, "set incubation 2; set sick-for 9; set fatality 5%;" + SEEDED + "; finish", "step"),
    (256, "set sick-for 3; set immune-for 2;" + SEEDED + "; finish", "step"),
)


def caps(program: Path) -> None:
    for limit, opening, command in CASES:
        with Sandbox(program, (limit + HEADROOM) * MEGABYTE) as sandbox:
            outcome = sandbox.run(
                f"-n {BILLION} -f 3 -t 1ms --seed 1 --paused --threads 2 --max-memory {limit}M",
                f"{opening}\nstatus\n{command}\nstatus\nsave run.txt\nreset\ninfect 1,1\nstatus\n",
            )
            print(f"{limit:4} MiB: peak {outcome.peak:3.0f} MiB, '{command}' after '{opening}'")
            require(outcome.status == 1, f"Status {outcome.status}: {outcome.errors[:500]}")
            refusals = outcome.errors.count(REFUSAL)
            require(refusals == 1 + ("finish" in opening), f"Not refused: {outcome.errors}")
            before, after, afresh = outcome.reports
            require(before == after, f"{before} became {after}.")
            require(sum(int(after[state]) for state in STATES) == BILLION, "People are missing.")
            require(afresh["sick"] == "1", "The memory was not given back.")
            require(outcome.peak < limit, "The peak is over the limit.")
            replay = sandbox.run(f"run run.txt --threads 2 --max-memory {limit}M")
            ends = [{key: report.get(key) for key in after} for report in replay.reports]
            require(ends == [after], f"The saved run differs: {replay}")


def billion(program: Path) -> None:
    """A huge edit shows progress, and Ctrl-C leaves no trace of it."""
    arguments = f"-n {BILLION} -f 3 -t 1s --seed 1 --paused"
    with Sandbox(program) as sandbox, Window(sandbox, arguments) as window:
        window.wait_for_full_screen()
        window.enter("infect random 30%")
        window.wait_for(r"[1-9]\d*% Infecting")
        start = time.monotonic()
        window.send(CONTROL_C)
        window.enter("status")
        window.wait_for(f"healthy={BILLION} exposed=0")
        print(f"Ctrl-C gave the prompt back in {time.monotonic() - start:.2f} s.")

        start = time.monotonic()
        shares: set[str] = set()

        def is_done() -> bool:
            shares.update(re.findall(r"(\d+)% Infecting", window.screen.text()))
            return "Sick 300,000,000" in window.screen.text()

        window.enter("infect random 30%")
        window.wait("it has infected them", is_done)
        print(
            f"Left alone it took {time.monotonic() - start:.1f} s, showed {len(shares)} "
            f"percentages and peaked at {window.measure('VmHWM') // 1024} MiB."
        )
        require(len(shares) > 1, "The progress stood still.")
