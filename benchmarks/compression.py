"""`compress` beside BM25 and a cross-encoder: evidence against budget, refusals, calibration and speed.

python benchmarks/compression.py [by_set] [refusals] [curves] [calibration] [plain_questions] [speed]

The cross-encoder's rows need torch and transformers. It takes a few minutes, so its scores are kept in a file
for later runs.
"""

import json
import random
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib.util import find_spec
from statistics import fmean

import numpy as np
import rjieba
from harness import DATA, ROOT, duration, heading, row

import zhaiyao
from zhaiyao.jit.registry import cache_folder
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.training.questions import Case, read_questions, with_others_passages

CHINESE = ("zh-cmrc", "zh-drcd", "zh-dureader", "zh-cail")
ENGLISH = ("en-wiki", "en-reddit", "en-amazon", "en-nq", "en-hotpot")
XQUAD = tuple(f"{code}-xquad" for code in ("de", "es", "ru", "tr", "vi", "ar", "hi", "th"))
RATIOS = (0.02, 0.05, 0.1, 0.2, 0.3)
SAMPLE = 40  # questions of each set, for the curves
CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
SCORES = cache_folder() / "cross-encoder-scores.json"

Compress = Callable[[Case, float], Sequence[zhaiyao.Sentence]]


@cache
def cases(name: str) -> list[Case]:
    return read_questions(DATA / f"questions/{name}.dev.json.gz")


def sample(names: Sequence[str]) -> list[Case]:
    return [case for name in names for case in random.Random(0).sample(cases(name), SAMPLE)]


class CrossEncoder:
    """On one thread, in single precision."""

    def __init__(self) -> None:
        self.known = json.loads(SCORES.read_text()) if SCORES.exists() else {}

    @staticmethod
    @cache
    def loaded():
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        torch.set_num_threads(1)
        torch.set_grad_enabled(False)
        model = AutoModelForSequenceClassification.from_pretrained(CROSS_ENCODER).eval()
        return AutoTokenizer.from_pretrained(CROSS_ENCODER), model

    def __call__(self, query: str, texts: list[str]) -> list[float]:
        known = self.known.setdefault(query, {})
        known.update(self.scores(query, set(texts) - known.keys()))
        return [known[text] for text in texts]

    def scores(self, query: str, texts: Iterable[str]) -> dict[str, float]:
        texts = sorted(texts, key=len)  # like lengths together, to spare padding
        scores = []
        for start in range(0, len(texts), 16):
            tokenizer, model = self.loaded()
            group = texts[start : start + 16]
            inputs = tokenizer(
                [query] * len(group), group, padding=True, truncation=True, return_tensors="pt"
            )
            scores += model(**inputs).logits[:, 0].tolist()
        return dict(zip(texts, scores, strict=True))


@cache
def cross_encoder() -> CrossEncoder | None:
    return CrossEncoder() if find_spec("torch") and find_spec("transformers") else None


def ours(case: Case, ratio: float | None, **options) -> list[zhaiyao.Sentence]:
    texts = [passage.text for passage in case.passages]
    titles = [passage.title for passage in case.passages]
    return zhaiyao.compress(texts, case.query, titles=titles, ratio=ratio, markup="text", **options).sentences


def bm25(case: Case, ratio: float) -> list[zhaiyao.Sentence]:
    """What the classic methods do with a query."""
    limit = int(ratio * sum(len(passage.text) for passage in case.passages))
    options = {"method": "lead", "redundancy": "off", "max_chars": limit}
    return zhaiyao.summarize_together(case.documents(), query=case.query, **options).sentences


def titled_sentences(case: Case) -> tuple[list[zhaiyao.Sentence], list[str]]:
    sentences = [
        zhaiyao.Sentence(span.text, span.start, span.end, 0, 0, 0.0, document=p)
        for p, passage in enumerate(case.passages)
        for span in zhaiyao.split_sentences(passage.text)
    ]
    texts = [[case.passages[s.document].title, " ".join(s.text.split())] for s in sentences]
    return sentences, ["\n".join(filter(None, parts)) for parts in texts]


def on_every_sentence(encoder: CrossEncoder, case: Case, ratio: float) -> list[zhaiyao.Sentence]:
    """Best first, passing over what does not fit. Unlike ours, a sentence brings no context."""
    sentences, texts = titled_sentences(case)
    room = int(ratio * sum(len(passage.text) for passage in case.passages))
    kept = []
    for s in np.argsort(encoder(case.query, texts))[::-1]:
        if len(sentences[s].text) <= room:
            kept.append(sentences[s])
            room -= len(sentences[s].text) + 1
    return kept


def kept(compress: Compress, among: Sequence[Case], ratio: float | None) -> float:
    return 100 * fmean(case.is_answered_by(compress(case, ratio)) for case in among)


def by_set() -> None:
    columns = ("set", "a tenth", "BM25", "no budget", "its length", "answered", "another's refused")
    heading("Evidence kept, in percent", columns)
    for title, names in (("Chinese", CHINESE), ("English", ENGLISH), ("XQuAD", XQUAD)):
        table = [measures(cases(name)) for name in names]
        for name, figures in (*zip(names, table, strict=True), (f"**{title}**", np.mean(table, axis=0))):
            row(name, *(f"{figure:.1f}" for figure in figures))


def measures(own: Sequence[Case]) -> list[float]:
    free = [ours(case, None) for case in own]
    length = sum(len(s.text) for sentences in free for s in sentences)
    return [
        kept(ours, own, 0.1),
        kept(bm25, own, 0.1),
        100 * fmean(map(Case.is_answered_by, own, free)),
        100 * length / sum(len(passage.text) for case in own for passage in case.passages),
        100 * fmean(map(bool, free)),
        100 * fmean(not ours(case, None) for case in with_others_passages(own)),
    ]


