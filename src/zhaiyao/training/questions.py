"""Questions with their passages and evidence, and the variations of them that the evidence model learns from.

As they come, each has ten passages, nine of them found by BM25, and an answer. A model of those alone learns
that the right passage is the one that BM25 would not have found, and that something always answers.
"""

import gzip
import json
import random
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from zhaiyao.document import Document
from zhaiyao.spans import Sentence

_KEPT = 0.8  # the share of a piece of evidence that must be shown
_QUESTION_WORDS = re.compile(r"(?i)\b(?:what|who|when|where|which|how)\b|[?？]|什[么麼]|[谁誰哪]|多少")
_SENTENCE_END = re.compile(r"[。！？]|[.!?] (?=[A-Z])")


class Passage(NamedTuple):
    text: str
    title: str | None
    evidence: tuple[tuple[int, int], ...] = ()  # spans of the text


class Case(NamedTuple):
    query: str
    passages: Sequence[Passage]
    needs_all: bool  # else any piece of evidence is enough

    def documents(self) -> list[Document]:
        return [Document(passage.text, passage.title) for passage in self.passages]

    def right_passages(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.evidence]

    def wrong_passages(self) -> list[Passage]:
        return [passage for passage in self.passages if not passage.evidence]

    def is_answered_by(self, sentences: Sequence[Sentence]) -> bool:
        kept = [
            sum(max(0, min(end, s.end) - max(start, s.start)) for s in sentences if s.document == p)
            >= _KEPT * (end - start)
            for p, passage in enumerate(self.passages)
            for start, end in passage.evidence
        ]
        return all(kept) if self.needs_all else any(kept)


def read_questions(path: Path) -> list[Case]:
    """The file is gzipped JSON. docs/compress.md gives its fields."""
    stored = json.loads(gzip.decompress(path.read_bytes()))

    def passage(index: int, evidence: list[list[int]]) -> Passage:
        spans = tuple((start, end) for own, start, end in evidence if own == index)
        return Passage(stored["passages"][index]["text"], stored["passages"][index].get("title"), spans)

    return [
        Case(q["query"], [passage(index, q["evidence"]) for index in q["passages"]], q["need"] == "all")
        for q in stored["questions"]
    ]


def with_others_passages(cases: Sequence[Case]) -> list[Case]:
    """Each question with the passages of another, at random. Now and then those do hold its answer."""
    shuffled = random.Random(0).sample(cases, len(cases))
    return [
        case._replace(passages=[passage._replace(evidence=()) for passage in other.passages])
        for case, other in zip(shuffled, [*shuffled[1:], *shuffled[:1]], strict=True)
    ]


def varied(case: Case, cases: Sequence[Case], rng: random.Random) -> Case:
    """Among other passages, or fewer, or as one document; perhaps with nothing that answers."""
    strangers = [passage._replace(evidence=()) for passage in rng.choice(cases).passages]
    strangers = [passage for passage in strangers if all(passage.text != own.text for own in case.passages)]
    wrong = case.wrong_passages()
    (answerability,) = rng.choices(["answered", "near miss", "off the subject"], [0.55, 0.1, 0.35])
    right = case.right_passages() if answerability == "answered" else []
    if answerability == "off the subject":
        wrong = strangers
    (shape,) = rng.choices(["alone", "short", "mixed", "ten", "long"], [0.2, 0.15, 0.3, 0.25, 0.1])
    if shape == "alone":
        passages = right or wrong[:1]
    elif shape == "short":
        passages = [_shortened(passage, rng) for passage in right + wrong[: rng.randint(not right, 2)]]
    elif shape == "ten" and not right:
        passages = wrong
    else:
        passages = (
            right + [passage for passage in wrong if rng.random() < 0.3] + strangers[: rng.randint(1, 9)]
        )
    passages = list(dict.fromkeys(passages))
    rng.shuffle(passages)
    if rng.random() < 0.3:
        passages = [passage._replace(title=None) for passage in passages]
    if shape == "long":
        passages += [passage for other in rng.sample(cases, 2) for passage in other.wrong_passages()]
        passages = [_as_one(passages, with_headings=rng.random() < 0.6)]
    return case._replace(passages=passages)


def _shortened(passage: Passage, rng: random.Random) -> Passage:
    """Its evidence, or else its start, and a sentence or two around that."""
    cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(passage.text)), len(passage.text)]
    spans = passage.evidence or ((0, 1),)
    before = [cut for cut in cuts if cut <= min(start for start, _ in spans)]
    after = [cut for cut in cuts if cut >= max(end for _, end in spans)]
    first = rng.choice(before[-2:])
    text = passage.text[first : rng.choice(after[:3])]
    return Passage(text, passage.title, _shifted(passage.evidence, -first))


def _as_one(passages: Iterable[Passage], with_headings: bool) -> Passage:
    text = ""
    evidence: tuple[tuple[int, int], ...] = ()
    for passage in passages:
        if with_headings and passage.title:
            text += f"## {passage.title}\n\n"
        evidence += _shifted(passage.evidence, len(text))
        text += f"{passage.text}\n\n"
    return Passage(text, None, evidence)


def _shifted(spans: Iterable[tuple[int, int]], by: int) -> tuple[tuple[int, int], ...]:
    return tuple((start + by, end + by) for start, end in spans)


def two_hops(cases: Sequence[Case], count: int, rng: random.Random) -> list[Case]:
    """Questions that need two passages, each made of two that need one, as MuSiQue's are (Trivedi et al. 2022).

    Most are chains: the first answer becomes the second passage's title, and the first question takes the
    place of that title in the second question. The rest ask both at once.
    """
    simple = [case for case in cases if not case.needs_all and case.right_passages()]
    seconds = [case for case in simple if _title_in_query(case)]
    firsts = [case for case in simple if _has_short_answer(case)]
    if not firsts or len(seconds) < 2:
        return []
    composed = []
    for number in range(count):
        first = rng.choice(firsts)
        second = rng.choice(seconds)
        bridge = first.right_passages()[0]
        target = second.right_passages()[0]
        others = [
            passage
            for passage in first.wrong_passages() + second.wrong_passages()
            if passage.text not in (bridge.text, target.text)
        ]
        query = f"{first.query} {second.query}"
        if number % 3 and (title := _title_in_query(second)):
            start, end = bridge.evidence[0]
            text = bridge.text[:start] + title[0] + bridge.text[end:]
            bridge = Passage(text, bridge.title, ((start, start + len(title[0])),))
            description = _QUESTION_WORDS.sub("", first.query)
            query = second.query[: title.start()] + description + second.query[title.end() :]
        composed.append(Case(query, [bridge, target, *rng.sample(others, min(8, len(others)))], True))
    return composed


def _title_in_query(case: Case) -> re.Match[str] | None:
    title = case.right_passages()[0].title
    return re.search(re.escape(title), case.query, re.IGNORECASE) if title else None


def _has_short_answer(case: Case) -> bool:
    start, end = case.right_passages()[0].evidence[0]
    return end - start < (25 if case.query.isascii() else 9)
