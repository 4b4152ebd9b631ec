"""Rebuild the shipped `news` part from the `train` files of the corpora that docs/model.md credits.

python scripts/build_news.py CORPORA

Run build_model.py after it. Two files beside it have model-labelled offsets into those corpora:

news_labels/openings.tsv     furniture, headlines and the main news in the openings of articles, each `read` so far
news_labels/cuts.jsonl       for some clauses, whether a sentence can start with each, and end with it (? if unjudged)
"""

import gzip
import json
import random
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from news_labels.overlap import with_leads, with_main_like
from news_labels.splicing import Splicer, joined, own_credits

from zhaiyao.jit import Singles
from zhaiyao.methods.auto.news.cuts import Costs
from zhaiyao.methods.auto.news.piece_features import PIECE_FEATURES
from zhaiyao.methods.auto.news.weights import LANGUAGE
from zhaiyao.models.file import Model
from zhaiyao.models.network import Layers
from zhaiyao.training.network import SparseRecipe
from zhaiyao.training.news.articles import Article, Group, as_bytes, groups_of
from zhaiyao.training.news.cuts import fit_cuts
from zhaiyao.training.news.furniture import fit_furniture
from zhaiyao.training.news.grammar import with_grammar, with_sentence_seams
from zhaiyao.training.news.main_news import fit_main_news, parse, with_news_wording
from zhaiyao.training.news.part import NewsPart, empty_table
from zhaiyao.version import __version__

HERE = Path(__file__).parent
# Sources with little furniture, or only their own fixed credits, for splicing into: how many, and their weight.
CLEAN = {
    "zh/headlines-cna": (900, 0.2),
    "zh/headlines-xinhua": (500, 0.3),
    "zh/headlines-zaobao": (2500, 0.12),
    "zh/headlines-finance": (1200, 0.2),
    "zh/rfi": (600, 0.1),
    "zh/bbc": (400, 0.1),
    "zh/peoples-daily": (600, 0.2),
    "zh/nyt": (180, 0.1),
    "zh/solidot": (70, 0.2),
    "zh/vcsum": (95, 0.5),
    "en/cnn": (700, 0.6),
    "en/dailymail": (400, 0.1),
    "en/scisummnet": (300, 0.3),
}
# Sources whose references show roughly where the main news is, and how many to take.
HEADLINED = {
    "zh/headlines-cna": 3000,
    "zh/headlines-zaobao": 5000,
    "zh/headlines-xinhua": 500,
    "zh/headlines-finance": 2200,
    "zh/ttnews": 420,
    "en/cnn": 700,
    "en/dailymail": 2200,
}
# Sources whose sentences teach where one can end and the next start.
PROSE = (
    "headlines-cna headlines-finance headlines-xinhua headlines-zaobao peoples-daily ttnews rfi cail".split()
)
COSTS = Costs(
    cut=0.04,
    inside_clause=0.12,
    before_preposition=0.4,
    weak=1.5,
    no_comma=0.4,
    lost_period=0.6,
    lost_contrast=0.8,
    lost_subject=0.2,
    lost_source=0.5,
    aside=0.03,
    doubtful_start=2.0,
    doubt=6.0,
    unlikely=0.6,
    last_resort=12.0,
    part_worth=0.55,
)
SAMPLE = 60  # characters, by which a reprint is known
WHOLE_WEIGHT = 2.5  # of an article that was labelled to its end, beside an opening
FLASHES = 0.2  # the share of clean articles that also give a very short text
VERDICTS = {"0": 0.0, "1": 1.0, "?": np.nan}
ROUGH_WORDING = SparseRecipe(passes=2, rate=0.04)
SENTENCE_END = re.compile(r"。(?![”」])|\. |\n")

Row = dict[str, Any]


