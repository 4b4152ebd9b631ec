"""Rebuild src/zhaiyao/data/default.model from the `train` files of the corpora that docs/model.md credits.

python scripts/build_model.py CORPORA
"""

import random
import sys
from pathlib import Path

import zhaiyao
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import Record
from zhaiyao.training.auto import Example
from zhaiyao.training.trainer import Trainer

MOST = 2500  # documents from one source
# rfi and bbc lost their first paragraph to make the reference. dailymail is the one large English source.
EMPHASIS = {"rfi": 0.6, "bbc": 0.6, "dailymail": 2.5}


def examples_of(path: Path) -> list[Example]:
    """A source's weight grows only with the fourth root of its size, so that small ones are heard."""
    source, rng = path.name.partition(".")[0], random.Random(0)
    records = [record for record in Corpus.open([path]).strictly() if record.references][:MOST]
    weight = EMPHASIS.get(source, 1) / max(1, len(records)) ** 0.75
    return [Example(*varied(record, source, rng), weight) for record in records]


def varied(record: Record, source: str, rng: random.Random) -> tuple[str, str, str | None]:
    """Each source has paragraphs and titles always or never, so the model would tell genres by those alone."""
    text, reference, title = record.text, record.references[0], record.title
    text = text.removeprefix("(CNN)") if rng.random() < 0.8 else text
    sentences = [sentence.text for sentence in zhaiyao.split_sentences(text)]
    if source.startswith("headlines") and rng.random() < 0.45:
        # A headline is much shorter than a summary. In hard news a summary also restates the lead.
        lead = next((sentence for sentence in sentences if sentence.endswith("。")), "")
        reference, title = f"{reference}\n{lead}", reference
    if source in ("cnn", "dailymail"):
        opening, highlight = sentences[0].split(), reference.partition("\n")[0].split()
        title = " ".join(opening[(at := rng.randrange(len(opening) // 2 + 1)) : at + 7] + highlight[:3])
        if rng.random() < 0.5:
            text = "".join(sentence + rng.choice([" ", "\n\n", "\n\n"]) for sentence in sentences)
    elif rng.random() < 0.2:
        text = text.replace("\n", " " if source == "scisummnet" else "")
    if title and rng.random() < 0.15:  # as when a whole article is pasted
        text, title = f"{title.strip(' .。')}\n\n{text}", None
    return text, reference, title


def sources(corpora: Path, language: str) -> list[Path]:
    return sorted((corpora / language).glob("*.train.jsonl.gz"))


def main(corpora: Path) -> None:
    trainer = Trainer(seed=0, from_scratch=True)
    trainer.read(Corpus.open([*sources(corpora, "zh"), *sources(corpora, "en")]).strictly())
    examples = {
        language: [e for path in sources(corpora, language) for e in examples_of(path)]
        for language in ("zh", "en")
    }
    (Path(__file__).parents[1] / "src/zhaiyao/data/default.model").write_bytes(trainer.build(examples).data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
