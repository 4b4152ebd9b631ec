"""Which sentences to keep: the likeliest evidence for its length, each with what it needs."""

import math
from collections.abc import Callable

from zhaiyao.analysis.layout import Role
from zhaiyao.compression.cutting import cut_to_fit
from zhaiyao.compression.draft import Draft, Fragment, Renderer
from zhaiyao.jit import Flags
from zhaiyao.methods.query.evidence.model import Evidence

_LENGTH_POWER = 0.7  # at 1, a budget would go to the shortest of many unlikely sentences
_ROUNDS = 4  # of measuring, after which the fullest text that fits will do
_FULL = 0.95


class Choice:
    def __init__(self, renderer: Renderer, evidence: Evidence, is_candidate: Flags) -> None:
        """The best sentence is tried first, even if it is no candidate."""
        self._renderer = renderer
        self._evidence = evidence
        chances = evidence.chances
        self._best = int(chances.argmax())
        likely = is_candidate.nonzero()[0]
        merits = chances[likely] / renderer.sources.batch.shown.lengths[likely] ** _LENGTH_POWER
        self._candidates: list[int] = likely[(-merits).argsort(kind="stable")].tolist()
        self._best_bundle = renderer.context.bundle(self._best)

    def within(self, limit: float) -> Draft:
        """The best draft of at most `limit` characters."""
        renderer = self._renderer
        draft = self._start(limit)
        if not all(s in draft for s in self._best_bundle):
            return draft  # lesser sentences would be taken for the answer, or for what it lacks
        said = {self._wording(self._best_bundle)}
        self._add_list(draft, self._best, limit)
        for s in self._candidates:
            if s == self._best or self._is_passed_over(s, draft, limit):
                continue
            bundle = renderer.context.bundle(s)
            wording = self._wording(bundle)
            if wording not in said and draft.add(bundle, limit):
                said.add(wording)
                self._add_list(draft, s, limit)
        return draft

    def _is_passed_over(self, s: int, draft: Draft, limit: float) -> bool:
        """A header that was kept for a row's sake must not bring its whole table."""
        if s in draft:
            return self._renderer.context.is_header(s)
        return self._renderer.lengths[s] > limit - draft.length

    def within_measure(self, limit: int, measure: Callable[[str], int]) -> Draft:
        """Search for the limit on characters that fills this one, measuring only a few whole texts."""
        text = self._start(math.inf).text()
        count = measure(text)
        fitting = Draft(self._renderer)
        # The right limit on characters lies between these.
        least = len(text) if count <= limit else 0
        most = math.inf if count <= limit else len(text) - 1
        rounds = 0
        while rounds < _ROUNDS or (not fitting.kept and count > limit):
            rounds += 1
            characters = min(most, max(least, len(text) * limit // max(1, count)))
            draft = self.within(characters)
            if not draft.kept or (draft.text() == text and fitting.kept):
                break
            text = draft.text()
            count = measure(text)
            if count > limit:
                most = len(text) - 1
            elif draft.length > fitting.length:
                fitting = draft
                least = draft.length
                if count >= _FULL * limit:
                    break
        return fitting

    def _start(self, limit: float) -> Draft:
        """A draft of the best sentence and what it needs. To fit, outer headings are dropped, or a sentence is cut."""
        bundle = self._best_bundle
        draft = self._draft_of(bundle)
        if draft.length <= limit:
            return draft
        roles = self._renderer.sources.outline.roles
        for outer in sorted(s for s in bundle if roles[s] == Role.HEADING)[:-1]:
            bundle = [s for s in bundle if s != outer]
            draft = self._draft_of(bundle)
            if draft.length <= limit:
                return draft
        for s in self._cuttable(bundle):
            room = int(limit) - draft.length + self._renderer.lengths[s]
            shorter = self._draft_of(bundle, cut_to_fit(self._renderer.sources, self._evidence, s, room))
            if shorter.length <= limit:
                return shorter
        return Draft(self._renderer)

    def _cuttable(self, bundle: list[int]) -> list[int]:
        """Prose, the longest first and the evidence itself last. An exception is never cut."""
        sources = self._renderer.sources
        prose = [
            s
            for s in bundle
            if sources.outline.roles[s] <= Role.ITEM and (s <= self._best or not sources.states_exception(s))
        ]
        return sorted(prose, key=lambda s: (s == self._best, -self._renderer.lengths[s]))

    def _draft_of(self, bundle: list[int], cut: Fragment | None = None) -> Draft:
        draft = Draft(self._renderer, cut)
        draft.add(bundle, math.inf)
        draft.evidence.add(self._best)
        return draft

    def _add_list(self, draft: Draft, s: int, limit: float) -> None:
        draft.evidence.add(s)
        for member in self._renderer.context.rest_of_list(s):
            if not draft.add([member], limit):
                break

    def _wording(self, bundle: list[int]) -> tuple[str, ...]:
        """Equal for a sentence that is said again under the same title with the same context."""
        renderer = self._renderer
        return (renderer.sources.titles[renderer.documents[bundle[0]]], *map(renderer.text, bundle))
