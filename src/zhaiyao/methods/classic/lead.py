"""The first sentences: the baseline that is hard to beat on news."""

from zhaiyao.methods import Ranking
from zhaiyao.options import Options
from zhaiyao.task import Documents


def rank(documents: Documents, options: Options) -> Ranking:
    return Ranking(1 / (documents.positions + 1))
