"""Rebuild the shipped `news` part from the `train` files of the corpora that docs/model.md credits.

python scripts/build_news.py CORPORA

Run build_model.py after it. Four files beside it have model-labelled offsets into those corpora:

news_labels/openings.tsv     furniture, headlines and the main news in the openings of articles, each `read` so far
news_labels/cuts.tsv         for some clauses, whether a sentence can start with each, and end with it (? if unjudged)
news_labels/seams.tsv        where line breaks were lost, after a heading or a caption and after other lines
news_labels/context.tsv      for sentences, by a letter of CONTEXTS, what must be read before each
"""

import gzip
import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from news_labels.overlap import with_leads, with_main_like
from news_labels.splicing import Splicer, joined, own_credits

from zhaiyao.jit import Singles
from zhaiyao.methods.auto.news.cuts import Costs
from zhaiyao.methods.auto.news.labelling import PieceNetworks
from zhaiyao.methods.auto.news.weights import LANGUAGE
from zhaiyao.models.file import Model
from zhaiyao.models.network import Layers
from zhaiyao.training.network import SparseRecipe
from zhaiyao.training.news.articles import Article, Spans, as_bytes, groups_of
from zhaiyao.training.news.context import fit_context
from zhaiyao.training.news.cuts import JudgedCuts, fit_cuts, with_cut_wording
from zhaiyao.training.news.furniture import PieceLayers, fit_furniture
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
    no_comma=2.0,
    lost_period=0.6,
    lost_contrast=0.8,
    lost_subject=0.6,
    lost_source=0.5,
    lost_report=1.0,
    aside=0.03,
    doubtful_start=20.0,
    seam=18.0,
    stray=19.0,
    doubt=16.0,
    unlikely=0.8,
    last_resort=10.0,
    part_worth=0.4,
)
SAMPLE = 60  # characters, by which a reprint is known
WHOLE_WEIGHT = 2.5  # of an article that was labelled to its end, beside an opening
FLASHES = 0.2  # the share of clean articles that also give a very short text
VERDICTS = {"0": 0.0, "1": 1.0, "?": np.nan}
# It can be read alone; after the lead; only after another sentence; or it is no sentence of the article.
# Where only that last question was asked, S is a sentence of the article, and U may be one.
CONTEXTS = {"A": (0, 0, 0), "B": (1, 0, 0), "C": (1, 1, 0)}
CONTEXTS |= {letter: (np.nan, np.nan, stray) for letter, stray in {"X": 1, "U": 0.5, "S": 0}.items()}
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
            Article(
                row["raw_text"],
                row["furniture"],
                row["headline"],
                row["main"],
                WHOLE_WEIGHT,
                heading_ends=None,
            )
            for row in self.rows("zh/mainland-labelled")
        ]

    def openings(self) -> Iterator[Article]:
        """Where only the main news is labelled, `read` is 0."""
        texts = self.unlabelled()
        for doc_id, read, *labels in read_table("openings.tsv"):
            if doc_id in texts:
                yield Article(texts[doc_id], *map(spans_in, labels), read=int(read))

    def seams(self) -> dict[str, Article]:
        """By its whole text, as much of each article as was read."""
        texts = self.unlabelled()
        return {
            texts[doc_id]: Article(
                texts[doc_id][: int(read)], heading_ends=numbers_in(headings), line_ends=numbers_in(lines)
            )
            for doc_id, read, headings, lines in read_table("seams.tsv")
        }

    @cache  # noqa: B019
    def texts(self, name: str) -> dict[str, str]:
        return {row["doc_id"]: row["raw_text"] for row in self.rows(name)}

    def headlines(self) -> list[str]:
        return [
            headline
            for name in CLEAN
            if name.startswith("zh")
            for row in self.rows(name)
            if (headline := headline_of(name, row))
        ]


def read_table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (HERE / "news_labels" / name).read_text("utf-8").splitlines()[1:]]


def numbers_in(cell: str) -> list[int]:
    return [int(number) for number in cell.split()]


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
    found = [article.text[start:end] for article in corpora.openings() for start, end in article.headline]
    return with_sentence_seams(empty_table(), texts, corpora.headlines() + 3 * found, rng)


def learn_furniture(
    corpora: Corpora, table: Singles, rng: np.random.Generator
) -> tuple[Singles, PieceLayers]:
    articles = [*corpora.labelled(), *with_seams(corpora), *spliced(corpora, random.Random(0))]
    return fit_furniture(articles, table, None, rng)


