"""Known results for fixed stays and for isolation, in continuous time."""

from math import exp

import numpy as np
from network import Numbers
from scipy.optimize import brentq


def final_size(r: float, first: float) -> float:
    """The share ever infected, where each case would infect `r` of a healthy group."""
    return float(brentq(lambda z: 1 - (1 - first) * exp(-r * z) - z, first, 1))


def chance_of_outbreak(r0: float) -> float:
    """With a fixed stay a case's offspring are Poisson."""
    return float(brentq(lambda p: 1 - exp(-r0 * p) - p, 1e-9, 1))


def time_at_large(stay: float, is_fixed: bool, isolate: float, unseen: float) -> float:
    """The mean time until a case recovers or is found, which it cannot be while `unseen`."""
    if is_fixed:
        return unseen + (1 - exp(-isolate * (stay - unseen))) / isolate
    left = exp(-unseen / stay)
    return stay * (1 - left) + left / (1 / stay + isolate)


def fixed_stays(
    r0: float, incubation: float, stay: float, first: float, steps: int
) -> dict[str, Numbers]:
    """The shares at each step, by the delay equation in 2,000 parts a step."""
    parts = 2_000
    onset = round(incubation * parts)
    length = round(stay * parts)
    caught = [0.0]
    healthy = 1 - first

    def sick(part: int) -> float:
        ill = caught[max(0, part - onset)] - caught[max(0, part - onset - length)]
        return ill + (first if part < length else 0)

    for part in range(steps * parts):
        # A first guess at the part's end, for the trapezium rule where there is no incubation.
        caught.append(caught[-1] + healthy * r0 / length * sick(part))
        ending = sick(part + 1) + (first if part + 1 == length else 0)
        healthy *= exp(-r0 / length * (sick(part) + ending) / 2)
        caught[-1] = 1 - first - healthy
    whole = range(0, len(caught), parts)
    return {
        "healthy": np.array([1 - first - caught[part] for part in whole]),
        "sick": np.array([sick(part) for part in whole]),
    }


def sick_with_vectors(
    each: float, bites: float, incubation: float, life: float, stay: float
) -> float:
    """Ross and Macdonald's steady share, where every bite passes it on and incubation is fixed."""
    r0 = each * bites**2 * exp(-incubation / life) * life * stay
    return (r0 - 1) / (r0 + bites * life)
