"""The damped random walk that the graph methods share."""

import numpy as np

from zhaiyao.analysis.similarity import Graph, multiply
from zhaiyao.jit import Floats, Ints, inline, kernel
from zhaiyao.methods import Ranking
from zhaiyao.options import Options


def pagerank(graph: Graph, options: Options, loop: float = 0.0) -> Ranking:
    """From all ones, `vote` until ‖x − x_previous‖² < ε. `loop` is each sentence's edge to itself."""
    x, rounds = np.ones(len(graph.rows) - 1), np.zeros(len(graph.documents) - 1, np.int64)
    epsilon = 1e-8 if options.epsilon is None else options.epsilon
    work = np.empty_like(x), np.empty_like(x), np.empty_like(x)
    _pagerank(graph, loop, options.damping, epsilon, options.max_rounds or 30, x, rounds, work)
    return Ranking(x, rounds)


@kernel
def _pagerank(
    graph: Graph,
    loop: float,
    damping: float,
    epsilon: float,
    max_rounds: int,
    x: Floats,
    rounds: Ints,
    work: tuple[Floats, Floats, Floats],
) -> None:
    degrees, shares, following = work
    for d in range(len(rounds)):
        first, end = graph.documents[d], graph.documents[d + 1]
        multiply(graph, first, end, x, degrees)
        change = np.inf
        while change >= epsilon and rounds[d] < max_rounds:
            vote(graph, first, end, loop, damping, degrees, x, shares, following)
            change = advance(first, end, x, following)
            rounds[d] += 1


@inline
def vote(
    graph: Graph,
    first: int,
    end: int,
    loop: float,
    damping: float,
    degrees: Floats,
    x: Floats,
    shares: Floats,
    out: Floats,
) -> None:
    """out_i = (1 − d) + d Σ_j x_j w_ji / Σ_k w_jk. A sentence with no edges passes nothing on."""
    for j in range(first, end):
        shares[j] = x[j] / (degrees[j] + loop) if degrees[j] + loop > 0 else 0.0
    multiply(graph, first, end, shares, out)
    for i in range(first, end):
        out[i] = 1 - damping + damping * (out[i] + loop * shares[i])


@inline
def advance(first: int, end: int, x: Floats, following: Floats) -> float:
    """Move x on, and return ‖x − x_previous‖²."""
    change = 0.0
    for i in range(first, end):
        step = following[i] - x[i]
        change, x[i] = change + step * step, following[i]
    return change
