import threading
from functools import partial

import pytest

import zhaiyao

SCALE = 1


def scaled(text, scale):
    return scale * len(text)


def closure(scale):
    return lambda text: scale * len(text)


class Tokenizer:
    def __init__(self, state):
        self.state = state

    def count(self, text):
        return len(text)


def identity(function, role="length"):
    return zhaiyao.Summarizer(**{role: function}).identity()


@pytest.mark.parametrize("role", ["length", "embed", "method"])
def test_every_function_of_the_users_counts(role):
    assert identity(lambda text: 1, role) != identity(lambda text: 2, role)


@pytest.mark.parametrize("make", [closure, lambda n: partial(scaled, scale=n), lambda n: Tokenizer(n).count])
def test_a_function_counts_by_what_it_holds(make):
    assert identity(make(1)) == identity(make(1)) != identity(make(2))


def test_a_function_counts_by_the_globals_that_it_reads(monkeypatch):
    before = identity(lambda text: SCALE)
    monkeypatch.setitem(globals(), "SCALE", 2)
    assert identity(lambda text: SCALE) != before


def test_what_cannot_be_looked_into_equals_only_itself():
    first, second = (Tokenizer(threading.Lock()).count for _ in range(2))
    assert identity(first) == identity(first) != identity(second)
