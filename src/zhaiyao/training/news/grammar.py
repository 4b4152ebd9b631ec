"""What can be learned about wording from text with no labels."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import rjieba

from zhaiyao.jit import Flags, Floats, Singles
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.wording import EDGE, SLOTS, ClauseColumn
from zhaiyao.training.network import SparseExamples, SparseRecipe
from zhaiyao.training.news.articles import Article, as_bytes, groups_of, with_column
from zhaiyao.training.news.furniture import in_pieces, with_line_wording
from zhaiyao.training.news.main_news import Parsed
from zhaiyao.training.news.seams import seam_examples, with_seams

_SEAMS = SparseRecipe(passes=2, rate=0.25, inertia=0.5)
_CLOSES = SparseRecipe(passes=1, rate=0.04, inertia=3.0)
_ARTICLE_OPENING = SparseRecipe(passes=2, rate=0.05)
_OPENINGS = SparseRecipe(passes=2, rate=0.3, inertia=1.0)
_VERBS = SparseRecipe(passes=1, rate=0.1, inertia=1.0)
_EARLY = 8  # sentences
_HEADLINE_SHARE = 0.15  # of sentences that get a headline run into them
_MADE_UP_WEIGHT = 0.25
_RARITY_SCALE = 0.25  # so that the rarest n-gram still fits a byte

_NO_SUBJECT = word.ADVERBIAL | word.RELATIVE | word.VERB | word.PREPOSITION
_ENGLISH_OPENERS = {
    phrase for flag, listed in word.LISTS.items() if flag & _NO_SUBJECT for phrase in listed.split()
}
# On rjieba's parts of speech, a letter for each word: see `_letter`.
_CHINESE_SUBJECT = re.compile("t*m*a*[nr]")
_CHINESE_VERB = re.compile("v(?![^d]{0,3}d)")
_QUOTATION = re.compile("“[^”]*”|《[^》]*》")
_LETTERS = {
    tag: letter
    for letter, tags in {
        "n": "n j s x eng",
        "r": "r",
        "m": "m q",
        "t": "t",
        "a": "a vn b zg",
        "v": "v",
        "d": "uj",
        "-": "ad",
    }.items()
    for tag in tags.split()
}
_TIME_UNITS = frozenset("年 月 日 时 分 点 号 许 月份 年度 季度 时许 当地 时间 北京时间".split())


def with_sentence_seams(
    table: Singles, texts: Iterable[str], headlines: Sequence[str], rng: np.random.Generator
) -> Singles:
    """Learn where a sentence can end and another start, from Chinese text whose full stops are taken out."""
    articles = (_run_together(text, headlines, rng) for text in texts)
    groups = list(groups_of(articles))
    examples = [seam_examples(group, rng) for group in groups]
    folds = [examples[0::2], examples[1::2]]
    pieced = []
    for k in range(2):  # each half is cut at the places that the other half would propose
        own = as_bytes(with_seams(table, folds[1 - k] or folds[k], _SEAMS, rng))
        pieced += [in_pieces(group, own) for group in groups[k::2]]
    return with_line_wording(with_seams(table, examples, _SEAMS, rng), pieced, rng)


def _run_together(text: str, headlines: Sequence[str], rng: np.random.Generator) -> Article:
    lines: list[tuple[str, bool]] = []  # with whether each is a heading
    for n, sentence in enumerate(re.findall("[^。\n]{9,}(?=。)", text)):
        if headlines and (n == 0 or rng.random() < _HEADLINE_SHARE):
            lines.append((headlines[int(rng.integers(len(headlines)))], True))
        if n or not re.search("原标题|记者|来源", sentence[:40]):  # these have seams of their own
            lines.append((sentence, False))
    ends = np.cumsum([len(line) for line, _ in lines], dtype=int).tolist()
    heading_ends = [end for end, (_, is_heading) in zip(ends, lines, strict=True) if is_heading]
    text = "".join(line for line, _ in lines)
    return Article(text, weight=_MADE_UP_WEIGHT, heading_ends=heading_ends, line_ends=ends)


def with_grammar(table: Singles, groups: Sequence[Parsed], rng: np.random.Generator) -> Singles:
    """Learn which clauses open and close a sentence, open an article and have a subject or a verb; and IDF."""
    bags = [parsed.bags() for parsed in groups]

    def examples(targets: Iterable[Floats | Flags], sentences: int | None = None) -> Iterator[SparseExamples]:
        for own, parsed, y in zip(bags, groups, targets, strict=True):
            weights = np.ones(len(y)) if sentences is None else (parsed.places < sentences).astype(float)
            yield SparseExamples(*own, y.astype(float), weights)

    opens = (np.diff(parsed.sentences, prepend=-1) > 0 for parsed in groups)
    closes = (np.diff(parsed.sentences, append=-1) != 0 for parsed in groups)
    is_first = (parsed.places == 0 for parsed in groups)
    table = with_column(
        table, ClauseColumn.OPENS_SENTENCE, map(_only_openings, examples(opens)), _OPENINGS, rng
    )
    table = with_column(table, ClauseColumn.CLOSES_SENTENCE, examples(closes), _CLOSES, rng)
    table = with_column(table, ClauseColumn.OPENS_ARTICLE, examples(is_first, _EARLY), _ARTICLE_OPENING, rng)
    subjects, verbs = zip(*map(_subjects_and_verbs, groups), strict=True)
    table = with_column(
        table, ClauseColumn.HAS_SUBJECT, map(_only_openings, examples(subjects)), _OPENINGS, rng
    )
    table = with_column(table, ClauseColumn.HAS_VERB, examples(verbs), _VERBS, rng)
    counts = sum(np.bincount(slots, minlength=SLOTS) for parsed in groups for slots in parsed.group.text[-2:])
    articles = sum(len(parsed.group.articles) for parsed in groups)
    table[ClauseColumn.RARITY] = _RARITY_SCALE * np.log1p(articles / (counts + 2))
    return table


def _only_openings(examples: SparseExamples) -> SparseExamples:
    features = examples.features[(examples.bounds[:-1, None] + np.arange(EDGE)).ravel()]
    return examples._replace(features=features, bounds=np.arange(len(examples.bounds)) * EDGE)


def _subjects_and_verbs(parsed: Parsed) -> Floats:
    starts, ends = parsed.spans()
    articles = parsed.group.articles
    spans = zip(parsed.owners.tolist(), starts.tolist(), ends.tolist(), strict=True)
    found = [_has_subject_and_verb(articles[d].text[start:end]) for d, start, end in spans]
    return np.array(found, float).reshape(-1, 2).T


def _has_subject_and_verb(clause: str) -> tuple[bool, bool]:
    """Rough rules, which the wording table learns so that no tagger is needed in use."""
    if re.search("[一-鿿]", clause):
        letters = "".join(_letter(*tagged) for tagged in rjieba.tag(_QUOTATION.sub("名称", clause)))
        has_subject = _CHINESE_SUBJECT.match(re.sub("m+t", "t", letters))
        return bool(has_subject), bool(_CHINESE_VERB.search(letters))
    first = clause.split()[0]
    is_participle = first.islower() and first.endswith(("ing", "ed"))
    return not (is_participle or first.isdigit() or first.lower() in _ENGLISH_OPENERS), True


def _letter(text: str, tag: str) -> str:
    """Noun, pronoun (r), number or measure (m), time, modifier (a), verb, 的 (d), or other. Punctuation has none."""
    if not text.isalnum():
        return ""
    if text in _TIME_UNITS:
        return "t"
    return _LETTERS.get(tag) or _LETTERS.get(tag[0], "-")