class Corpora:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cache  # noqa: B019
    def rows(self, name: str, split: str = "train") -> list[Row]:
        with gzip.open(self.folder / f"{name}.{split}.jsonl.gz") as lines:
            return [json.loads(line) for line in lines]

    @cache  # noqa: B019
    def unlabelled(self) -> dict[str, str]:
        """The texts of zh/mainland by id, less the labelled ones, some of which are for scoring, and their reprints."""
        labelled = [row for split in ("train", "dev") for row in self.rows("zh/mainland-labelled", split)]
        whole = {row["raw_text"] for row in labelled}
        samples = {row["raw_text"][start : start + SAMPLE] for row in labelled for start in (100, 200)}
        samples = {sample for sample in samples if len(sample) == SAMPLE}
        return {
            row["doc_id"]: text
            for row in self.rows("zh/mainland")
            if (text := row["raw_text"]) not in whole
            and samples.isdisjoint(text[start : start + SAMPLE] for start in range(400))
        }

    def labelled(self) -> list[Article]:
        return [
            Article(row["raw_text"], row["furniture"], row["headline"], row["main"], WHOLE_WEIGHT)
            for row in self.rows("zh/mainland-labelled")
        ]

    def openings(self) -> Iterator[tuple[Article, int]]:
        """Each with how far it was read for furniture, which is 0 if only its main news is labelled."""
        texts = self.unlabelled()
        for line in (HERE / "news_labels/openings.tsv").read_text("utf-8").splitlines()[1:]:
            doc_id, read, *labels = line.split("\t")
            if doc_id in texts:
                yield Article(texts[doc_id], *map(spans_in, labels)), int(read)

    def headlines(self) -> list[str]:
        return [
            headline
            for name in CLEAN
            if name.startswith("zh")
            for row in self.rows(name)
            if (headline := headline_of(name, row))
        ]


def spans_in(cell: str) -> list[list[int]]:
    return [[int(offset) for offset in span.split("-")] for span in cell.split()]


def headline_of(name: str, row: Row) -> str:
    if "headlines" in name or name in HEADLINED:
        return re.sub("^（.*?）", "", row["reference_summary"].partition("\n")[0].strip(" ."))
    return row.get("title") or ""


