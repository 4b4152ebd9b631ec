"""Rebuild the shipped `evidence` from the `train` questions that docs/compress.md credits.

python scripts/build_evidence.py CORPORA               writes the model
python scripts/build_evidence.py CORPORA --leave-out   scores each `dev` set by a model fitted without its source
"""

import sys
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from zhaiyao.compression.api import Compressor
from zhaiyao.compression.result import Compression
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.methods.query.evidence.features import Vocabulary
from zhaiyao.methods.query.evidence.lexicon import read_lexicon
from zhaiyao.methods.query.evidence.model import EvidenceModel, Thresholds, read_model
from zhaiyao.models.file import EVERY_LANGUAGE, Learned, Model, find_part
from zhaiyao.training.evidence import fit_evidence, readings_of
from zhaiyao.training.question_words import Fitted, fit_question_words, sample_of
from zhaiyao.training.questions import Case, read_questions, with_others_passages

THRESHOLDS = Thresholds(
    answer_in_one=0.18,
    answer_in_ten=0.77,
    sure_chance=0.25,
    least_chance=0.08,
    rival_share=0.6,
    worth_answer=0.08,
    worth_share=0.004,
)
MODELS = Path(__file__).parents[1] / "src/zhaiyao/data/models"


class Training:
    def __init__(self, folder: Path) -> None:
        paths = sorted(folder.glob("*.train.json.gz"))
        self.cases = {path.name.partition(".")[0]: read_questions(path) for path in paths}
        self.lexicon = read_lexicon(find_part(None, "lexicon", EVERY_LANGUAGE))
        self.samples = {
            source: [sample_of(case, self.lexicon) for case in cases] for source, cases in self.cases.items()
        }
        self.words = {source: self.fit_words(source) for source in [*self.cases, None]}
        # A source is read with question words that were learned without it. So the network trusts them only
        # as far as they carry over to a new source.
        self.known = {}
        neutral = []
        for seed, (source, cases) in enumerate(self.cases.items()):
            vocabulary = Vocabulary(self.lexicon, self.words[source].words)
            self.known[source] = readings_of(cases, vocabulary, source[:2], seed)
            if source.startswith("en"):  # some languages have a stemmer, and some have none
                neutral.append(readings_of(cases, vocabulary.blank(), ("en", "other")[seed % 2], seed))
        self.neutral_networks = fit_evidence(neutral, 0)

    def fit_words(self, left_out: str | None) -> Fitted:
        samples = [sample for source, own in self.samples.items() if source != left_out for sample in own]
        return fit_question_words(samples, self.lexicon, np.random.default_rng(0))

    def model(self, left_out: str | None = None) -> Model:
        cues, words = self.words[left_out]
        arrays = {
            "cues": cues,
            "recalls": words.recalls.astype(np.float16),
            "answers": words.answers.astype(np.float16),
        }
        known = fit_evidence([own for source, own in self.known.items() if source != left_out], 0)
        names = ("known", "known_question", "neutral", "neutral_question")
        networks = dict(zip(names, (*known, *self.neutral_networks), strict=True))
        return Model.build(
            {}, {f"evidence/{EVERY_LANGUAGE}": Learned(arrays, networks, THRESHOLDS._asdict())}
        )


def leave_each_out(training: Training, folder: Path) -> None:
    print("| left out | evidence kept in a tenth | answered | another's refused |\n|---|---|---|---|")
    for source in training.cases:
        figures = measures(
            read_model(training.model(source)), read_questions(folder / f"{source}.dev.json.gz")
        )
        print(f"| {source} |", *(f"{100 * figure:.1f} |" for figure in figures), flush=True)


def measures(model: EvidenceModel, cases: list[Case]) -> list[float]:
    def compress(case: Case, **options: float) -> Compression:
        compressor = replace(Compressor.of(options), model=model)
        return compressor(compressor.request(case.documents(), case.query, None))

    return [
        fmean(case.is_answered_by(compress(case, ratio=0.1).sentences) for case in cases),
        fmean(bool(compress(case)) for case in cases),
        fmean(not compress(case) for case in with_others_passages(cases)),
    ]


if __name__ == "__main__":
    WORKLOAD.expect_no_end()
    questions = Path(sys.argv[1]) / "questions"
    if "--leave-out" in sys.argv:
        leave_each_out(Training(questions), questions)
    else:
        (MODELS / "evidence.model").write_bytes(Training(questions).model().data)
