"""SIR on a stored random network, timed with its building. Give people, links, chance, steps."""

import sys
import time

import numpy as np
from numba import njit


@njit(inline="always")
def draw(position):
    """SplitMix64's 53 top bits, as a number from 0 to 1."""
    z = np.uint64(position) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(z >> np.uint64(11)) / 9007199254740992.0


@njit
def run(size, mean, chance, steps):
    count = int(size * mean) & ~1
    owner = np.empty(count, np.int32)
    edge = np.zeros(size + 1, np.int32)
    for i in range(count):
        owner[i] = int(size * draw(i + 1))
    for i in range(count):
        edge[owner[i]] += 1
    for p in range(size):
        edge[p + 1] += edge[p]
    # Filling from the back leaves each person's first position in `edge`.
    partner = np.empty(count, np.int32)
    for i in range(count):
        edge[owner[i]] -= 1
        partner[edge[owner[i]]] = owner[i ^ 1]

    caught = np.zeros(size, np.bool_)
    queue = np.empty(size, np.int32)
    for p in range(100):
        caught[p] = True
        queue[p] = p
    starts = np.zeros(steps, np.int64)
    step, tail, position = 0, 100, count
    while starts[step % steps] < tail:
        end = tail
        for p in queue[starts[step % steps] : end]:
            for k in range(edge[p], edge[p + 1]):
                position += 1
                if draw(position) < chance and not caught[partner[k]]:
                    caught[partner[k]] = True
                    queue[tail] = partner[k]
                    tail += 1
        starts[step % steps] = end
        step += 1
    return tail


if __name__ == "__main__":
    rule = float(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4])
    run(1000, *rule)
    start = time.perf_counter()
    cases = run(int(sys.argv[1]), *rule)
    print(f"cases={cases} seconds={time.perf_counter() - start:.4f}")
