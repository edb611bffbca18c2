#!/usr/bin/env python3
"""A tuned one-thread Numba version of the counts engine's step, for one rule.

Usage: numba_counts.py SIZE FACTOR CHANCE SICK_FOR RUNS
Everyone mixes and makes exactly FACTOR contacts. Each run starts from 100 cases and goes to
the end. Prints the seconds for one run. Compiling is left out of the time.
"""

import math
import sys
import time

import numba
import numpy as np
from numba_what_if import uniform


@numba.njit
def binomial(state: np.uint64, trials: int, chance: float) -> tuple[np.uint64, int]:
    """By inversion for a small mean, and else by Hormann's BTRS."""
    p = min(chance, 1 - chance)
    count = 0
    if trials * p < 10:
        state, rest = uniform(state)
        mass = math.exp(trials * math.log1p(-p))
        while rest > mass and count < min(trials, 120):
            rest -= mass
            count += 1
            mass *= p / (1 - p) * (trials - count + 1) / count
    else:
        spread = math.sqrt(trials * p * (1 - p))
        b = 1.15 + 2.53 * spread
        a = -0.0873 + 0.0248 * b + 0.01 * p
        while True:
            state, u = uniform(state)
            state, v = uniform(state)
            edge = 0.5 - abs(u - 0.5)
            count = math.floor((2 * a / edge + b) * (u - 0.5) + trials * p + 0.5)
            if count < 0 or count > trials:
                continue
            if edge >= 0.07 and v * b <= 0.92 * b - 4.2:
                break
            mode = int((trials + 1) * p)
            height = math.log(v * (2.83 + 5.1 / b) * spread / (a / (edge * edge) + b))
            top = math.lgamma(mode + 1) + math.lgamma(trials - mode + 1)
            here = math.lgamma(count + 1) + math.lgamma(trials - count + 1)
            if height <= top - here + (count - mode) * math.log(p / (1 - p)):
                break
    return state, trials - count if chance > 0.5 else count


@numba.njit
def occupancy(state: np.uint64, hits: int, people: int) -> tuple[np.uint64, int]:
    """The different people whom some hits reach."""
    if hits <= 64 or people < 3:
        reached = 0
        for _ in range(hits):
            state, draw = uniform(state)
            reached += draw * people >= reached
        return state, reached
    share = -math.expm1(hits * math.log1p(-1 / people))
    together = math.expm1(hits * math.log1p(-1 / (people - 1.0) ** 2))
    variance = people * (1 - share) * (share + (people - 1) * (1 - share) * together)
    most = min(hits, people)
    short = most - people * share
    if short <= 0:
        return state, most
    trials = min(most - 1, math.ceil(short / max(1e-12, 1 - variance / short)))
    state, fewer = binomial(state, trials, short / trials)
    return state, most - fewer


@numba.njit
def outbreaks(size: int, factor: int, chance: float, sick_for: int, runs: int) -> tuple[int, int]:
    state = np.uint64(0x9E3779B97F4A7C15)
    ending = np.empty(sick_for, np.int64)
    cases = steps = 0
    for _ in range(runs):
        ending[:] = 0
        ending[0] = sick = 100
        healthy = size - sick
        slot = 0
        while sick > 0:
            state, hits = binomial(state, sick * factor, chance * healthy / size)
            state, caught = occupancy(state, hits, healthy)
            slot = 0 if slot + 1 == sick_for else slot + 1
            sick += caught - ending[slot]
            ending[slot] = caught
            healthy -= caught
            steps += 1
        cases += size - healthy
    return cases // runs, steps // runs


def main() -> None:
    rule = int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4])
    runs = int(sys.argv[5])
    outbreaks(*rule, 1)
    start = time.perf_counter()
    cases, steps = outbreaks(*rule, runs)
    print(f"cases={cases} steps={steps} seconds={(time.perf_counter() - start) / runs:.9f}")


if __name__ == "__main__":
    main()
