"""Compares continuous time with SciPy, NumPy, exact runs and known results."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import exact
import numpy as np
from models import PREAMBLE, Model, random_model
from network import Network, Numbers
from program import Program
from scipy.stats import ks_2samp

STEPS = 50
MILLION = 10**6
BILLION = 10**9
# Each engine with a group, and the share of it by which a count may be off. Among a billion there
# is no luck to speak of, so what is left is the error of the ticks.
ENGINES = [
    ("equations", MILLION, 0.001),
    ("counts", BILLION, 0.005),
    ("counts", MILLION, 0.02),
    ("people", MILLION, 0.02),
]


# Timers run by eighths of a step, however short the ticks are.
TIMED_ENGINES = [(engine, size, max(limit, 0.002)) for engine, size, limit in ENGINES]


class Difference(NamedTuple):
    subject: str
    size: float
    limit: float
    scenario: str


def model_with_an_outbreak(seed: int) -> Model:
    dice = Random(seed)
    model = random_model(dice)
    wanted = dice.uniform(1.5, 5)
    model.chance = 0.002
    while model.chance < 0.5 and Network(model, MILLION).r0() < wanted:
        model.chance = round(model.chance * 1.2, 5)
    return model


def furthest(found: dict[str, Numbers], expected: dict[str, Numbers]) -> float:
    return max(float(np.abs(own - expected[key][: len(own)]).max()) for key, own in found.items())


def r0(program: Program, count: int) -> Iterator[Difference]:
    for seed in range(5 * count):
        model = model_with_an_outbreak(seed)
        scenario = model.scenario(MILLION, 1)
        error = abs(program.r0(scenario) - Network(model, MILLION).r0())
        yield Difference("R0, printed to three decimals", error, 0.0006, scenario)


def curves(program: Program, count: int) -> Iterator[Difference]:
    for seed in range(count):
        model = model_with_an_outbreak(seed)
        for engine, size, limit in ENGINES:
            if engine == "people" and seed % 4:
                continue
            # With few first cases, luck decides when the second subgroup's outbreak comes.
            first = size // (50 if engine != "equations" and size == MILLION else 1_000)
            expected = Network(model, size).solve(first, STEPS)
            scenario = model.scenario(size, first)
            error = (
                furthest(program.curves(scenario, engine, STEPS, list(expected)), expected) / size
            )
            yield Difference(f"random stays, {engine} of {size:,}", error, limit, scenario)


def small_groups(program: Program, count: int) -> Iterator[Difference]:
    """Each limit is passed by luck once in 10,000 times."""
    size = 60
    exact_runs = 20_000
    # A model with a high chance needs many ticks, and so thousands of its runs take minutes.
    quick = (model for model in map(model_with_an_outbreak, range(count)) if model.chance < 0.2)
    for seed, model in enumerate(islice(quick, count // 8)):
        expected = Network(model, size).gillespie(exact_runs, STEPS, seed)
        scenario = model.scenario(size, 1) + f"finish {STEPS}\n"
        for engine, runs in [("counts", 4_000), ("people", 1_000)]:
            found = program.sweep(scenario, engine, runs)
            spread = (1 / runs + 1 / exact_runs) ** 0.5
            chances = [np.mean(own["total_cases"] > size / 5) for own in (found, expected)]
            error = float(abs(chances[0] - chances[1]))
            yield Difference(f"chance of an outbreak, {engine}", error, 1.95 * spread, scenario)
            for key, values in found.items():
                gap = ks_2samp(values, expected[key], method="asymp").statistic
                yield Difference(f"distribution of {key}, {engine}", gap, 2.23 * spread, scenario)


def fixed_stays(program: Program, _: int) -> Iterator[Difference]:
    for r0, incubation, stay in [(2, 0, 5), (3, 2.3, 3.7), (1.5, 0.4, 1.1), (12, 1, 4.5)]:
        expected = exact.fixed_stays(r0, incubation, stay, 0.005, STEPS)
        lines = PREAMBLE + f"set incubation {incubation}; set sick-for {stay}; set r0 {r0}\n"
        for engine, size, limit in TIMED_ENGINES:
            scenario = f"group-size {size}\n{lines}infect random 0.5%\n"
            for key, counts in program.curves(scenario, engine, STEPS, list(expected)).items():
                error = furthest({key: counts / size}, expected)
                yield Difference(
                    f"fixed stays, {key}, {engine} of {size:,}", error, limit, scenario
                )
        scenario = f"group-size 4000\n{lines}infect random 1; finish until total_cases > 40\n"
        for engine, runs in [("counts", 6_000), ("people", 1_000)]:
            chance = np.mean(program.sweep(scenario, engine, runs)["total_cases"] > 40)
            error = float(abs(chance - exact.chance_of_outbreak(r0)))
            yield Difference(
                f"fixed stays, chance of an outbreak, {engine}", error, 1.95 / runs**0.5, scenario
            )
    for engine, size, limit in TIMED_ENGINES:
        scenario = (
            f"group-size {size}\n{PREAMBLE}set chance 0%; set sick-for 2; set immune-for 0\n"
            "vector flies: 3 each, bites 0.8, incubation 1.3, lifespan 2\n"
            "infect random 30%; step 60\n"
        )
        sick = 2 * float(program.statuses(scenario, engine)[-1]["new_cases"]) / size
        error = abs(sick - exact.sick_with_vectors(3, 0.8, 1.3, 2, 2))
        yield Difference(f"fixed stays, vectors, {engine} of {size:,}", error, limit, scenario)


def isolation(program: Program, _: int) -> Iterator[Difference]:
    for durations, rate, unseen, chance in [
        ("fixed", 0.3, 0, 8),
        ("fixed", 0.5, 2, 6),
        ("random", 1, 0, 25),
        ("random", 0.4, 1, 10),
    ]:
        r = chance / 10 * exact.time_at_large(5, durations == "fixed", rate, unseen)
        for engine, size, limit in TIMED_ENGINES:
            scenario = (
                f"group-size {size}\n{PREAMBLE}set sick-for 5; set durations {durations}\n"
                f"set chance {chance}%; set isolate {100 * rate}%; set symptoms-after {unseen}\n"
                "infect random 0.5%; finish\n"
            )
            cases = float(program.statuses(scenario, engine)[-1]["total_cases"]) / size
            error = abs(cases - exact.final_size(r, 0.005))
            yield Difference(f"isolation, {engine} of {size:,}", error, limit, scenario)


def main() -> int:
    checks: dict[str, Callable[[Program, int], Iterator[Difference]]] = {
        check.__name__: check for check in (r0, curves, small_groups, fixed_stays, isolation)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--only", choices=checks, action="append")
    parser.add_argument("--models", type=int, default=40)
    options = parser.parse_args()
    worst: dict[str, Difference] = {}
    counts: dict[str, int] = {}
    with tempfile.TemporaryDirectory() as folder:
        program = Program(options.program, Path(folder))
        for name in options.only or checks:
            for own in checks[name](program, options.models):
                worst[own.subject] = max(own, worst.get(own.subject, own))
                counts[own.subject] = counts.get(own.subject, 0) + 1
                if own.size > own.limit:
                    print(f"Off by {own.size:.3%}: {own.subject}\n{own.scenario}", file=sys.stderr)
    for subject, own in worst.items():
        print(f"{subject:46} {counts[subject]:3} models: {own.size:.5f} of {own.limit:.5f} allowed")
    return int(any(own.size > own.limit for own in worst.values()))


sys.exit(main())
