"""Rebuild the shipped `idf` and `auto` from the `train` files of the corpora that docs/model.md credits.

python scripts/build_model.py CORPORA

`auto` learns from articles that the shipped `news` part has trimmed, so run build_news.py first.
"""

import random
import sys
from pathlib import Path

import zhaiyao
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import Record
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.methods.auto.weights import Constants
from zhaiyao.models.file import Model
from zhaiyao.training.auto import Example, Start, train_auto
from zhaiyao.training.trainer import Trainer

NEWS = "rfi bbc peoples-daily nyt solidot cail lexeval headlines-xinhua headlines-zaobao headlines-cna"
IDF_SOURCES = {"zh": f"{NEWS} vcsum mainland", "en": "cnn dailymail scisummnet"}
SOURCES = {"zh": f"{NEWS} vcsum mainland-labelled ttnews headlines-finance", "en": IDF_SOURCES["en"]}
MOST = 2500  # documents from one source
# A headline is no summary, and features and meetings are few. dailymail is the one large English source.
EMPHASIS = {
    **{f"headlines-{name}": 0.35 for name in ("xinhua", "zaobao", "cna", "finance")},
    **dict.fromkeys(("peoples-daily", "nyt", "vcsum"), 1.5),
    "dailymail": 2.5,
}
# For Chinese and for English. They were tuned by cross-validation on the training sets.
# In Chinese the bonus for the main news does the work of those for the opening.
CONSTANTS = {
    "confident_lead_bonus": (0.0, 0.0),
    "confident_opening_bonus": (0.0, 0.01),
    "short_lead_bonus": (0.0, 0.1),
    "short_opening_bonus": (0.0, 0.0),
    "dated_lead_bonus": (0.0, 0.04),
    "dated_opening_bonus": (0.0, 0.0),
    "short_document": (8, 8),
    "lead_priority": (1.0, 1.0),
    "opening_priority": (0.5, 0.5),
    "length_priority": (0.3, 0.3),
    "longest_favoured": (80, 80),
    "boilerplate_penalty": (6.0, 2.0),
    "unfit_penalty": (3.0, 1.0),
    "credited_lead_penalty": (0.6, 0.6),
    "dangling_penalty": (3.6, 0.9),
    "repeat_penalty": (3.6, 1.0),
    "unfit_score": (0.01, 0.01),
    "theta": (0.55, 0.55),
    "reference_stretch": (1.05, 0.9),
    "unigram_weight": (0, 1),
    "bigram_weight": (12.0, 2.5),
    "second_use": (0.0, 0.03),
    "dated_bonus": (0.01, 0.01),
    "full_penalty_count": (3, 3),
    "main_news_bonus": (2.0, 0.035),
    "longest_report": (12, 12),
    "main_news_priority": (0.5, 0.1),
    "doubt_penalty": (2.4, 0.5),
    "reliance_weight": (1.2, 0.0),
    "lead_penalty": (1.0, 0.0),
    "run_news_weight": (28.0, 10.0),
    "run_hit_weight": (5.8, 5.0),
    "run_filler_cost": (0.01, 0.005),
    "run_addition_cost": (1.0, 0.25),
    "run_dangling_cost": (14.0, 10.0),
    "run_lead_cost": (5.0, 0.0),
    "run_early_worth": (0.0, 1.6),
    "run_anchors": (14, 4),
    "run_room_worth": (1.5, 0.5),
}
MODELS = Path(__file__).parents[1] / "src/zhaiyao/data/models"


def examples_of(path: Path) -> list[Example]:
    """A source's weight grows only with the fourth root of its size, so that small ones are heard."""
    source = path.name.partition(".")[0]
    rng = random.Random(0)
    records = [record for record in Corpus.open([path]).strictly() if record.references][:MOST]
    weight = EMPHASIS.get(source, 1) / max(1, len(records)) ** 0.75
    return [Example(*varied(record, source, rng), weight) for record in records]


def varied(record: Record, source: str, rng: random.Random) -> tuple[str, str, str | None]:
    """Each source has paragraphs and titles always or never, so the model would tell genres by those alone."""
    text = record.text
    reference = record.references[0]
    title = record.title
    text = text.removeprefix("(CNN)") if rng.random() < 0.8 else text
    sentences = [sentence.text for sentence in zhaiyao.split_sentences(text)]
    if source.startswith("headlines") and rng.random() < 0.45:
        # A headline is much shorter than a summary. In hard news a summary also restates the lead.
        lead = next((sentence for sentence in sentences if sentence.endswith("。")), "")
        title = reference
        reference = f"{reference}\n{lead}"
    if source in ("cnn", "dailymail"):
        opening = sentences[0].split()
        highlight = reference.partition("\n")[0].split()
        at = rng.randrange(len(opening) // 2 + 1)
        title = " ".join(opening[at : at + 7] + highlight[:3])
        if rng.random() < 0.5:
            text = "".join(sentence + rng.choice([" ", "\n\n", "\n\n"]) for sentence in sentences)
    elif rng.random() < 0.2:
        text = text.replace("\n", " " if source == "scisummnet" else "")
    if title and rng.random() < 0.15:  # as when a whole article is pasted
        text = f"{title.strip(' .。')}\n\n{text}"
        title = None
    return text, reference, title


def sources(corpora: Path, language: str, listed: dict[str, str] = SOURCES) -> list[Path]:
    return sorted(corpora / f"{language}/{name}.train.jsonl.gz" for name in listed[language].split())


def start_for(language: str) -> Start:
    column = MODEL_LANGUAGES.index(language)
    constants = Constants(**{name: float(values[column]) for name, values in CONSTANTS.items()})
    return Start(constants, read_news_weights(None))


def main(corpora: Path) -> None:
    trainer = Trainer(seed=0, from_scratch=True)
    paths = [path for language in MODEL_LANGUAGES for path in sources(corpora, language, IDF_SOURCES)]
    trainer.read(Corpus.open(paths).strictly())
    (MODELS / "idf.model").write_bytes(Model.build(trainer.header(), trainer.idf()).data)
    parts = {}
    for language in MODEL_LANGUAGES:
        examples = [example for path in sources(corpora, language) for example in examples_of(path)]
        parts[f"auto/{language}"] = train_auto(examples, language, start_for(language), 0, lambda: None)
    (MODELS / "auto.model").write_bytes(Model.build(trainer.header(), parts).data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
