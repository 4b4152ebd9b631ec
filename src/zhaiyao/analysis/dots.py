"""Whether a dot is a full stop, or belongs to an abbreviation, an initial, a number or a name."""

import re
from itertools import takewhile

import msgspec

from zhaiyao.languages import Language
from zhaiyao.lazy import lazy, lazy_pattern
from zhaiyao.unicode import is_han

_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0981-\u0d7f°])"  # with accents and Indic vowels
_LAST_WORD = lazy_pattern(rf"(?:\.?{_LETTER})+")  # matched backwards; takes in U.S and 3.5
_NEXT_WORD = lazy_pattern(r"[\"'“‘„«¿¡(\[]? ?([^\W\d_]+)(\.?)[ '’]?(.?)")
_FOOTNOTE = lazy_pattern(
    r"(?:[1-9]\d{0,2}(?:[,–-]\d{1,3})*|[⁰¹²³⁴-⁹]+(?:[,˒–-][⁰¹²³⁴-⁹]+)*)(?= +[A-Z](?:[a-z]| ))"
)
_PLAIN_WORD_BEFORE = lazy_pattern(r"\w [a-z]{2,}$")
_PLAIN_WORDS_AFTER = lazy_pattern(r"[A-Z][a-z]+,? [A-Za-z]")
_CODE = lazy_pattern(r"[A-Z]+-?\d{3}")  # grant no. AB-1234
_LIST_LABEL = lazy_pattern(r"\d{1,2}[.)] ")
_LABEL = lazy_pattern(r"(?:^|[:：；])\s*(?P<bullet>[•⁃‣◦▪*-] ?)?(?P<label>\d{1,2}|[A-Za-z])$")
_LONGEST_LABEL = 8  # characters, with what leads in to it
_ORDINAL = lazy_pattern(r"\d{1,3}|[IVX]+|\d\d?\.\d\d?")
_ARABIC_LETTER = lazy_pattern("[\u0621-\u06d3]")
_SHORTEST_CLAUSE = 4  # words; "At 5 a.m." is too short to be a sentence
_OTHER_FULL_STOPS = "。।۔։"


class Habits:
    """How a document is written."""

    def __init__(self, text: str) -> None:
        self._text = text

    @lazy
    def is_cased(self) -> bool:
        """It has capitals, so a small letter does not start a sentence."""
        return not self._text[:400].islower()

    @lazy
    def is_dotted(self) -> bool:
        """It has no full stop of another script, such as 。, so a dot stands for one."""
        return not any(stop in self._text for stop in _OTHER_FULL_STOPS)


class Mark(msgspec.Struct, gc=False):
    """A run of final marks in its paragraph. The text on either side is cut to what the rules can use."""

    before: str  # from the start of the sentence
    marks: str  # with the closing quotes and brackets
    after: str
    lead_in: str | None  # if it closes a quotation: the character before that opened, "" at a line's start
    quoted: int  # the length of that quotation
    habits: Habits
    language: Language

    @property
    def is_closed(self) -> bool:
        """A quote or a bracket closes after it."""
        return self.marks[-1] not in "。！？!?.．…⋯؟।۔։"


def dot_ends(mark: Mark, following: str) -> bool:
    """`following` is the text after the marks, from its first visible character."""
    head = following[0]
    spaced = mark.after[0].isspace()
    word = _last_word(mark.before)
    if not word and (is_han(mark.before[-1:]) or is_han(head)):
        return mark.habits.is_dotted and len(mark.before) > 1 and (spaced or not head.isdigit())
    if not mark.language.has_full_stop or label_before(mark):
        return False
    if not spaced:
        return _ends_without_space(mark, word, following)
    if word.lower() in mark.language.abbreviations.titles or _precedes_its_number(mark, word, following):
        return False
    runs_on = mark.habits.is_cased and head.islower()
    if word[:1].isdigit() and not _is_ordinal(mark, word):
        wrapped_decimal = head.isdigit() and not mark.habits.is_dotted
        return not (wrapped_decimal or runs_on or is_han(head))
    if _is_abbreviation(mark, word):
        closes_quotation = mark.is_closed and mark.marks[-1] != ")" and head.isupper()
        return closes_quotation or _ends_after_abbreviation(mark, word, following)
    if runs_on:
        # A sentence can start in lower case, as with iPhone. But the word may be an abbreviation that is not listed.
        return not mark.is_closed and (len(word) > 3 or not word) and not mark.language.is_abbreviation
    return mark.habits.is_dotted or head.isascii() or (mark.language.is_spaced and word[-1:].isascii())


def footnote_length(mark: Mark) -> int:
    """The length of the footnote numbers after a full stop, as in "older patients.13,14 Side effects"."""
    numbers = _FOOTNOTE.match(mark.after)
    if not numbers or mark.marks[0] != ".":
        return 0
    word = _last_word(mark.before)
    listed = mark.language.abbreviations
    is_word = len(word) > 2 and word[-1].isalpha() and "." not in word and word.lower() not in listed.titles
    is_numbered = _is_abbreviation(mark, word) or _precedes_its_number(mark, word, mark.after)
    return numbers.end() if mark.before.endswith(")") or (is_word and not is_numbered) else 0


