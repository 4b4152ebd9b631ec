"""From documents to their characters, languages and sentences, which stay in machine form.

One kernel does it all. It runs again if counting does not settle a language, and a second one splits again if
Python decides that a doubtful mark ends a sentence.
"""

from collections.abc import Sequence
from functools import lru_cache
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
from zhaiyao.jit import Codes, Flags, Ints, helper, kernel
from zhaiyao.jit.held import Held
from zhaiyao.languages import Language

# The languages of a batch, each once. Kernels know a language by its index here, which is its number.
Numbering = tuple[Language, ...]

_LAST_USUAL = len(USUAL_LANGUAGES) - 1
_TO_DETECT = np.empty(0, np.int64)


class Scan(NamedTuple):
    characters: Characters
    sentences: Sentences
    layout: Layout
    spaced: Flags  # for each sentence: its language puts spaces between words
    languages: Ints  # for each document, the number of its language
    marks: Ints


class _Tables(NamedTuple):
    characters: Codes
    common_words: Table
    rules: Rules


def scan(
    notes: Notes, languages: Sequence[Language] | None, split_quotes: bool, stored: Sequence[Stored] | None
) -> tuple[Held[Scan], Sequence[Language], Numbering]:
    """Also the language of each document, which is detected if none are given."""
    numbering: Numbering = USUAL_LANGUAGES
    numbers = _TO_DETECT
    if languages:
        numbering = _numbering(languages)
        numbers = np.array([numbering.index(language) for language in languages], np.int64)
        notes.add_breaks(languages)
    notes.cuts.sort()
    tables = _tables(numbering, split_quotes)
    blocks = as_rows(notes.blocks)
    found, verdicts, doubts = _scan(
        end_to_end(notes.texts),
        np.array(notes.offsets, np.int64),
        as_rows(notes.overrides),
        as_rows(notes.cuts),
        blocks,
        numbers,
        tables,
    )
    if not languages:
        listed = verdicts.tolist()
        if listed and max(listed) > _LAST_USUAL:
            return scan(notes, detect(notes.texts, listed), split_quotes, stored)
        languages = [USUAL_LANGUAGES[verdict] for verdict in listed]
    if stored:
        found = _with_sentences(found, stored_sentences(found.value.characters, stored), blocks, tables)
    elif len(doubts):
        ends, cuts = settle_doubts(doubts, notes.texts, notes.offsets, languages)
        if any(ends) or cuts:  # so far, no doubtful mark ends a sentence
            found = _split_again(found, np.array(ends, np.int64), as_rows(cuts), blocks, tables)
    return found, languages, numbering


def _numbering(languages: Sequence[Language]) -> Numbering:
    others = sorted(set(languages).difference(USUAL_LANGUAGES), key=lambda language: language.code)
    return (*USUAL_LANGUAGES, *others) if others else USUAL_LANGUAGES


@lru_cache(maxsize=64)
def _tables(numbering: Numbering, split_quotes: bool) -> Held[_Tables]:
    return Held(_Tables(character_table(), common_english_words(), rules_for(numbering, split_quotes)))


@kernel
def _scan(
    codes: Codes,
    offsets: Ints,
    overrides: Ints,
    cuts: Ints,
    blocks: Ints,
    languages: Ints,
    tables: Held[_Tables],
) -> tuple[Held[Scan], Ints, Ints]:
    """Also the verdicts on the languages, if none are given, and the doubts."""
    table, common_words, rules = tables.value
    characters = classify(codes, offsets, overrides, table)
    verdicts = languages
    if not len(languages):
        verdicts = count_verdicts(characters, common_words)
        languages = np.minimum(verdicts, _LAST_USUAL)
    kinds = masked(characters.kinds, blocks)
    marks = with_cuts(find_marks(characters.folded, kinds, offsets, languages, rules), cuts, kinds)
    sentences = assemble(characters.kinds, offsets, marks)
    return _laid_out(characters, sentences, blocks, languages, marks, rules), verdicts, list_doubts(marks)


@kernel
def _split_again(
    found: Held[Scan], ends: Ints, cuts: Ints, blocks: Ints, tables: Held[_Tables]
) -> Held[Scan]:
    """`ends` and `cuts` are what Python made of the doubts."""
    _, _, kinds, offsets = found.value.characters
    marks = found.value.marks
    apply_verdicts(marks, ends)
    return _with_sentences(found, assemble(kinds, offsets, with_cuts(marks, cuts, kinds)), blocks, tables)


@kernel
def _with_sentences(
    found: Held[Scan], sentences: Sentences, blocks: Ints, tables: Held[_Tables]
) -> Held[Scan]:
    characters, _, _, _, languages, marks = found.value
    return _laid_out(characters, sentences, blocks, languages, marks, tables.value.rules)


@helper
def _laid_out(
    characters: Characters, sentences: Sentences, blocks: Ints, languages: Ints, marks: Ints, rules: Rules
) -> Held[Scan]:
    spaced = np.empty(len(sentences.starts), np.bool_)
    for d in range(len(languages)):
        spaced[sentences.bounds[d] : sentences.bounds[d + 1]] = rules.is_spaced[languages[d]]
    layout = lay_out(blocks, characters.bounds, sentences)
    return Held(Scan(characters, sentences, layout, spaced, languages, marks))
