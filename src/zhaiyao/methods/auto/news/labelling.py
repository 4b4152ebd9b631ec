"""Cut a batch into pieces, and label each: the article's own, furniture, a headline or a heading."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Bytes, Flags, Ints, Singles, helper, kernel
from zhaiyao.methods.auto.news.furniture import Output, label_pieces
from zhaiyao.methods.auto.news.piece_features import describe_pieces
from zhaiyao.methods.auto.news.pieces import Pieces, find_pieces
from zhaiyao.methods.auto.news.seams import Seam, open_places, trim_headings
from zhaiyao.methods.auto.news.wording import HashedText, WordingWeights, piece_wording
from zhaiyao.models.network import Network, predict, predict_where


class PieceNetworks(NamedTuple):
    furniture: Network
    seams: Network


class Labelled(NamedTuple):
    text: HashedText
    is_prose: Flags  # for each sentence: it is in a paragraph or an item of a document that is read
    pieces: Pieces
    is_open: Flags  # for each piece: there can be a seam before it
    wording: Singles
    chances: Singles  # the furniture network's
    seams: Singles  # the seam network's
    labels: Bytes


@kernel
def label(
    text: HashedText, roles: Ints, is_read: Flags, table: WordingWeights, networks: PieceNetworks
) -> Labelled:
    """`is_read` is for each document. One that is not read has no furniture."""
    is_prose = _read_prose(text.sentences.bounds, roles, is_read)
    pieces = find_pieces(text, table)
    wording = piece_wording(table, text, pieces.firsts)
    x = describe_pieces(text, pieces, wording)
    chances = predict(networks.furniture, x)
    is_open = open_places(text, pieces)
    seams = predict_where(networks.seams, x, is_open)
    for p in range(len(is_open)):  # both networks have a view of where the label changes
        if is_open[p] and not pieces.marks[p]:
            chances[Output.CHANGE, p] = np.sqrt(chances[Output.CHANGE, p] * seams[Seam.IS_THERE, p])
    labels = label_pieces(text, roles, is_read, pieces, chances)
    trim_headings(text, pieces, seams, is_prose, labels)
    return Labelled(text, is_prose, pieces, is_open, wording, chances, seams, labels)


@helper
def _read_prose(sentence_bounds: Ints, roles: Ints, is_read: Flags) -> Flags:
    is_prose = np.empty(len(roles), np.bool_)
    for d in range(len(is_read)):
        for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
            is_prose[s] = is_read[d] and roles[s] <= Role.ITEM
    return is_prose
