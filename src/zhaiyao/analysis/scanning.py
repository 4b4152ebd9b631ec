"""From documents to their characters, languages and sentences, which stay in machine form.

It takes three kernels, because Python has a say twice: on a language that counting does not settle, and on
the doubtful marks.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import Characters, as_rows, character_table, classify, end_to_end
from zhaiyao.analysis.detection import USUAL_LANGUAGES, common_english_words, count_verdicts, detect
from zhaiyao.analysis.doubts import apply_verdicts, list_doubts, settle_doubts
from zhaiyao.analysis.keys import Table
from zhaiyao.analysis.layout import Layout, lay_out, masked
from zhaiyao.analysis.marks import Rules, find_marks, rules_for
from zhaiyao.analysis.notes import Notes
from zhaiyao.analysis.splitting import Sentences, assemble, with_cuts
from zhaiyao.analysis.stored import Stored, stored_sentences
from zhaiyao.document import Document
from zhaiyao.jit import Codes, Flags, Ints, kernel
from zhaiyao.jit.held import Held
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.languages import Language

# The languages of a batch, each once. Kernels know a language by its index here, which is its number.
Numbering = tuple[Language, ...]

_USUAL = len(USUAL_LANGUAGES)
_NO_ENDS = np.empty(0, np.int64)


class Scan(NamedTuple):
    characters: Characters
    sentences: Sentences
    layout: Layout
    spaced: Flags  # for each sentence: its language puts spaces between words
    languages: Ints  # for each document, the number of its language


class _Marked(NamedTuple):
    characters: Characters
    marks: Ints
    blocks: Ints
    languages: Ints
    is_spaced: Flags  # by the number of a language


def scan(
    documents: Sequence[Document],
    languages: Sequence[Language] | None,
    split_quotes: bool,
    stored: Sequence[Stored] | None,
) -> tuple[Held[Scan], Sequence[Language], Numbering]:
    """Also the language of each document, which is detected if none are given."""
    notes = Notes(documents)
    WORKLOAD.expect(notes.offsets[-1])
    offsets = np.array(notes.offsets, np.int64)
    characters, numbers, are_usual = _read(
        end_to_end(notes.texts), offsets, as_rows(notes.overrides), _tables(), not languages
    )
    languages = languages or detect(notes.texts, numbers.tolist())
    numbering: Numbering = USUAL_LANGUAGES
    if not are_usual:
        numbering = tuple(dict.fromkeys([*USUAL_LANGUAGES, *sorted(set(languages), key=_code)]))
        numbers = np.array([numbering.index(language) for language in languages], np.int64)
        notes.add_breaks(languages)
    rules = _rules(numbering, split_quotes)
    if stored:
        sentences = stored_sentences(characters.value, stored)
        found = _scan_of(characters.value, sentences, as_rows(notes.blocks), numbers, rules.value.is_spaced)
        return found, languages, numbering
    notes.cuts.sort()
    marked, doubts = _mark(characters, as_rows(notes.cuts), as_rows(notes.blocks), numbers, rules)
    if not len(doubts):
        return _split(marked, _NO_ENDS, as_rows(())), languages, numbering
    ends, cuts = settle_doubts(doubts, notes.texts, notes.offsets, languages)
    return _split(marked, np.array(ends, np.int64), as_rows(cuts)), languages, numbering


def _code(language: Language) -> str:
    return language.code


@cache
def _tables() -> Held[tuple[Codes, Table]]:
    return Held((character_table(), common_english_words()))


@lru_cache(maxsize=64)
def _rules(numbering: Numbering, split_quotes: bool) -> Held[Rules]:
    return Held(rules_for(numbering, split_quotes))


@kernel
def _read(
    codes: Codes, offsets: Ints, overrides: Ints, tables: Held[tuple[Codes, Table]], detects: bool
) -> tuple[Held[Characters], Ints, bool]:
    """If it detects, also each document's verdict, and whether they all name one of USUAL_LANGUAGES."""
    table, common_words = tables.value
    characters = classify(codes, offsets, overrides, table)
    if not detects:
        return Held(characters), offsets[:0], False
    verdicts = count_verdicts(characters, common_words)
    are_usual = True
    for verdict in verdicts:
        are_usual &= verdict < _USUAL
    return Held(characters), verdicts, are_usual


@kernel
def _mark(
    held: Held[Characters], cuts: Ints, blocks: Ints, languages: Ints, rules: Held[Rules]
) -> tuple[Held[_Marked], Ints]:
    """Also the doubts."""
    characters = held.value
    kinds = masked(characters.kinds, blocks)
    marks = with_cuts(
        find_marks(characters.folded, kinds, characters.bounds, languages, rules.value), cuts, kinds
    )
    return Held(_Marked(characters, marks, blocks, languages, rules.value.is_spaced)), list_doubts(marks)


@kernel
def _split(marked: Held[_Marked], ends: Ints, cuts: Ints) -> Held[Scan]:
    """`ends` and `cuts` are what Python made of the doubts."""
    characters, marks, blocks, languages, is_spaced = marked.value
    apply_verdicts(marks, ends)
    sentences = assemble(characters.kinds, characters.bounds, with_cuts(marks, cuts, characters.kinds))
    return _scan_of(characters, sentences, blocks, languages, is_spaced)


@kernel
def _scan_of(
    characters: Characters, sentences: Sentences, blocks: Ints, languages: Ints, is_spaced: Flags
) -> Held[Scan]:
    spaced = np.empty(len(sentences.starts), np.bool_)
    for d in range(len(languages)):
        spaced[sentences.bounds[d] : sentences.bounds[d + 1]] = is_spaced[languages[d]]
    return Held(Scan(characters, sentences, lay_out(blocks, characters.bounds, sentences), spaced, languages))
