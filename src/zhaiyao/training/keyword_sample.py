"""The documents of a user's corpus that have a `keywords` field, and what is learned from them."""

import random
import re
from collections import defaultdict

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.characters import fold
from zhaiyao.document import Document
from zhaiyao.files.corpora.fields import column_called
from zhaiyao.methods.keyphrases.lexicon import read_lexicon
from zhaiyao.methods.keyphrases.ranking import PART, keyphrase_part, model_language
from zhaiyao.models.file import Learned
from zhaiyao.training.keyphrases import KeyphraseTrainer, Labelled
from zhaiyao.training.reservoir import Reservoir

FEWEST_LABELLED = 30  # documents, in a language, for `keywords` to be fitted
MOST_LABELLED = 5000  # beyond these, a random sample is used
_FIELDS = "keywords keyword keyphrases 关键词 关键字 關鍵詞 關鍵字".split()
_SEPARATORS = (r"[;；|\n\t]", "[,，、]")  # a cell is split at the first of these that it has
_AROUND = " \r[]'\""  # a list that was saved to a cell keeps its brackets and quotes


class KeywordSample:
    def __init__(self, user_words: frozenset[str], seed: int) -> None:
        self.fitted = 0  # documents that `parts` learned from
        self._analyzer = Analyzer(user_words=user_words)
        self._seed = seed
        self._sample = Reservoir[Labelled](MOST_LABELLED, random.Random(seed))

    def offer(self, document: Document) -> None:
        """A document is of use only if its text has one of its keywords."""
        keywords = keywords_in(document)
        if not keywords:
            return
        text = fold(document.text)
        if any(fold(keyword) in text for keyword in keywords):
            self._sample.offer(Labelled(document, keywords))

    def parts(self, from_scratch: bool) -> dict[str, Learned]:
        """The lexicon is always the shipped one, because it takes a large corpus to count one."""
        by_language = defaultdict(list)
        for labelled in self._sample.items:
            batch = Batch([labelled.document], self._analyzer)
            if len(batch.terms):
                by_language[model_language(batch.languages[0])].append(labelled)
        parts = {}
        self.fitted = 0
        for language, own in by_language.items():
            if len(own) >= FEWEST_LABELLED:
                shipped = keyphrase_part(None, language)
                trainer = KeyphraseTrainer(read_lexicon(shipped), self._analyzer, self._seed)
                parts[f"{PART}/{language}"] = trainer.train(own, None if from_scratch else shipped)
                self.fitted += len(own)
        return parts


def keywords_in(document: Document) -> list[str]:
    """Its field may be a list, or one string as a spreadsheet has it."""
    names = list(document.fields)
    name = next(filter(None, (column_called(field, names) for field in _FIELDS)), None)
    value = document.fields[name] if name else None
    if isinstance(value, str):
        value = [keyword.strip(_AROUND) for keyword in _split(value)]
    if not isinstance(value, list | tuple):
        return []
    return [keyword.strip() for keyword in value if isinstance(keyword, str) and keyword.strip()]


def _split(cell: str) -> list[str]:
    for separator in _SEPARATORS:
        if re.search(separator, cell):
            return re.split(separator, cell)
    return [cell] if cell.isascii() else cell.split()
