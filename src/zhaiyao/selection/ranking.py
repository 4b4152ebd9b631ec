"""What a method's scoring hands to selection."""

from dataclasses import dataclass
from typing import NamedTuple

from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.summary import Reasons

DECIMALS = 10  # scores are rounded, so that equal sentences tie in spite of floating-point error


@dataclass
class Ranking:
    """A method whose selector needs more than scores returns a subclass."""

    scores: Floats  # for each sentence
    rounds: Ints | None = None  # for each document, if the method iterates
    reasons: Reasons | None = None


class Answers(NamedTuple):
    """What queries make of a batch. The scores of a document that is not answered mean nothing."""

    answered: Flags  # for each document
    scores: Floats
    excerpts: Excerpts
