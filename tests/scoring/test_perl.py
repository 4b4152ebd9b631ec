"""Precision and recall, document by document, against ROUGE-1.5.5."""

import gzip
import json
import os
import re

import numpy as np
import perl
import pytest
from support import SHARED, needs_corpora

import zhaiyao
from zhaiyao.analysis.characters import decode, encode
from zhaiyao.scoring.stemming import stemmed

pytestmark = pytest.mark.slow

needs_perl = pytest.mark.skipif(
    not (os.environ.get("CI") or perl.is_available()), reason="ROUGE-1.5.5 is not here"
)


def assert_equal(pairs, expected, **settings):
    ours = zhaiyao.rouge_many(*zip(*pairs, strict=True), expected, **settings)
    for metric, values in expected.items():
        np.testing.assert_allclose(np.array(ours[metric][:2]).T, values, rtol=0, atol=5.01e-6, err_msg=metric)


@pytest.mark.parametrize("n", range(len(perl.SETTINGS)))
def test_stored_values(n):
    assert_equal(perl.own_pairs(), json.loads(perl.STORED.read_text())[n], **perl.SETTINGS[n])


def real_pairs(*names):
    """The first five sentences, against the document's references and those of the one before."""
    pairs = []
    for name, count in names:
        with gzip.open(SHARED / f"{name}.dev.jsonl.gz") as lines:
            records = [json.loads(line) for line in lines][:count]
        references = [np.atleast_1d(record["reference_summary"]).tolist() for record in records]
        for n, record in enumerate(records):
            lead = zhaiyao.split_sentences(record["raw_text"])[:5]
            pairs.append(("\n".join(s.text for s in lead), references[n] + references[n - 1] * (n % 3 == 0)))
    return pairs


@needs_perl
@needs_corpora
@pytest.mark.parametrize(
    "settings",
    [{}, {"stem": True, "max_words": 100}, {"stem": True, "multi_reference": "best-recall"}],
    ids=str,
)
def test_real_english(settings):
    pairs = real_pairs(
        ("en/cnn", 288), ("en/dailymail", 300), ("en/scisummnet", 60), ("en/gum", 49), ("en/opinosis", 27)
    )
    assert_equal(pairs, perl.scores(pairs, **settings), unit="ascii", **settings)


@needs_perl
@needs_corpora
@pytest.mark.parametrize("settings", [{}, {"max_words": 100, "multi_reference": "best-recall"}], ids=str)
def test_real_chinese(settings):
    def lines(text):
        plain = re.sub("[^\u3400-\u9fffA-Za-z0-9。！？\n]+", "，", text.strip())
        return plain if "\n" in plain else re.sub("(?<=[。！？])(?=.)", "\n", plain)

    def numbered(text):
        return "\n".join(
            " ".join(re.findall(r"\w+", line)) for line in perl.as_numbers(lines(text), numbers).split("\n")
        )

    numbers = {}
    pairs = real_pairs(("zh/rfi", 200), ("zh/bbc", 100), ("zh/cail", 40))
    mapped = [(numbered(candidate), list(map(numbered, references))) for candidate, references in pairs]
    # Perl's limit counts the characters, which are its words; without one, the raw text must agree too.
    raw = [(lines(candidate), [lines(text) if "\n" in text else lines(text).replace("\n", "") for text in references])
           for candidate, references in pairs]  # fmt: skip
    assert_equal(mapped if settings else raw, perl.scores(mapped, **settings), **settings)


@needs_perl
@needs_corpora
def test_every_stem_in_the_corpora():
    """A word and our stem of it are one token to Perl only if Perl stems both alike, as we do."""
    text = " ".join(gzip.open(path, "rt").read() for path in SHARED.glob("en/*.dev.jsonl.gz"))  # noqa: SIM115
    words = sorted(set(re.findall("[a-z]{4,30}", text.lower())))
    stems = dict(zip(words, decode(stemmed(encode("\n".join(words) + "\n"), True)).split(), strict=True))
    chunks = [words[n : n + 25] for n in range(0, len(words), 25)]
    pairs = [
        (" ".join(chunk), [" ".join(chunk[::2] + [stems[word] for word in chunk[1::2]])]) for chunk in chunks
    ]
    assert_equal(pairs, {"rouge1": perl.scores(pairs, stem=True)["rouge1"]}, stem=True)