def refusals() -> None:
    """What `by_set` leaves out: a single passage, a budget, and passages on the subject that lack the answer."""
    own = [case for name in CHINESE + ENGLISH for case in cases(name)[:100] if not case.needs_all]
    others = [case for name in CHINESE + ENGLISH for case in with_others_passages(cases(name))[:100]]
    trials = {
        "the right passage alone": [case._replace(passages=case.right_passages()) for case in own],
        "one passage of another question": [case._replace(passages=case.passages[:1]) for case in others],
        "the ten passages": own,
        "the wrong nine": [case._replace(passages=case.wrong_passages()) for case in own],
        "the ten of another question": others,
    }
    heading("Calls that return nothing, in percent", ("given", "no budget", "with a budget"))
    for name, among in trials.items():
        row(name, *(f"{100 * fmean(not ours(case, ratio) for case in among):.1f}" for ratio in (None, 1.0)))


def curves() -> None:
    encoder = cross_encoder()
    heading("Evidence kept against the budget, in percent", ("", *(f"{ratio:.0%}" for ratio in RATIOS)))
    systems: dict[str, Compress] = {"compress": ours, "BM25": bm25}
    for name, compress in systems.items():
        row(f"Chinese, {name}", *(f"{kept(compress, sample(CHINESE), ratio):.1f}" for ratio in RATIOS))
    if encoder:
        systems["compress with rerank="] = partial(ours, rerank=encoder)
        systems["the cross-encoder"] = partial(on_every_sentence, encoder)
    for name, compress in systems.items():
        row(f"English, {name}", *(f"{kept(compress, sample(ENGLISH), ratio):.1f}" for ratio in RATIOS))
    if encoder:
        SCORES.write_text(json.dumps(encoder.known))


def calibration() -> None:
    """With each question's own passages and with another's, since the scores allow for both."""
    own = [case for name in CHINESE + ENGLISH for case in cases(name)[:200]]
    scores, hits = np.array(
        [
            (
                s.score,
                any(s.start < end and start < s.end for start, end in case.passages[s.document].evidence),
            )
            for case in own + with_others_passages(own[::4])
            for s in ours(case, 0.3)
        ]
    ).T
    heading("Scores as chances", ("score", "sentences", "mean score", "share that are evidence"))
    for low, high in ((0, 0.03), (0.03, 0.1), (0.1, 0.3), (0.3, 0.6), (0.6, 0.9), (0.9, 1)):
        inside = (scores > low) & (scores <= high)
        row(f"{low} to {high}", inside.sum(), f"{scores[inside].mean():.2f}", f"{hits[inside].mean():.2f}")


def plain_questions() -> None:
    """Questions in other words than the text's. Each line has a file, a question and part of its answer."""
    lines = [line.split("\t") for line in (ROOT / "benchmarks/questions.tsv").read_text("utf-8").splitlines()]
    read = cache(lambda name: zhaiyao.read((DATA if name.startswith("files/") else ROOT) / name))
    systems = {
        "compress": zhaiyao.compress,
        "compress, 150 characters of Chinese or 450 of English": lambda document, query: zhaiyao.compress(
            document, query, max_chars=450 if query.isascii() else 150
        ),
        "summarize, 2 sentences": lambda document, query: zhaiyao.summarize(document, 2, query=query),
        "BM25, 2 sentences": lambda document, query: zhaiyao.summarize(
            document, 2, query=query, method="lead"
        ),
    }
    heading(f"{len(lines)} plain questions on articles and files", ("", "answered", "nothing returned"))
    for title, system in systems.items():
        texts = [(system(read(name), query).text, answer) for name, query, answer in lines]
        row(title, sum(answer in text for text, answer in texts), sum(not text for text, _ in texts))


def processor_times(jobs: Sequence[Callable[[Case], object]], among: Sequence[Case]) -> list[float]:
    """Of each job, for one question. They take turns, and the best of five rounds counts."""
    rounds = [[processor_time(job, among) for job in jobs] for _ in range(5)]
    return np.min(rounds, axis=0).tolist()


def processor_time(job: Callable[[Case], object], among: Sequence[Case]) -> float:
    began = time.process_time()
    for case in among:
        job(case)
    return (time.process_time() - began) / len(among)


def speed() -> None:
    heading(
        "Processor time for a question, at a tenth", ("passages", "compress", "beside", "its time", "ratio")
    )
    at_a_tenth = partial(ours, ratio=0.1)
    jobs = [at_a_tenth, lambda case: [rjieba.cut(passage.text) for passage in case.passages]]
    times = {name: processor_times(jobs, cases(name)[:150]) for name in CHINESE}
    for name, (own, cut) in (*times.items(), ("**Chinese**", np.mean(list(times.values()), axis=0))):
        row(name, duration(own), "`rjieba.cut`", duration(cut), f"{own / cut:.2f} times its time")
    if encoder := cross_encoder():
        encoder.loaded()
        few = sample(ENGLISH)[::10]
        theirs = processor_time(lambda case: encoder.scores(case.query, titled_sentences(case)[1]), few)
        (own,) = processor_times([at_a_tenth], few)
        row(
            "**English**",
            duration(own),
            "the cross-encoder",
            duration(theirs),
            f"{theirs / own:.0f} times its speed",
        )


def main(names: Sequence[str] = ()) -> None:
    WORKLOAD.expect_no_end()
    for part in (by_set, refusals, curves, calibration, plain_questions, speed):
        if part.__name__ in names or not names:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
