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
from zhaiyao.methods.query.evidence.lexicon import read_lexicon
from zhaiyao.methods.query.evidence.model import EVERY_LANGUAGE, Thresholds, Vocabulary, read_model
from zhaiyao.models.file import Learned, Model, find_part
from zhaiyao.training.evidence import examples_of, fit_evidence
from zhaiyao.training.question_words import fit_question_words, sample_of
from zhaiyao.training.questions import read_questions

# Chosen on the training questions, each scored by a model fitted without its source.
THRESHOLDS = Thresholds(sure_answer=0.14, sure_share=0.25, worth_answer=0.01, worth_share=0.004)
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
        self.neutral = {}
        for seed, (source, cases) in enumerate(self.cases.items()):
            vocabulary = Vocabulary(self.lexicon, self.words[source].words)
            self.known[source] = examples_of(cases, vocabulary, source[:2], seed)
            if source.startswith("en"):
                self.neutral[source] = examples_of(cases, vocabulary.blank(), "other", seed)

    def fit_words(self, left_out: str | None):
        samples = [sample for source, own in self.samples.items() if source != left_out for sample in own]
        return fit_question_words(samples, self.lexicon, np.random.default_rng(0))

    def model(self, left_out: str | None = None) -> Model:
        cues, words = self.words[left_out]
        arrays = {
            "cues": cues,
            "recalls": words.recalls.astype(np.float16),
            "answers": words.answers.astype(np.float16),
        }
        networks = {
            name: fit_evidence([own for source, own in examples.items() if source != left_out], 0)
            for name, examples in (("known", self.known), ("neutral", self.neutral))
        }
        return Model.build(
            {}, {f"evidence/{EVERY_LANGUAGE}": Learned(arrays, networks, THRESHOLDS._asdict())}
        )


def leave_each_out(training: Training, folder: Path) -> None:
    print("| left out | evidence kept in a tenth |\n|---|---|")
    for source in training.cases:
        compressor = replace(Compressor.of({"ratio": 0.1}), model=read_model(training.model(source)))
        kept = fmean(
            case.is_answered_by(compressor(compressor.request(case.documents(), case.query, None)).sentences)
            for case in read_questions(folder / f"{source}.dev.json.gz")
        )
        print(f"| {source} | {100 * kept:.1f} |", flush=True)


if __name__ == "__main__":
    questions = Path(sys.argv[1]) / "questions"
    if "--leave-out" in sys.argv:
        leave_each_out(Training(questions), questions)
    else:
        (MODELS / "evidence.model").write_bytes(Training(questions).model().data)
