"""`--explain`: the source with the chosen sentences marked, and their scores."""

from rich.table import Column, Table
from rich.text import Text

from zhaiyao.cli.terminal import console, printable
from zhaiyao.summary import Summary


def explain(summary: Summary) -> None:
    out, source = console(), Text()
    for text, sentence in summary.pieces():
        if sentence is None:
            source.append(printable(text))
        else:  # the brackets show the choice where colour is lost
            source.append(f"[{sentence.index}>>{printable(text)}<<]", style="black on yellow")
    out.print(source, soft_wrap=True)
    ranks = {sentence.index: rank for rank, sentence in enumerate(summary.ranking, 1)}
    table = Table(
        "#", "rank", "score", "offsets", Column("sentence", overflow="fold"), box=None, pad_edge=False
    )
    for s in summary.sentences:
        text = printable(s.text) + (" (a fragment)" if s.fragment else "")
        text += f"\nWhy: {s.reason}." if s.reason else ""
        table.add_row(
            str(s.index), f"{ranks[s.index]}/{len(ranks)}", f"{s.score:.3f}", f"{s.start}:{s.end}", text
        )
    out.print()
    out.print(table)
