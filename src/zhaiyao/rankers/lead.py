"""The first sentences: the baseline that is hard to beat on news."""

from zhaiyao.matrix.documents import Documents
from zhaiyao.options import Options
from zhaiyao.rankers import Ranking


def rank(documents: Documents, options: Options) -> Ranking:
    return Ranking(1 / (documents.positions + 1))
