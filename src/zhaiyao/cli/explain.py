"""`--explain`: the source with the chosen sentences marked, why they were chosen, and what was trimmed."""

from collections.abc import Sequence

from rich.table import Column, Table
from rich.text import Text

from zhaiyao.cli.terminal import console
from zhaiyao.console import printable
from zhaiyao.spans import Sentence, pieces
from zhaiyao.summary import JointSummary, Summary


def explain(summary: Summary | JointSummary, names: Sequence[str] = ()) -> None:
    """`names` are those of several documents."""
    out = console()
    sources = [summary.source] if isinstance(summary, Summary) else summary.sources
    for document, source in enumerate(sources):
        heading = f"== {printable(names[document])} ==\n" if names else ""
        chosen = [sentence for sentence in summary.sentences if sentence.document == document]
        out.print(Text(heading) + _marked(source, chosen), soft_wrap=True)
    prefixes = [f"{printable(name)} " for name in names] or [""] * len(sources)
    out.print()
    out.print(_table_of_chosen(summary, prefixes))
    trimmed = _table_of_trimmed(summary, prefixes)
    if trimmed.row_count:
        out.print()
        out.print(trimmed)


def _table_of_chosen(summary: Summary | JointSummary, prefixes: Sequence[str]) -> Table:
    """`prefixes` has what is written before the offsets of each document."""
    ranks = {(sentence.document, sentence.index): rank for rank, sentence in enumerate(summary.ranking, 1)}
    table = Table(
        "#", "rank", "score", "offsets", Column("sentence", overflow="fold"), box=None, pad_edge=False
    )
    for sentence in summary.sentences:
        rank = f"{ranks[sentence.document, sentence.index]}/{len(ranks)}"
        spans = " ".join(f"{part.start}:{part.end}" for part in sentence.parts)
        offsets = prefixes[sentence.document] + spans
        table.add_row(str(sentence.index), rank, f"{sentence.score:.3f}", offsets, _described(sentence))
    return table


def _table_of_trimmed(summary: Summary | JointSummary, prefixes: Sequence[str]) -> Table:
    table = Table("trimmed", "why", Column("text", overflow="fold"), box=None, pad_edge=False)
    for omission in summary.omissions:
        offsets = f"{prefixes[omission.document]}{omission.start}:{omission.end}"
        table.add_row(offsets, omission.reason, printable(omission.text.strip()))
    return table


def _marked(source: str, chosen: list[Sentence]) -> Text:
    marked = Text()
    for text, sentence in pieces(source, chosen):
        if sentence is None:
            marked.append(printable(text))
        else:  # the brackets show the choice where colour is lost
            marked.append(f"[{sentence.index}>>{printable(text)}<<]", style="black on yellow")
    return marked


def _described(sentence: Sentence) -> str:
    text = printable(" … ".join(part.text for part in sentence.parts))
    fragment = " (a fragment)" if sentence.fragment else ""
    reason = f"\nWhy: {sentence.reason}." if sentence.reason else ""
    return text + fragment + reason
