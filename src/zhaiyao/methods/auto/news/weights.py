"""The `news` part of a model file."""

from typing import NamedTuple

import numpy as np

from zhaiyao.methods.auto.news.clause_features import CLAUSE_FEATURES, Main
from zhaiyao.methods.auto.news.context import CONTEXT_FEATURES, Context
from zhaiyao.methods.auto.news.cut_features import CUT_FEATURES, Cut
from zhaiyao.methods.auto.news.cuts import Costs
from zhaiyao.methods.auto.news.furniture import Output
from zhaiyao.methods.auto.news.labelling import PieceNetworks
from zhaiyao.methods.auto.news.piece_features import PIECE_FEATURES
from zhaiyao.methods.auto.news.seams import Seam
from zhaiyao.methods.auto.news.wording import COLUMNS, SLOTS, WordingWeights
from zhaiyao.models.file import Model, Part, find_part
from zhaiyao.models.network import Network

# One part serves Chinese and English, which are often mixed. It is filed under this language.
LANGUAGE = "zh"


class NewsWeights(NamedTuple):
    table: WordingWeights
    pieces: PieceNetworks
    context: Network
    main: Network
    cuts: Network
    costs: Costs


def read_news_weights(model: Model | None) -> NewsWeights:
    part = find_part(model, "news", LANGUAGE)
    return NewsWeights(
        read_table(part),
        PieceNetworks(
            part.network("furniture", PIECE_FEATURES, len(Output)),
            part.network("seams", PIECE_FEATURES, len(Seam)),
        ),
        part.network("context", CONTEXT_FEATURES, len(Context)),
        part.network("main", CLAUSE_FEATURES, len(Main)),
        part.network("cuts", CUT_FEATURES, len(Cut)),
        part.constants(Costs),
    )


def read_table(part: Part) -> WordingWeights:
    return part.array("wording", np.int8, (SLOTS, COLUMNS))
