"""The `news` part as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Singles
from zhaiyao.methods.auto.news.clause_features import CLAUSE_FEATURES, Main
from zhaiyao.methods.auto.news.context import CONTEXT_FEATURES, Context
from zhaiyao.methods.auto.news.cut_features import CUT_FEATURES, Cut
from zhaiyao.methods.auto.news.cuts import Costs
from zhaiyao.methods.auto.news.furniture import Output
from zhaiyao.methods.auto.news.seams import Seam
from zhaiyao.methods.auto.news.weights import NewsWeights, read_table
from zhaiyao.methods.auto.news.wording import COLUMNS, SCALE, SLOTS
from zhaiyao.models.file import Learned, Part
from zhaiyao.models.network import Layers
from zhaiyao.training.network import silent
from zhaiyao.training.news.articles import Article, as_bytes, groups_of
from zhaiyao.training.news.cuts import JudgedCuts, fit_cuts, with_cut_wording
from zhaiyao.training.news.furniture import PieceLayers, fit_furniture
from zhaiyao.training.news.grammar import with_grammar, with_sentence_seams
from zhaiyao.training.news.main_news import Parsed, fit_main_news, main_targets, parse


class NewsPart(NamedTuple):
    table: Singles
    pieces: PieceLayers
    context: Layers
    main: Layers
    cuts: Layers
    costs: Costs

    @staticmethod
    def of(part: Part) -> "NewsPart":
        table = (read_table(part).T / SCALE).astype(np.float32, order="C")
        return NewsPart(
            table,
            PieceLayers(part.layers("furniture", len(Output)), part.layers("seams", len(Seam))),
            part.layers("context", len(Context)),
            part.layers("main", len(Main)),
            part.layers("cuts", len(Cut)),
            part.constants(Costs),
        )

    def weights(self) -> NewsWeights:
        return NewsWeights(
            as_bytes(self.table),
            self.pieces.networks(),
            self.context.reading(CONTEXT_FEATURES),
            self.main.reading(CLAUSE_FEATURES),
            self.cuts.reading(CUT_FEATURES),
            self.costs,
        )

    def learned(self) -> Learned:
        return Learned(
            {"wording": as_bytes(self.table)},
            {**self.pieces._asdict(), "context": self.context, "main": self.main, "cuts": self.cuts},
            self.costs._asdict(),
        )


def empty_table() -> Singles:
    return np.zeros((COLUMNS, SLOTS), np.float32)


def adapt(
    start: NewsPart, with_furniture: Sequence[Article], with_main: Sequence[Article], seed: int
) -> NewsPart:
    """Adapt the part to articles whose furniture is labelled, and to those whose main news is. Either may be empty."""
    rng = np.random.default_rng(seed)
    table, pieces, _, main, _, _ = start
    if with_furniture:
        table, pieces = fit_furniture(with_furniture, table, pieces, rng)
    if with_main:
        table, main = fit_main_news(with_main, table, pieces.networks(), main, rng)
    return start._replace(table=table, pieces=pieces, main=main)


def from_scratch(
    with_furniture: Sequence[Article], with_main: Sequence[Article], costs: Costs, seed: int
) -> NewsPart:
    rng = np.random.default_rng(seed)
    headlines = [article.text[start:end] for article in with_furniture for start, end in article.headline]
    table = with_sentence_seams(empty_table(), (article.text for article in with_furniture), headlines, rng)
    table, pieces = fit_furniture(with_furniture, table, None, rng)
    stored = as_bytes(table)
    groups = [parse(group, stored, pieces.networks()) for group in groups_of(with_main)]
    table, main = fit_main_news(with_main, with_grammar(table, groups, rng), pieces.networks(), None, rng)
    judged = [_edges_of_main_news(parsed) for parsed in groups]
    cuts = fit_cuts(judged, lambda _: (table, main), rng)
    context = silent(CONTEXT_FEATURES, len(Context))
    return NewsPart(with_cut_wording(table, judged, rng), pieces, context, main, cuts, costs)


def _edges_of_main_news(parsed: Parsed) -> JudgedCuts:
    """Without labels for cuts, a sentence can start and end where the main news does, and not inside it."""
    y, _ = main_targets(parsed)
    return JudgedCuts(parsed, np.where(y[:, [Main.IS_INSIDE]], y[:, [Main.STARTS, Main.ENDS]], np.nan))