def label_before(mark: Mark) -> re.Match[str] | None:
    """The number or letter before the mark, if it opens the sentence or follows a colon: 1. and Q. are labels."""
    if len(mark.before) > 1 and mark.before[-2:].isalpha():  # the usual case, and quick to see
        return None
    found = _LABEL.search(mark.before, max(0, len(mark.before) - _LONGEST_LABEL))
    is_time = (
        found and found[0][0] == ":" and mark.before[found.start() - 1].isdigit() and " " not in found[0]
    )
    return None if is_time else found


def starts_sentence(mark: Mark, text: str) -> bool:
    """Whether the text opens with a word that has a capital only at the start of a sentence."""
    word = _NEXT_WORD.match(text)
    return word is not None and not word[2] and word[1] in mark.language.abbreviations.starters


def _last_word(text: str) -> str:
    """The word that ends the text, with its inner dots. A Han character ends the search."""
    found = None if text.endswith(".") else _LAST_WORD.match(text[::-1])
    backwards = found[0] if found else ""
    if not backwards.isascii():
        backwards = "".join(takewhile(lambda char: not is_han(char), backwards)).rstrip(".")
    return backwards[::-1]


def _ends_without_space(mark: Mark, word: str, following: str) -> bool:
    """Whether a dot with no space after it ends a sentence: not in example.com, but in "at noon.The"."""
    head = following[0]
    if mark.is_closed:
        return not head.islower()
    if is_han(head):  # Chinese mathematics ends its sentences with a wide dot, often after a variable
        is_initial = mark.before[-len(word) - 1 :][:1] in "．·.， "
        return mark.marks == "．" and mark.habits.is_dotted and word.isalpha() and not is_initial
    if len(word) > 2 and word[-1].islower() and starts_sentence(mark, following):
        return True
    is_listed = word in mark.language.abbreviations.titles or _is_abbreviation(mark, word)
    return (
        bool(_PLAIN_WORD_BEFORE.search(mark.before) and _PLAIN_WORDS_AFTER.match(following)) and not is_listed
    )


def _precedes_its_number(mark: Mark, word: str, following: str) -> bool:
    """Whether the word is an abbreviation before a number, as in No. 5 and Rs. 4,500.

    Few sentences start with a number, and fewer do so after a short capitalised word.
    """
    is_numbered = word.lower() in mark.language.abbreviations.numbered
    if is_numbered and _CODE.match(following):
        return not mark.is_closed
    if not following[0].isdigit() or _LIST_LABEL.match(following) or mark.is_closed:
        return False
    is_short = len(word) <= 3 and word.istitle() and word[0].isalpha()
    return is_short or is_numbered


def _is_ordinal(mark: Mark, word: str) -> bool:
    return mark.language.has_dotted_ordinals and bool(_ORDINAL.fullmatch(word))


def _is_abbreviation(mark: Mark, word: str) -> bool:
    """Whether the dot is part of the word: an abbreviation, an initial or an ordinal."""
    language = mark.language
    if not word:
        return False
    is_letter = len(word) == 1 and (word.lower() != word.upper() or bool(_ARABIC_LETTER.match(word)))
    is_initial = is_letter and mark.before[-2:-1] not in ("'", "’")
    if (
        is_initial
        or word[-2:-1] == "."
        or word.lower() in language.abbreviations.others
        or _is_ordinal(mark, word)
    ):
        return True
    if not language.is_abbreviation:
        return False
    is_pair_of_initials = len(word) == 2 and word.isupper() and word.isalpha()  # TP. Hồ Chí Minh, EE. UU.
    # sentencex uses English's list where it has no other, and "det" is more often a word in Danish.
    is_ordinary = word in language.stopwords
    return is_pair_of_initials or (not is_ordinary and language.is_abbreviation(word))


def _ends_after_abbreviation(mark: Mark, word: str, following: str) -> bool:
    """Whether a new sentence starts after this abbreviation."""
    next_word = _NEXT_WORD.match(following)
    if not next_word or next_word[1] not in mark.language.abbreviations.starters:
        return False
    if next_word[2]:  # a title, as in "at 6 p.m. Mr. Lane", or an initial
        is_title = len(next_word[1]) > 1 and word.lower() in ("a.m", "p.m")
        return is_title and mark.before.count(" ") >= _SHORTEST_CLAUSE
    # Where stop words serve as the starters, many are also parts of names, as in M. Le Pen.
    opens_name = word[0].isupper() and word.isalpha() and next_word[3].isupper()
    return not (mark.language.is_abbreviation and opens_name and not _is_ordinal(mark, word))
