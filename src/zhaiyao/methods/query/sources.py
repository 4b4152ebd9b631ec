"""The documents that are searched for one question."""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.cues import UNFINISHED
from zhaiyao.analysis.layout import Role
from zhaiyao.blocks import Block
from zhaiyao.jit import Ints
from zhaiyao.methods.query.evidence.passages import Outline
from zhaiyao.methods.query.links import introduces


class Sources:
    """A whole batch, or one document of it. Sentences and documents are counted from its first."""

    def __init__(self, batch: Batch, document: int | None = None) -> None:
        self.batch = batch
        own = slice(0, len(batch.documents)) if document is None else slice(document, document + 1)
        self.documents = batch.documents[own]
        self.titles = [document.title or "" for document in self.documents]
        self.language = batch.main_language if document is None else batch.languages[document]
        self.offsets = batch.characters.bounds[own.start : own.stop + 1]  # of each document in the batch
        first, end = batch.sentences.starts.searchsorted(self.offsets[[0, -1]]).tolist()
        self.sentences = slice(first, end)  # of the batch
        self.size = end - first
        self.starts = batch.sentences.starts[first:end]
        self.ends = batch.sentences.ends[first:end]
        self.tokens = batch.tokens.of_sentences(first, end)
        self.outline = Outline(
            self.offsets.searchsorted(self.starts, "right") - 1,
            batch.sentences.paragraphs[first:end],
            batch.layout.roles[first:end],
            batch.cues[first:end],
            np.full(self.size, -1),
        )
        if any("\n" in document.text for document in self.documents):
            self.outline.parents[:] = self._parents()

    def folded(self, s: int) -> str:
        """The sentence in lower case, half width and simplified script."""
        return decode(self.batch.characters.folded[self.starts.item(s) : self.ends.item(s)])

    def _block(self, s: int) -> Block:
        structure = self.documents[self.outline.documents[s]].structure
        return structure[self.batch.layout.blocks[self.sentences.start + s]]

    def _parents(self) -> Ints:
        """A row stands under its header; a table, list or block of code under its lead-in; all under a heading."""
        documents, paragraphs, roles, cues = (column.tolist() for column in self.outline[:4])
        parents = []
        headings: list[tuple[int, int]] = []  # the level and the sentence of those in force
        lead_in = header = previous = -1
        for s, role in enumerate(roles):
            if s and documents[s] != documents[s - 1]:
                headings = []
                lead_in = header = previous = -1
            if role == Role.FURNITURE:
                parents.append(-1)
                continue
            if role == Role.HEADING:
                level = self._block(s).level
                headings = [heading for heading in headings if heading[0] < level]
                parents.append(headings[-1][1] if headings else -1)
                headings.append((level, s))
                lead_in = header = previous = -1
                continue
            starts_line = previous >= 0 and paragraphs[s] != paragraphs[previous]
            is_bare_item = starts_line and cues[s] & UNFINISHED and role == Role.PARAGRAPH
            is_set_apart = role in (Role.ITEM, Role.ROW, Role.CODE) or is_bare_item
            is_header = role == Role.ROW and self._block(s).header
            if role != Role.ROW or is_header:
                header = -1
            if not is_set_apart:
                lead_in = -1
            elif previous >= 0 and self._leads_in(previous, role):
                lead_in = previous
            parents.append(max(header, lead_in, headings[-1][1] if headings else -1))
            header = s if is_header else header
            previous = s
        return np.array(parents, np.int64)

    def _leads_in(self, s: int, following: int) -> bool:
        role = self.outline.roles[s]
        if role == Role.CAPTION:
            return following == Role.ROW
        return role == Role.PARAGRAPH and introduces(self.folded(s))