def with_seams(corpora: Corpora) -> Iterator[Article]:
    """Each opening, as far as it was read for furniture or for seams."""
    seams = corpora.seams()
    for article in corpora.openings():
        assert article.read is not None
        end = max(article.text.rfind("。", 0, article.read) + 1, 100) if article.read else 0
        article = seams.get(article.text, Article(article.text[:end], heading_ends=None))._replace(
            furniture=within(article.furniture, end), headline=within(article.headline, end), read=end
        )
        if article.text:
            yield article


def within(spans: Spans, limit: int) -> list[tuple[int, int]]:
    return [(start, min(end, limit)) for start, end in spans if start < limit]


def learn_from_headlines(
    corpora: Corpora, table: Singles, networks: PieceNetworks, rng: np.random.Generator
) -> tuple[Singles, list[Article]]:
    """Also returns English articles with rough labels, since English has no others."""
    stored = as_bytes(table)
    groups = [
        parse(group, stored, networks) for group in groups_of(map(Article, corpora.unlabelled().values()))
    ]
    english: list[Article] = []
    for name, count in HEADLINED.items():
        rows = corpora.rows(name)[:count]
        headlines = (headline_of(name, row) for row in rows)
        for group in groups_of(Article(row["raw_text"][: 700 if name[:2] == "zh" else 3000]) for row in rows):
            groups.append(parsed := parse(group, stored, networks))
            group.articles = with_main_like(
                parsed, [next(headlines) for _ in group.articles].__getitem__, 0.15
            )
            if name.startswith("en"):
                english += with_leads(parsed)
    table = with_grammar(table, groups, rng)
    return with_news_wording(table, groups, ROUGH_WORDING, rng), english


def judged_cuts(corpora: Corpora, table: Singles, networks: PieceNetworks) -> Iterator[JudgedCuts]:
    verdicts: dict[str, dict[int, tuple[float, float]]] = defaultdict(dict)
    for name, doc_id, starts, can_start, can_end in read_table("cuts.tsv"):
        for start, *own in zip(numbers_in(starts), can_start, can_end, strict=True):
            verdicts[corpora.texts(name)[doc_id]][start] = VERDICTS[own[0]], VERDICTS[own[1]]
    stored = as_bytes(table)
    for group in groups_of(map(Article, verdicts)):
        parsed = parse(group, stored, networks)
        clauses = zip(parsed.owners.tolist(), parsed.spans()[0].tolist(), strict=True)
        y = [verdicts[group.articles[d].text].get(start, (np.nan, np.nan)) for d, start in clauses]
        yield JudgedCuts(parsed, np.array(y))


def guess_main_news(
    with_main: list[Article],
    table: Singles,
    networks: PieceNetworks,
    rng: np.random.Generator,
    judged: Sequence[JudgedCuts],
) -> tuple[Singles, Layers]:
    """The cut network weighs where the main news seems to be, so it learns from a guess made without its articles."""
    texts = {article.text for own in judged for article in own.parsed.group.articles}
    others = [article for article in with_main if article.text not in texts]
    return fit_main_news(others, table, networks, None, rng)


def learn_context(
    corpora: Corpora, table: Singles, networks: PieceNetworks, rng: np.random.Generator
) -> tuple[Singles, Layers]:
    verdicts = {
        corpora.texts(name)[doc_id]: dict(zip(numbers_in(places), map(CONTEXTS.get, letters), strict=True))
        for name, doc_id, places, letters in read_table("context.tsv")
    }
    return fit_context(verdicts, table, networks, rng)


def build(corpora: Corpora) -> NewsPart:
    rng = np.random.default_rng(0)
    table, pieces = learn_furniture(corpora, learn_seams(corpora, rng), rng)
    networks = pieces.networks()
    table, context = learn_context(corpora, table, networks, rng)
    table, english = learn_from_headlines(corpora, table, networks, rng)
    with_main = [*corpora.labelled(), *corpora.openings(), *english]
    judged = list(judged_cuts(corpora, table, networks))
    cuts = fit_cuts(judged, partial(guess_main_news, with_main, table, networks, rng), rng)
    table, main = fit_main_news(with_main, with_cut_wording(table, judged, rng), networks, None, rng)
    return NewsPart(table, pieces, context, main, cuts, COSTS)


def as_model(part: NewsPart) -> Model:
    return Model.build({"zhaiyao": __version__, "seed": 0}, {f"news/{LANGUAGE}": part.learned()})


if __name__ == "__main__":
    (HERE.parent / "src/zhaiyao/data/models/news.model").write_bytes(
        as_model(build(Corpora(Path(sys.argv[1])))).data
    )
