#!/usr/bin/env python3
"""SEIR solutions by SciPy's solve_ivp, as accurate as some given curves.

Usage: scipy_seir.py CURVES SOLUTIONS
Each line of CURVES is an R0, and then the sick at each step among a million people. Of the methods
and tolerances that come as near the truth, it times the quickest, for R0 from 1.5 to 6.5.
"""

import sys
import time

import numpy as np
from scipy.integrate import solve_ivp

STEPS = np.arange(201)


def slopes(_: float, shares: np.ndarray, rate: float) -> tuple[float, float, float]:
    healthy, exposed, sick = shares
    caught = rate * healthy * sick
    return -caught, caught - exposed / 3, exposed / 3 - sick / 5


def solve(r0: float, method: str, tolerance: float) -> np.ndarray:
    """The share who are sick at each step."""
    start = [1 - 1e-5, 0, 1e-5]
    options = {"method": method, "rtol": tolerance, "atol": tolerance * 1e-5, "t_eval": STEPS}
    return solve_ivp(slopes, (0, 200), start, args=(r0 / 5,), **options).y[2]


def seconds(count: int, method: str, tolerance: float) -> float:
    start = time.process_time()
    for r0 in np.linspace(1.5, 6.5, count):
        solve(r0, method, tolerance)
    return time.process_time() - start


def main() -> None:
    with open(sys.argv[1]) as file:
        given = {row[0]: row[1:] / 1e6 for row in (np.array(line.split(), float) for line in file)}
    truth = {r0: solve(r0, "DOP853", 1e-11) for r0 in given}
    allowed = max(abs(sick - truth[r0][: len(sick)]).max() for r0, sick in given.items())

    def loosest(method: str) -> float:
        tolerance = 1e-2
        while max(abs(solve(r0, method, tolerance) - truth[r0]).max() for r0 in given) > allowed:
            tolerance /= 2
        return tolerance

    choices = [(method, loosest(method)) for method in ("RK45", "DOP853", "LSODA")]
    method, tolerance = min(choices, key=lambda choice: seconds(50, *choice))
    taken = seconds(int(sys.argv[2]), method, tolerance)
    print(f"error={allowed:.2g} method={method} rtol={tolerance:.2g} seconds={taken:.4f}")


if __name__ == "__main__":
    main()