def shortened(text: str, length: int) -> str:
    """The opening and the last sentences, where furniture is."""
    opening = SENTENCE_END.search(text, length)
    close = SENTENCE_END.search(text, max(length + 60, len(text) - length // 2))
    if not opening or not close or close.end() <= opening.end():
        return text if not opening or len(text) < 3 * length else text[: opening.end()]
    return text[: opening.end()] + text[close.end() :]


def flash(text: str, rng: random.Random) -> str:
    """One to three short sentences. A text that short is all opening and all close, but is no furniture."""
    short = re.findall(r"(?<=[。\n])[^。\n]{8,40}。|(?<=\. )[A-Z][^.\n]{20,90}\. ", text)
    return rng.choice(["", "\n"]).join(short[: rng.randint(1, 3)])


def spliced(corpora: Corpora, rng: random.Random) -> Iterator[Article]:
    for name, (count, weight) in CLEAN.items():
        language = name[:2]
        for row in corpora.rows(name)[:count] * (2 if name == "en/cnn" else 1):
            text = shortened(row["raw_text"], 300 if language == "zh" else 900)
            if name.endswith(("cna", "xinhua")) and not re.match("（中央社|新华社(?!.{0,16}电题)", text):
                continue  # it has furniture that no pattern marks
            if name == "en/cnn":
                text = re.sub(r"^[^.()]{0,40}\(CNN\)", "", text) if rng.random() < 0.8 else text
                text = re.sub(r"(?<=[a-z]{3}\.) (?=[A-Z])", "\n", text) if rng.random() < 0.5 else text
            unpunctuated_share = 0.5 if name == "zh/vcsum" else 0.03  # as subtitles and notes are
            if language == "zh" and rng.random() < unpunctuated_share:
                yield (
                    Article(re.sub("[，。]", "\n", text), weight=weight)
                    if name in ("zh/vcsum", "zh/rfi")
                    else Article("")
                )
            if rng.random() < FLASHES and not name.endswith(("cna", "xinhua")):
                yield joined(own_credits(flash(text, rng)), weight)
            yield joined(Splicer(text, language, rng).dressed(headline_of(name, row)), weight)


def learn_seams(corpora: Corpora, rng: np.random.Generator) -> Singles:
    texts = list(corpora.unlabelled().values())
    texts += [row["raw_text"] for name in PROSE for row in corpora.rows(f"zh/{name}")]
    found = [article.text[start:end] for article, _ in corpora.openings() for start, end in article.headline]
    return with_sentence_seams(empty_table(), texts, corpora.headlines() + 3 * found, rng)


def learn_furniture(
    corpora: Corpora, labelled: list[Article], table: Singles, rng: np.random.Generator
) -> tuple[Singles, Layers]:
    openings = [article._replace(text=article.text[:read]) for article, read in corpora.openings() if read]
    openings = [a._replace(text=a.text[: max(a.text.rfind("。") + 1, 100)]) for a in openings]
    openings = [
        a._replace(furniture=within(a.furniture, a.text), headline=within(a.headline, a.text))
        for a in openings
    ]
    return fit_furniture([*labelled, *openings, *spliced(corpora, random.Random(0))], table, None, rng)


def within(spans: Any, text: str) -> list[tuple[int, int]]:
    return [(start, min(end, len(text))) for start, end in spans if start < len(text)]


def learn_from_headlines(
    corpora: Corpora, table: Singles, furniture: Layers, rng: np.random.Generator
) -> tuple[Singles, list[Article]]:
    """Also returns English articles with rough labels, since English has no others."""
    stored = as_bytes(table)
    network = furniture.reading(PIECE_FEATURES)
    groups = [
        parse(group, stored, network) for group in groups_of(map(Article, corpora.unlabelled().values()))
    ]
    english: list[Article] = []
    for name, count in HEADLINED.items():
        rows = corpora.rows(name)[:count]
        headlines = (headline_of(name, row) for row in rows)
        for group in groups_of(Article(row["raw_text"][: 700 if name[:2] == "zh" else 3000]) for row in rows):
            groups.append(parsed := parse(group, stored, network))
            group.articles = with_main_like(
                parsed, [next(headlines) for _ in group.articles].__getitem__, 0.15
            )
            if name.startswith("en"):
                english += with_leads(parsed)
    table = with_grammar(table, groups, rng)
    return with_news_wording(table, groups, ROUGH_WORDING, rng), english


def learn_cuts(
    corpora: Corpora, with_main: list[Article], table: Singles, furniture: Layers, rng: np.random.Generator
) -> Layers:
    """The network weighs where the main news seems to be, so that is learned here without these articles."""
    rows = read_lines(HERE / "news_labels/cuts.jsonl")
    texts = {
        (name, row["doc_id"]): row["raw_text"]
        for name in {row["set"] for row in rows}
        for row in corpora.rows(name)
    }
    judged = {texts[row["set"], row["doc_id"]] for row in rows}
    others = [article for article in with_main if article.text not in judged]
    table, main = fit_main_news(others, table, furniture.reading(PIECE_FEATURES), None, rng)
    stored = as_bytes(table)
    group = Group([Article(texts[row["set"], row["doc_id"]]) for row in rows])
    parsed = parse(group, stored, furniture.reading(PIECE_FEATURES))
    labels = {
        (d, start): (VERDICTS[can_start], VERDICTS[can_end], 1)
        for d, row in enumerate(rows)
        for start, can_start, can_end in zip(row["starts"], row["can_start"], row["can_end"], strict=True)
    }
    clauses = zip(parsed.owners.tolist(), parsed.spans()[0].tolist(), strict=True)
    known = np.array([labels.get(clause, (0, 0, 0)) for clause in clauses], float)
    return fit_cuts([(parsed, known[:, :2], known[:, 2])], stored, main, rng)


def read_lines(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def build(corpora: Corpora) -> NewsPart:
    rng = np.random.default_rng(0)
    labelled = corpora.labelled()
    table, furniture = learn_furniture(corpora, labelled, learn_seams(corpora, rng), rng)
    table, english = learn_from_headlines(corpora, table, furniture, rng)
    with_main = [*labelled, *(article for article, _ in corpora.openings()), *english]
    cuts = learn_cuts(corpora, with_main, table, furniture, rng)
    table, main = fit_main_news(with_main, table, furniture.reading(PIECE_FEATURES), None, rng)
    return NewsPart(table, furniture, main, cuts, COSTS)


def as_model(part: NewsPart) -> Model:
    return Model.build({"zhaiyao": __version__, "seed": 0}, {f"news/{LANGUAGE}": part.learned()})


if __name__ == "__main__":
    (HERE.parent / "src/zhaiyao/data/models/news.model").write_bytes(
        as_model(build(Corpora(Path(sys.argv[1])))).data
    )
