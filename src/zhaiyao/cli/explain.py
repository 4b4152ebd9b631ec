"""`--explain`: the source with the chosen sentences marked, their scores, and why they were chosen."""

from collections.abc import Sequence

from rich.table import Column, Table
from rich.text import Text

from zhaiyao.cli.terminal import console
from zhaiyao.console import printable
from zhaiyao.summary import JointSummary, Summary, pieces


def explain(summary: Summary | JointSummary, names: Sequence[str] = ()) -> None:
    """`names` are those of several documents."""
    out, chosen = console(), summary.sentences
    for d, source in enumerate([summary.source] if isinstance(summary, Summary) else summary.sources):
        marked = Text(f"== {printable(names[d])} ==\n" if names else "")
        for text, sentence in pieces(source, [s for s in chosen if s.document == d]):
            if sentence is None:
                marked.append(printable(text))
            else:  # the brackets show the choice where colour is lost
                marked.append(f"[{sentence.index}>>{printable(text)}<<]", style="black on yellow")
        out.print(marked, soft_wrap=True)
    ranks = {(s.document, s.index): rank for rank, s in enumerate(summary.ranking, 1)}
    table = Table(
        "#", "rank", "score", "offsets", Column("sentence", overflow="fold"), box=None, pad_edge=False
    )
    for s in chosen:
        text = printable(s.text) + " (a fragment)" * s.fragment + (f"\nWhy: {s.reason}." if s.reason else "")
        place = (f"{printable(names[s.document])} " if names else "") + f"{s.start}:{s.end}"
        table.add_row(
            str(s.index), f"{ranks[s.document, s.index]}/{len(ranks)}", f"{s.score:.3f}", place, text
        )
    out.print()
    out.print(table)
