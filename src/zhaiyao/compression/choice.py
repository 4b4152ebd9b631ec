"""Which sentences to keep: the likeliest evidence for its length, each with what it needs."""

import math
from collections.abc import Callable

import numpy as np

from zhaiyao.analysis.layout import Role
from zhaiyao.compression.cutting import cut_to_fit
from zhaiyao.compression.draft import Draft, Page
from zhaiyao.methods.query.evidence.model import Evidence

_LENGTH_POWER = 0.7  # at 1, a budget would go to the shortest of many unlikely sentences
_ROUNDS = 4  # of measuring, after which the fullest text that fits will do
_FULL = 0.95


class Choice:
    def __init__(self, page: Page, evidence: Evidence, least_share: float) -> None:
        """Candidates are the sentences with this share of the best one's chance."""
        self._page = page
        self._evidence = evidence
        chances = evidence.chances
        self._best = int(chances.argmax())
        likely = np.flatnonzero(chances >= least_share * chances[self._best])
        merits = chances[likely] / page.sources.batch.shown.lengths[likely] ** _LENGTH_POWER
        self._candidates: list[int] = likely[(-merits).argsort(kind="stable")].tolist()
        self._best_bundle = page.context.bundle(self._best)

    def within(self, limit: float) -> Draft:
        """The limit is on characters."""
        page = self._page
        draft = self._start(limit)
        said = {self._wording(self._best_bundle)}
        if draft.kept:
            self._add_list(draft, self._best, limit)
        for s in self._candidates:
            if s == self._best or (page.lengths[s] > limit - draft.length and s not in draft):
                continue
            bundle = page.context.bundle(s)
            wording = self._wording(bundle)
            if wording not in said and draft.add(bundle, limit):
                said.add(wording)
                self._add_list(draft, s, limit)
        return draft

    def within_measure(self, limit: int, measure: Callable[[str], int]) -> Draft:
        """Search for the limit on characters that fills this one, measuring only a few whole texts."""
        text = self._start(math.inf).text()
        count = measure(text)
        fitting = Draft(self._page)
        least = (
            len(text) if count <= limit else 0
        )  # the limits on characters between which the right one lies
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
        """With the best sentence. If it does not fit with what it needs, one of them is cut short."""
        page = self._page
        draft = Draft(page)
        draft.add(self._best_bundle, math.inf)
        if draft.length <= limit:
            return draft
        # What follows it is a condition or an answer, and is never cut. The evidence is cut only as a last resort.
        roles = page.sources.outline.roles
        earlier = [s for s in self._best_bundle if s < self._best and roles[s] <= Role.ITEM]
        is_too_long = page.lengths[self._best] > limit and roles[self._best] <= Role.ITEM
        longest = self._best if is_too_long else max(earlier, key=page.lengths.__getitem__, default=None)
        if longest is None:
            return Draft(page)
        room = int(limit) - draft.length + page.lengths[longest]
        draft = Draft(page, cut_to_fit(page.sources, self._evidence, longest, room))
        return draft if draft.add(self._best_bundle, limit) else Draft(page)

    def _add_list(self, draft: Draft, s: int, limit: float) -> None:
        draft.evidence.add(s)
        for member in self._page.context.rest_of_list(s):
            if not draft.add([member], limit):
                break

    def _wording(self, bundle: list[int]) -> tuple[str, ...]:
        """Equal for a sentence that is said again under the same title with the same context."""
        page = self._page
        return (page.sources.titles[page.documents[bundle[0]]], *map(page.text, bundle))
