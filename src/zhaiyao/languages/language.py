"""The data and rules that describe a language."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Abbreviations(NamedTuple):
    """Abbreviations are listed in lower case, without their last dot."""

    titles: frozenset[str] = frozenset()  # a full stop after one never ends a sentence
    others: frozenset[str] = frozenset()  # a full stop after one ends a sentence only before a starter
    numbered: frozenset[str] = frozenset()  # ordinary words, which are abbreviations only before a number
    starters: frozenset[str] = frozenset()  # words that often open a sentence, with their capital


class Phrases(NamedTuple):
    """Each field lists phrases, separated by spaces.

    They are matched in text of any language, ignoring case, width and script.
    An underscore joins the words of a phrase. A mark at the end of a phrase must follow it in the text.
    """

    needs_previous: str  # at the start of a sentence, these point back to the one before
    stands_alone: str  # longer openers that look like those, and do not
    boilerplate: str
    boilerplate_openers: str
    dates: str
    datelines: str
    speech: str
    claims: str
    # Single tokens that make two like sentences state different facts.
    negations: str
    numbers: str
    rises: str
    falls: str
    connectives: str = ""  # at the start of a sentence, these tie it to the one before and say nothing else


class Links(NamedTuple):
    """Words that tie a sentence to its neighbours, for `compress`. They are listed as `Phrases` are."""

    pronouns: str  # near the start of a sentence, these stand for something named before
    false_pronouns: str  # longer phrases that start like those, and do not
    contrasts: str  # at the start of a sentence, these qualify the one before
    exceptions: str  # anywhere in a sentence, these limit or deny the one before
    lead_ins: str  # a sentence with one can introduce a list without a colon


class WordStart(NamedTuple):
    """Where a word starts."""

    offset: int
    is_term: bool = True  # or else it counts as a stop word


WordCutter = Callable[[str], Iterable[WordStart]]
SpaceFinder = Callable[[str], Iterable[int]]  # gives the offsets of some of a text's spaces


@dataclass(frozen=True, eq=False)
class Language:
    """Only the code is required."""

    code: str
    recognizes: Callable[[str], bool] | None = None  # asked about a text that is neither Chinese nor English
    stopwords: frozenset[str] = frozenset()
    stemmer: str | None = None  # PyStemmer's name for it
    phrases: Phrases | None = None
    links: Links | None = None
    is_spaced: bool = True  # words and sentences have spaces between them
    cut_words: WordCutter | None = None  # if spaces and punctuation do not separate all its words
    find_inner_spaces: SpaceFinder | None = None  # where a word can have spaces inside it
    model: str = "en"  # the language whose learned parts it uses
    needs_extra: bool = False  # it is known only with the extra `languages`
    # Sentences
    abbreviations: Abbreviations = Abbreviations()  # noqa: RUF009
    is_abbreviation: Callable[[str], bool] | None = None  # for a library that can test a word but has no list
    has_dotted_ordinals: bool = False  # as in 3. Oktober
    has_full_stop: bool = True
    find_breaks: SpaceFinder | None = None  # the spaces that end a sentence with no usual mark
