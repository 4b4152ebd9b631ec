"""`summarize`, `keywords` and `warmup`."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.terminal import print_json, printable, tell
from zhaiyao.options import Options


def summarize(
    file: a.File = Path("-"),
    method: a.Method = None,
    sentences: a.Sentences = None,
    ratio: a.Ratio = None,
    max_chars: a.MaxChars = None,
    max_words: a.MaxWords = None,
    language: a.Language = None,
    stopwords: a.Stopwords = None,
    user_words: a.UserWords = None,
    encoding: a.Encoding = None,
    as_json: a.Json = False,
    explain: Annotated[bool, Option("--explain", help="Show the choice in the source, with scores.")] = False,
) -> None:
    """Pick the key sentences of a document."""
    budget = {"sentences": sentences, "ratio": ratio, "max_chars": max_chars, "max_words": max_words}
    options = Options().changed({"method": method, "language": language, **budget})
    text = _read(file, encoding)

    from zhaiyao.summarizer import Summarizer

    summary = Summarizer(**a.word_lists(stopwords, user_words), **msgspec.to_builtins(options)).summarize(
        text
    )
    if not summary.text:
        tell("The document has no text.")
    if as_json:
        print_json(summary.to_dict(explain))
    elif explain:
        from zhaiyao.cli.explain import explain as show

        show(summary)
    elif summary.text:
        print(printable(summary.text))


def keywords(
    file: a.File = Path("-"),
    top: Annotated[int, Option("-n", "--top", help="How many.")] = 10,
    language: a.Language = None,
    stopwords: a.Stopwords = None,
    user_words: a.UserWords = None,
    encoding: a.Encoding = None,
    as_json: a.Json = False,
) -> None:
    """List the words that a document is most about."""
    text = _read(file, encoding)

    from zhaiyao.summarizer import Summarizer

    found = Summarizer(**a.word_lists(stopwords, user_words)).keywords(text, top, language=language)
    if as_json:
        print_json(msgspec.to_builtins(found))
    else:
        for keyword in found:
            print(f"{printable(keyword.text)}\t{keyword.score:.3f}")


def warmup() -> None:
    """Compile every kernel now, as for an image build."""
    from zhaiyao.jit import cache_folder
    from zhaiyao.warmup import warm_up

    warm_up()
    tell(f"Ready. The kernels are in {cache_folder()}.")


def _read(file: Path, encoding: str | None) -> str:
    from zhaiyao.corpus.decoding import decode

    if str(file) == "-":
        return decode(sys.stdin.buffer.read(), "Standard input", encoding)
    return decode(file.read_bytes(), str(file), encoding)
