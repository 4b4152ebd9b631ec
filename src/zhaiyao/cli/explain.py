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
    chosen = summary.sentences
    sources = [summary.source] if isinstance(summary, Summary) else summary.sources
    for document, source in enumerate(sources):
        heading = f"== {printable(names[document])} ==\n" if names else ""
        own = [sentence for sentence in chosen if sentence.document == document]
        out.print(Text(heading) + _marked(source, own), soft_wrap=True)
    ranks = {(sentence.document, sentence.index): rank for rank, sentence in enumerate(summary.ranking, 1)}
    table = Table(
        "#", "rank", "score", "offsets", Column("sentence", overflow="fold"), box=None, pad_edge=False
    )
    for sentence in chosen:
        rank = f"{ranks[sentence.document, sentence.index]}/{len(ranks)}"
        name = f"{printable(names[sentence.document])} " if names else ""
        offsets = " ".join(f"{part.start}:{part.end}" for part in sentence.parts)
        table.add_row(
            str(sentence.index), rank, f"{sentence.score:.3f}", name + offsets, _described(sentence)
        )
    out.print()
    out.print(table)
    summaries = [summary] if isinstance(summary, Summary) else summary._summaries
    trimmed = Table("trimmed", "why", Column("text", overflow="fold"), box=None, pad_edge=False)
    for document, part in enumerate(summaries):
        name = f"{printable(names[document])} " if names else ""
        for omission in part.omissions:
            trimmed.add_row(
                f"{name}{omission.start}:{omission.end}", omission.reason, printable(omission.text.strip())
            )
    if trimmed.row_count:
        out.print()
        out.print(trimmed)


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
