"""Fit the networks of `methods.keyphrases` to documents whose keywords are known."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.characters import decode, fold
from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Flags
from zhaiyao.methods.keyphrases.features import FEATURES, Section
from zhaiyao.methods.keyphrases.lexicon import Lexicon
from zhaiyao.methods.keyphrases.prose import prose_words
from zhaiyao.methods.keyphrases.ranking import Constants, screened, sections
from zhaiyao.methods.keyphrases.shortlist import SHORTLIST, SHORTLIST_FEATURES
from zhaiyao.methods.keyphrases.words import IS_OUTSIDE, has
from zhaiyao.models.file import Learned, Part
from zhaiyao.models.network import Layers
from zhaiyao.training.network import Examples, Recipe, fit

SCREEN = Recipe(hidden=12, steps=3000, decay=0.05)
SCORE = Recipe(hidden=32, steps=1600, decay=0.3, members=3)
_FEWEST_STEPS = 200
_EXAMPLES_FOR_A_STEP = 64
_MOST_SECTIONS = 4  # of one document
_NEGATIVES_KEPT = 0.25  # for the screen, which saves memory


class Labelled(NamedTuple):
    document: Document
    keywords: Sequence[str]
    language: str | None = None
    weight: float = 1.0


class KeyphraseTrainer:
    """For one language. The lexicon is copied into the result, because the networks depend on it."""

    def __init__(self, lexicon: Lexicon, analyzer: Analyzer, seed: int = 0) -> None:
        self._lexicon = lexicon
        self._analyzer = analyzer
        self._rng = np.random.default_rng(seed)

    def train(self, labelled: Sequence[Labelled], start: Part | None = None) -> Learned:
        """Adapts the networks of `start`, if it is given."""
        examples = Examples.joined(self._screen_examples(labelled))
        screen = self._fit(examples, FEATURES, SCREEN, start.layers("screen") if start else None)
        examples = Examples.joined(self._score_examples(labelled, screen))
        score = self._fit(examples, SHORTLIST_FEATURES, SCORE, start.layers("score") if start else None)
        return Learned(self._lexicon._asdict(), {"screen": screen, "score": score}, Constants()._asdict())

    def _fit(
        self, examples: Examples, features: Sequence[str], recipe: Recipe, start: Layers | None
    ) -> Layers:
        """A small corpus gets few steps, or the network would learn it by heart."""
        steps = min(recipe.steps, max(_FEWEST_STEPS, len(examples.x) // _EXAMPLES_FOR_A_STEP))
        if not examples.y.any():
            raise ZhaiyaoError(
                "The keywords are never whole words or phrases of their texts, so they teach nothing."
            )
        return fit(examples, features, recipe._replace(steps=steps), self._rng, start)

    def _screen_examples(self, labelled: Sequence[Labelled]) -> Iterator[Examples]:
        for section, is_keyword, weight in self._sections(labelled):
            kept = is_keyword | (self._rng.random(len(is_keyword)) < _NEGATIVES_KEPT)
            weights = np.where(is_keyword[kept], weight, weight / _NEGATIVES_KEPT)
            yield Examples(section.x.T[kept], is_keyword[kept, None].astype(float), weights)

    def _score_examples(self, labelled: Sequence[Labelled], screen: Layers) -> Iterator[Examples]:
        network = screen.reading(FEATURES)
        for section, is_keyword, weight in self._sections(labelled):
            shortlist, x = screened(section, network, SHORTLIST)
            yield Examples(x.T, is_keyword[shortlist, None].astype(float), np.full(len(shortlist), weight))

    def _sections(self, labelled: Sequence[Labelled]) -> Iterator[tuple[Section, Flags, float]]:
        """Furniture is left in, so that the networks learn to pass over what trimming misses."""
        for document, keywords, language, weight in labelled:
            batch = Batch([document], self._analyzer, language)
            spans = _spans(decode(batch.characters.folded), keywords)
            for _, section in islice(sections(batch, prose_words(batch), self._lexicon), _MOST_SECTIONS):
                yield section, _labels(section, spans), weight


def _spans(folded: str, keywords: Sequence[str]) -> list[int]:
    """Each place where a keyword stands, as its start and its end in one number."""
    matches = (match for keyword in keywords for match in re.finditer(re.escape(fold(keyword)), folded))
    return [match.start() << 32 | match.end() for match in matches]


def _labels(section: Section, spans: list[int]) -> Flags:
    """A candidate is a keyword if one of its occurrences is exactly one."""
    candidates, firsts = section.occurrences.T
    heads = section.words[firsts]
    ends = section.words["end"][firsts + section.candidates["width"][candidates] - 1]
    is_match = np.isin(heads["start"].astype(np.int64) << 32 | ends, spans) & ~has(heads, IS_OUTSIDE)
    return np.bincount(candidates, is_match, len(section.candidates)) > 0
