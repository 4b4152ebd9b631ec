"""The documents that are searched for one question, and what each of their sentences stands under."""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import Characters
from zhaiyao.analysis.cues import UNFINISHED
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.phrases import PhraseTable
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Ints, inline, kernel
from zhaiyao.methods.query.evidence.passages import Outline
from zhaiyao.methods.query.links import EXCEPTION, LEAD_IN, ending_cues, inner_cues, link_table, opening_cues


class Sources:
    """A whole batch, or one document of it. Sentences and documents are counted from its first."""

    def __init__(self, batch: Batch, document: int | None = None) -> None:
        self.batch = batch
        own = slice(0, len(batch.documents)) if document is None else slice(document, document + 1)
        self.documents = batch.documents[own]
        self.titles = [document.title or "" for document in self.documents]
        self.language = batch.main_language if document is None else batch.languages[document]
        self.offsets = batch.characters.bounds[own.start : own.stop + 1]  # of each document in the batch
        first = batch.bounds.item(document or 0)
        end = batch.bounds.item(-1 if document is None else document + 1)
        self.sentences = slice(first, end)  # of the batch
        self.size = end - first
        self.starts = batch.sentences.starts[first:end]
        self.ends = batch.sentences.ends[first:end]
        self.tokens = batch.tokens.of_sentences(first, end)
        self.outline = Outline(
            self.offsets.searchsorted(self.starts, "right") - 1,
            batch.sentences.paragraphs[first:end],
            batch.layout.roles[first:end],
            cues=np.empty(self.size, np.int64),
            parents=np.empty(self.size, np.int64),
        )
        _fill_cues(batch.characters, self.starts, self.ends, self.tokens, link_table(), self.outline)
        if not self.language.has_full_stop:
            self.outline.cues[:] &= ~UNFINISHED
        _fill_parents(self.outline, self._levels())

    def states_exception(self, s: int) -> bool:
        return bool(inner_cues(self.batch.characters.folded, self.tokens, link_table(), s) & EXCEPTION)

    def _levels(self) -> Ints:
        """For each sentence: the level of a heading, 1 for the header row of a table, and otherwise 0."""
        levels = np.zeros(self.size, np.int64)
        if self.batch.has_structure:
            roles = self.outline.roles
            blocks = self.batch.layout.blocks[self.sentences]
            for s in np.flatnonzero((roles == Role.HEADING.value) | (roles == Role.ROW.value)).tolist():
                block = self.documents[self.outline.documents[s]].structure[blocks[s]]
                levels[s] = block.header if block.kind == "row" else block.level
        return levels


@kernel
def _fill_cues(
    characters: Characters, starts: Ints, ends: Ints, tokens: Words, links: PhraseTable, outline: Outline
) -> None:
    cues = outline.cues
    for s in range(len(cues)):
        cues[s] = ending_cues(characters, starts[s], ends[s]) | opening_cues(characters, tokens, links, s)
    previous = -1
    for s in range(len(cues)):
        if outline.roles[s] != Role.FURNITURE:
            if previous >= 0 and _is_set_apart(outline, s, previous):
                cues[previous] |= inner_cues(characters.folded, tokens, links, previous) & LEAD_IN
            previous = s


@kernel
def _fill_parents(outline: Outline, levels: Ints) -> None:
    """A row stands under its header; a table, list or block of code under its lead-in; all under a heading."""
    documents, _, roles, _, parents = outline
    heading = lead_in = header = previous = -1
    for s in range(len(roles)):
        if s and documents[s] != documents[s - 1]:
            heading = lead_in = header = previous = -1
        if roles[s] == Role.FURNITURE:
            parents[s] = -1
        elif roles[s] == Role.HEADING:
            while heading >= 0 and levels[heading] >= levels[s]:
                heading = parents[heading]
            parents[s] = heading
            heading = s
            lead_in = header = previous = -1
        else:
            is_header = levels[s] > 0
            if roles[s] != Role.ROW or is_header:
                header = -1
            if not _is_set_apart(outline, s, previous):
                lead_in = -1
            elif previous >= 0 and _leads_in(outline, previous, s):
                lead_in = previous
            parents[s] = max(header, lead_in, heading)
            header = s if is_header else header
            previous = s


@inline
def _is_set_apart(outline: Outline, s: int, previous: int) -> bool:
    """An item, a row or code. A line with no bullet and no final punctuation may be an item too."""
    role = outline.roles[s]
    if role != Role.PARAGRAPH:
        return bool(role != Role.CAPTION)
    starts_line = previous >= 0 and outline.paragraphs[s] != outline.paragraphs[previous]
    return bool(starts_line and outline.cues[s] & UNFINISHED != 0)


@inline
def _leads_in(outline: Outline, s: int, following: int) -> bool:
    if outline.roles[s] == Role.CAPTION:
        return bool(outline.roles[following] == Role.ROW)
    return bool(outline.roles[s] == Role.PARAGRAPH and outline.cues[s] & LEAD_IN != 0)
