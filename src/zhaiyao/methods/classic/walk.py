"""The damped random walk that the graph methods share."""

from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from zhaiyao.jit import Floats, Ints, helper, inline, kernel
from zhaiyao.methods.classic.graph import Graph, multiply
from zhaiyao.methods.method import Method
from zhaiyao.options import Share
from zhaiyao.selection.ranking import Ranking

Rounds = Annotated[int, Meta(ge=1, le=1000)]


class Walk(NamedTuple):
    graph: Graph
    damping: float
    self_loop: float  # the weight of each sentence's edge to itself
    degrees: Floats
    shares: Floats  # work space


class PageRankMethod(Method, frozen=True):
    damping: Share = 0.85
    epsilon: Share = 1e-8
    max_rounds: Rounds = 30

    def pagerank(self, graph: Graph, self_loop: float = 0.0) -> Ranking:
        """From all ones, `vote` until ‖x − x_previous‖² < ε."""
        return Ranking(*_pagerank(graph, self.damping, self_loop, self.epsilon, self.max_rounds))


@kernel
def _pagerank(
    graph: Graph, damping: float, self_loop: float, epsilon: float, max_rounds: int
) -> tuple[Floats, Ints]:
    walk = start_walk(graph, damping, self_loop)
    x = np.ones(len(walk.degrees))
    following = np.empty(len(x))
    rounds = np.zeros(len(graph.sentence_bounds) - 1, np.int64)
    for d in range(len(rounds)):
        first = graph.sentence_bounds[d]
        end = graph.sentence_bounds[d + 1]
        change = np.inf
        while change >= epsilon and rounds[d] < max_rounds:
            vote(walk, first, end, x, following)
            change = advance(first, end, x, following)
            rounds[d] += 1
    return x, rounds


@helper
def start_walk(graph: Graph, damping: float, self_loop: float) -> Walk:
    ones = np.ones(len(graph.rows) - 1)
    degrees = np.empty(len(ones))
    for d in range(len(graph.sentence_bounds) - 1):
        multiply(graph, graph.sentence_bounds[d], graph.sentence_bounds[d + 1], ones, degrees)
    return Walk(graph, damping, self_loop, degrees, ones)


@inline
def vote(walk: Walk, first: int, end: int, x: Floats, out: Floats) -> None:
    """out_i = (1 − d) + d Σ_j x_j w_ji / Σ_k w_jk. A sentence with no edges passes nothing on."""
    graph, damping, self_loop, degrees, shares = walk
    for j in range(first, end):
        shares[j] = x[j] / (degrees[j] + self_loop) if degrees[j] + self_loop > 0 else 0.0
    multiply(graph, first, end, shares, out)
    for i in range(first, end):
        out[i] = 1 - damping + damping * (out[i] + self_loop * shares[i])


@inline
def advance(first: int, end: int, x: Floats, following: Floats) -> float:
    """Move x on, and return ‖x − x_previous‖²."""
    change = 0.0
    for i in range(first, end):
        step = following[i] - x[i]
        change += step * step
        x[i] = following[i]
    return change
