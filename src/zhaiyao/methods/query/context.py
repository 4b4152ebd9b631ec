"""What a sentence must bring with it, so that it means what it meant."""

from collections import Counter

from zhaiyao.analysis.cues import NEEDS_PREVIOUS, QUESTION
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Singles
from zhaiyao.lazy import lazy
from zhaiyao.methods.query.links import CONTRAST, ENDS_WITH_COLON, PRONOUN
from zhaiyao.methods.query.sources import Sources

_LONGEST_CHAIN = 2  # steps from a sentence to one that it needs; parents are followed to the top
_FARTHEST_ANTECEDENT = 12  # sentences
_SHORT_LIST = 12  # sentences; one of them brings the others
_MATCHES = 0.05  # the share of the question that a heading must cover


class Context:
    def __init__(self, sources: Sources, covers: Singles) -> None:
        """`covers` has the share of the question that each sentence matches."""
        self._sources = sources
        self._covers = covers
        outline = sources.outline
        self._documents = outline.documents.tolist()
        self._paragraphs = outline.paragraphs.tolist()
        self._roles = outline.roles.tolist()
        self._cues = outline.cues.tolist()
        self._parents = outline.parents.tolist()

    def bundle(self, s: int) -> list[int]:
        """The sentence and all that it needs, the most needed first."""
        steps = {s: 0}
        bundle = [s]
        for member in bundle:
            needed = self._parent(member)
            if steps[member] < _LONGEST_CHAIN and self._roles[member] != Role.HEADING:
                needed += self._backward(member, member == s) + self._forward(member, member == s)
            for other in needed:
                if other not in steps:
                    steps[other] = steps[member] + 1
                    bundle.append(other)
        return bundle

    def rest_of_list(self, s: int) -> list[int]:
        """What s introduces, or else the short list that it is in. These come as far as there is room."""
        if introduced := self._under(s, self._sources.size):
            return introduced
        parent = self._parents[s]
        if parent < 0 or self._roles[s] == Role.ROW or not self.is_listed(s):
            return []
        siblings = self._under(parent, _SHORT_LIST + 1)
        return siblings if len(siblings) <= _SHORT_LIST and s in siblings else []

    def is_header(self, s: int) -> bool:
        """Whether it is the header row of a table."""
        following = self.next_of(s) if self._roles[s] == Role.ROW else None
        return following is not None and self._parents[following] == s

    def is_listed(self, s: int) -> bool:
        """Whether it is an item, a row, or anything else under a lead-in."""
        parent = self._parents[s]
        return self._roles[s] in (Role.ITEM, Role.ROW) or (
            parent >= 0 and self._roles[parent] != Role.HEADING
        )

    def next_of(self, s: int) -> int | None:
        """The next sentence of its document that is not furniture."""
        return self._neighbour(s, 1)

    def _neighbour(self, s: int, step: int) -> int | None:
        other = s + step
        while 0 <= other < len(self._roles) and self._documents[other] == self._documents[s]:
            if self._roles[other] != Role.FURNITURE:
                return other
            other += step
        return None

    def _prose_beside(self, s: int, step: int) -> int | None:
        other = self._neighbour(s, step)
        return other if other is not None and self._roles[other] <= Role.ITEM else None

    def _under(self, parent: int, most: int) -> list[int]:
        """The listed sentences that follow it and stand under it."""
        found: list[int] = []
        s = self.next_of(parent)
        while s is not None and len(found) < most and self._parents[s] >= parent and self.is_listed(s):
            found.append(s)
            s = self.next_of(s)
        return found

    def _parent(self, s: int) -> list[int]:
        """What the sentence stands under. A title over all the headings is left out, unless the question names it."""
        parent = self._parents[s]
        if parent < 0:
            return []
        is_title = (
            self._roles[s] == Role.HEADING
            and self._neighbour(parent, -1) is None
            and self._top_headings[self._documents[s]] == 1
        )
        return [] if is_title and self._covers[parent] < _MATCHES else [parent]

    @lazy
    def _top_headings(self) -> Counter[int]:
        """How many top-level headings each document has."""
        outline = self._sources.outline
        return Counter(outline.documents[(outline.roles == Role.HEADING) & (outline.parents < 0)].tolist())

    def _backward(self, s: int, is_evidence: bool) -> list[int]:
        previous = self._prose_beside(s, -1)
        if previous is None or self._roles[s] > Role.ITEM:
            return []
        if self._cues[s] & PRONOUN:
            return [self._antecedent(previous)]
        carries_on = self._cues[s] & NEEDS_PREVIOUS and self._paragraphs[previous] == self._paragraphs[s]
        return [previous] if is_evidence and carries_on else []

    def _antecedent(self, previous: int) -> int:
        """The nearest sentence that names its subject, where a run of sentences opens with pronouns."""
        for _ in range(_FARTHEST_ANTECEDENT):
            earlier = self._prose_beside(previous, -1)
            if earlier is None or not self._cues[previous] & PRONOUN:
                break
            previous = earlier
        return previous

    def _forward(self, s: int, is_evidence: bool) -> list[int]:
        following = self.next_of(s)
        if following is None or self._roles[following] == Role.HEADING:
            return []
        if self._parents[following] == s:  # a lead-in needs the start of what it introduces
            return [following] if is_evidence else []
        if self._roles[s] > Role.ITEM or self._roles[following] > Role.ITEM:
            return []
        if self._sources.states_exception(following):
            return [following]
        if not is_evidence:
            return []
        is_open = self._cues[s] & (QUESTION | ENDS_WITH_COLON)
        is_qualified = self._cues[following] & CONTRAST and self._paragraphs[following] == self._paragraphs[s]
        return [following] if is_open or is_qualified else []
