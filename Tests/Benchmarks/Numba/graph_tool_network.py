"""As numba_network.py, in graph-tool, where an illness ends with a chance in each step."""

import sys
import time

import graph_tool as gt
import numpy as np
from graph_tool.dynamics import SIRState

if __name__ == "__main__":
    size, mean, chance, steps = (
        int(sys.argv[1]),
        float(sys.argv[2]),
        float(sys.argv[3]),
        int(sys.argv[4]),
    )
    gt.openmp_set_num_threads(1)
    start = time.perf_counter()
    graph = gt.Graph(size, directed=False)
    graph.add_edge_list(np.random.default_rng(1).integers(size, size=(int(size * mean / 2), 2)))
    first = graph.new_vertex_property("int")
    first.a[:100] = 1
    state = SIRState(graph, beta=chance, gamma=1 / steps, s=first)
    while (state.get_state().a == 1).any():
        state.iterate_sync()
    print(f"cases={(state.get_state().a == 2).sum()} seconds={time.perf_counter() - start:.4f}")
