"""The `news` part as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Singles
from zhaiyao.methods.auto.news.clause_features import CLAUSE_FEATURES, Main
from zhaiyao.methods.auto.news.cut_features import CUT_FEATURES, Cut
from zhaiyao.methods.auto.news.cuts import Costs
from zhaiyao.methods.auto.news.furniture import Output
from zhaiyao.methods.auto.news.piece_features import PIECE_FEATURES
from zhaiyao.methods.auto.news.weights import NewsWeights, read_table
from zhaiyao.methods.auto.news.wording import COLUMNS, SCALE, SLOTS
from zhaiyao.models.file import Learned, Part
from zhaiyao.models.network import Layers
from zhaiyao.training.news.articles import Article, as_bytes, groups_of
from zhaiyao.training.news.cuts import fit_cuts
from zhaiyao.training.news.furniture import fit_furniture
from zhaiyao.training.news.grammar import with_grammar, with_sentence_seams
from zhaiyao.training.news.main_news import Parsed, fit_main_news, main_targets, parse


class NewsPart(NamedTuple):
    table: Singles
    furniture: Layers
    main: Layers
    cuts: Layers
    costs: Costs

    @staticmethod
    def of(part: Part) -> "NewsPart":
        table = (read_table(part).T / SCALE).astype(np.float32, order="C")
        return NewsPart(
            table,
            part.layers("furniture", len(Output)),
            part.layers("main", len(Main)),
            part.layers("cuts", len(Cut)),
            part.constants(Costs),
        )

    def weights(self) -> NewsWeights:
        return NewsWeights(
            as_bytes(self.table),
            self.furniture.reading(PIECE_FEATURES),
            self.main.reading(CLAUSE_FEATURES),
            self.cuts.reading(CUT_FEATURES),
            self.costs,
        )

    def learned(self) -> Learned:
        wording = as_bytes(self.table).T.copy()
        return Learned(
            {"wording": wording},
            {"furniture": self.furniture, "main": self.main, "cuts": self.cuts},
            self.costs._asdict(),
        )


def empty_table() -> Singles:
    return np.zeros((COLUMNS, SLOTS), np.float32)


def adapt(
    start: NewsPart, with_furniture: Sequence[Article], with_main: Sequence[Article], seed: int
) -> NewsPart:
    """Adapt the part to articles whose furniture is labelled, and to those whose main news is. Either may be empty."""
    rng = np.random.default_rng(seed)
    table, furniture, main, _, _ = start
    if with_furniture:
        table, furniture = fit_furniture(with_furniture, table, furniture, rng)
    if with_main:
        table, main = fit_main_news(with_main, table, furniture.reading(PIECE_FEATURES), main, rng)
    return start._replace(table=table, furniture=furniture, main=main)


def from_scratch(
    with_furniture: Sequence[Article], with_main: Sequence[Article], costs: Costs, seed: int
) -> NewsPart:
    rng = np.random.default_rng(seed)
    headlines = [article.text[start:end] for article in with_furniture for start, end in article.headline]
    table = with_sentence_seams(empty_table(), (article.text for article in with_furniture), headlines, rng)
    table, furniture = fit_furniture(with_furniture, table, None, rng)
    network = furniture.reading(PIECE_FEATURES)
    stored = as_bytes(table)
    groups = [parse(group, stored, network) for group in groups_of(with_main)]
    table = with_grammar(table, groups, rng)
    table, main = fit_main_news(with_main, table, network, None, rng)
    cuts = fit_cuts(map(_edges_of_main_news, groups), as_bytes(table), main, rng)
    return NewsPart(table, furniture, main, cuts, costs)


def _edges_of_main_news(parsed: Parsed) -> tuple[Parsed, Floats, Floats]:
    """Without labels for cuts, a sentence can start and end where the main news does, and not inside it."""
    y, weights = main_targets(parsed)
    return parsed, y[:, [Main.STARTS, Main.ENDS]], weights * y[:, Main.IS_INSIDE]
