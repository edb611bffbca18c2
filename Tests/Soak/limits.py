"""Each documented limit at its edge, where it must work, and just beyond, where it must refuse."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sandbox import MEGABYTE, Outcome, Sandbox, require
from window import Window, pasted

MEMORY_CAP = 2048 * MEGABYTE
SMALL = "-n 100 -f 3 -t 1ms --seed 1 --paused"
EARTH = "-n 10B -f 3 -t 1ms --seed 1 --paused"
Attempt = Callable[[Sandbox, int], Outcome]


@dataclass(frozen=True)
class Limit:
    name: str
    edge: int
    attempt: Attempt
    # 1 for a greatest value, and -1 for a least.
    direction: int = 1


def flags(form: str, script: str = "infect center\nstep 3\n") -> Attempt:
    return lambda sandbox, value: sandbox.run(f"{SMALL} {form.format(value)}", script)


def command(form: str, group: str = SMALL) -> Attempt:
    return lambda sandbox, value: sandbox.run(group, form.format(value) + "\n")


def typed(make: Callable[[int], str]) -> Attempt:
    return lambda sandbox, value: sandbox.run(SMALL, make(value) + "\n")


def scenario(make: Callable[[int], str]) -> Attempt:
    def attempt(sandbox: Sandbox, value: int) -> Outcome:
        (sandbox.folder / "s.txt").write_text(make(value))
        return sandbox.run("run s.txt")

    return attempt


def sweep(form: str) -> Attempt:
    def attempt(sandbox: Sandbox, value: int) -> Outcome:
        (sandbox.folder / "s.txt").write_text("group-size 1\nseed 1\ninfect 1,1\nstep ${n=1}\n")
        return sandbox.run("sweep s.txt --out r.csv " + form.format(value))

    return attempt


def limits() -> Iterator[Limit]:
    for name, form, least, most in (
        ("GroupSize", "-n {}", 1, 10**10),
        ("InfectionFactor", "-f {} --travel 50%", 1, 1_000),
        ("T in ms", "-t {}ms", 1, 3_600_000),
        ("seed", "--seed {}", 0, 2**64 - 1),
        ("threads", "-n 1M --threads {}", 1, 1_024),
        ("max-memory", "--max-memory {}", 1 << 20, 1 << 50),
        ("incubation", "--incubation {}", 0, 10_000),
        ("sick-for", "--sick-for {}", 1, 10_000),
        ("immune-for", "--sick-for 1 --immune-for {}", 0, 10_000),
        ("chance in %", "--chance {}%", 0, 100),
    ):
        yield Limit(name, least, flags(form), direction=-1)
        yield Limit(name, most, flags(form))
    for name in ("step", "finish", "rewind"):
        yield Limit(name, 10**9, command(f"infect center; step 2; {name} {{}}"))
    yield Limit("wait in hours", 1_000, command("infect center; resume; wait {}h"))
    yield Limit("row", 100_000, command("infect {},100000", EARTH))
    for shape in ("circle 50000,50000 {}", "ring 1,{0} 999999990", "line 1,1 {0},{0}"):
        yield Limit(shape.split()[0], 10**9, command("infect " + shape, EARTH))
    yield Limit("areas", 10_000, typed(lambda count: "infect" + " 1,1" * count))
    yield Limit("piped line", 65_536, typed("status".ljust))
    yield Limit("message", 2_000, typed(lambda length: "say " + "x" * length))
    yield Limit("people in a .txt", 10**8, flags("-n {}", "infect center\nexport grid.txt\n"))
    yield Limit("scenario line", 512 << 10, scenario("status".ljust))
    yield Limit("scenario commands", 500_000, scenario(lambda count: "cure 1,1\n" * count))
    yield Limit("scenario bytes", 16 << 20, scenario(lambda size: "status".ljust(size, "\n")))
    yield Limit("scenario format", 4, scenario("format {}\nstatus\n".format))
    yield Limit("sweep runs", 10**6, sweep("--runs {} --shard 1/100"))
    yield Limit("sweep values", 10_000, sweep("--runs 1 --vary n=1..{}/1"))
    yield Limit("sweep rows / 1M", 10, sweep("--runs 1M --vary n=1..{}/1 --shard 1/1000"))


def trial(program: Path) -> None:
    faults = []
    for limit in limits():
        for value in (limit.edge, limit.edge + limit.direction):
            with Sandbox(program, MEMORY_CAP) as sandbox:
                outcome = limit.attempt(sandbox, value)
            errors = [line for line in outcome.errors.splitlines() if line.startswith("error: ")]
            verdict = "refused" if errors else "works"
            print(f"{limit.name:18} {value:26,} {verdict:7}", end=" ")
            print(f"{outcome.seconds:6.2f} s {outcome.peak:5.0f} MiB", flush=True)
            statuses = (0, 1, 64) if errors else (0,)
            if len(errors) != (value != limit.edge) or outcome.status not in statuses:
                faults.append(f"{limit.name} {value}: {outcome.status} {outcome.errors[:300]}")
    require(not faults, "\n".join(faults))
    try_screen_limits(program)


def try_screen_limits(program: Path) -> None:
    with Sandbox(program, MEMORY_CAP) as sandbox, Window(sandbox, SMALL) as window:
        window.wait_for_full_screen()
        window.send(pasted("infect row 1".ljust(4_096)) + b"\r")
        window.wait_for(r"Sick 10\b")
        window.send(pasted("infect row 2".ljust(4_097)))
        window.wait_for("holds 4,096 bytes")
        window.enter("infect row 3".ljust(MEGABYTE - 1, "\n"))
        window.wait_for(r"Sick 20\b")
        window.enter("infect row 4".ljust(MEGABYTE, "\n"))
        window.wait_for("That paste is over")
        for columns, rows, text in (
            (39, 12, "at least"),
            (40, 12, "Sick 20"),
            (40, 11, "at least"),
            (2_000, 1_000, "Sick 20"),
            (1, 1, ""),
            (65_535, 65_535, "Sick 20"),
        ):
            window.resize(columns, rows)
            require(text in window.look(), f"At {columns} × {rows} it does not show '{text}'.")
        print(f"The prompt, pastes and windows hold, in {window.measure('VmHWM') // 1024} MiB.")
