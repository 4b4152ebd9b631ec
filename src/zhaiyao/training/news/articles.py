"""Articles with labels, and a batch of them as the kernels see it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.document import Document
from zhaiyao.jit import Bytes, Flags, Ints, Singles
from zhaiyao.methods.auto.news.furniture import FURNITURE, HEADLINE
from zhaiyao.methods.auto.news.labelling import Labelled, PieceNetworks, label
from zhaiyao.methods.auto.news.wording import SCALE, WordingWeights, hashed
from zhaiyao.parallel import batches
from zhaiyao.training.network import SparseExamples, SparseRecipe, fit_sparse

T = TypeVar("T")

FOLDS = 4  # a network learns from wording that was fitted without the article, as it will be in use

Spans = Sequence[Sequence[int]]  # each is a start and an end in the text


class Article(NamedTuple):
    text: str
    furniture: Spans = ()
    headline: Spans = ()
    main: Spans = ()  # passages that each tell the main news alone
    weight: float = 1.0
    read: int | None = None  # how far its furniture and headline are labelled, if not to its end
    # Where a line break was lost, besides the edges of those spans: after a heading or a caption, and after other
    # lines. None means that nobody looked.
    heading_ends: Sequence[int] | None = ()
    line_ends: Sequence[int] = ()


class Group:
    def __init__(self, articles: Sequence[Article]) -> None:
        self.articles = articles
        self.batch = Batch([Document(article.text) for article in articles], Analyzer())
        self.text = hashed(self.batch.characters, self.batch.sentences, self.batch.tokens)
        self.weights = np.array([article.weight for article in articles])

    def owners(self, tokens: Ints) -> Ints:
        """The article of each."""
        return self.batch.characters.bounds.searchsorted(self.text.tokens.starts[tokens], "right") - 1

    def labelled(self, table: WordingWeights, networks: PieceNetworks) -> Labelled:
        return label(
            self.text, self.batch.layout.roles, np.ones(len(self.articles), np.bool_), table, networks
        )

    def token_labels(self) -> Bytes:
        labels = np.zeros(len(self.text.kinds), np.uint8)
        for offset, article in zip(self.batch.characters.bounds.tolist(), self.articles, strict=False):
            for kind, spans in ((FURNITURE, article.furniture), (HEADLINE, article.headline)):
                for start, end in spans:
                    labels[offset + start : offset + end] = kind
        return labels[self.text.tokens.starts]

    def is_read(self, tokens: Ints) -> Flags:
        """Whether each is where furniture has been labelled."""
        reads = [len(article.text) if article.read is None else article.read for article in self.articles]
        return (
            self.text.tokens.starts[tokens] < (self.batch.characters.bounds[:-1] + reads)[self.owners(tokens)]
        )

    def follows(self, places: Iterable[Sequence[int]]) -> Flags:
        """Whether each token is the first after one of these places, which are given for each article."""
        offsets = self.batch.characters.bounds.tolist()
        found = [offset + place for offset, own in zip(offsets, places, strict=False) for place in own]
        follows = np.zeros(len(self.text.singles) + 1, np.bool_)
        follows[self.text.tokens.starts.searchsorted(found)] = True
        return follows[:-1]


def groups_of(articles: Iterable[Article]) -> Iterator[Group]:
    return map(Group, batches(articles, lambda article: len(article.text)))


def outside(folds: Sequence[Sequence[T]], left_out: int | None) -> list[T]:
    return [item for k, fold in enumerate(folds) if k != left_out for item in fold]


def with_column(
    table: Singles,
    column: int,
    examples: Iterable[SparseExamples],
    recipe: SparseRecipe,
    rng: np.random.Generator,
) -> Singles:
    """While it is being fitted, a wording table has a row of true weights for each of its columns."""
    table = table.copy()
    table[column] = fit_sparse(SparseExamples.joined(examples), table[column], recipe, rng)
    return table


def as_bytes(table: Singles) -> WordingWeights:
    """As the kernels take it."""
    return (table * SCALE).round().clip(-127, 127).T.astype(np.int8, order="C")
