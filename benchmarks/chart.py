"""Write docs/chart.svg: quality against speed, beside sumy, over the eight Chinese sets with summaries."""

from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import peers
from harness import ROOT, heading, one_core, race, records, row, texts
from quality import CHINESE
from summarizers import each, many

import zhaiyao

OURS = ("auto", "lead", "pacsum", "textrank", "lsa")


def ours(method: str, text: str) -> str:
    return zhaiyao.summarize(text, method=method).text


def rouge_1(summarize: object) -> float:
    sets = [records(name)[:100] for name in CHINESE]
    pairs = (
        ([summarize(r["raw_text"]) for r in rows], [r["reference_summary"] for r in rows]) for rows in sets
    )
    return 100 * np.mean([zhaiyao.rouge_many(*pair)["rouge1"].f1.mean() for pair in pairs])


def main() -> None:
    articles = texts("zh/mainland", "train")[:300]
    systems = {method: partial(ours, method) for method in OURS} | {
        f"sumy {name}": peers.sumy(name) for name in peers.SUMY
    }
    with one_core():
        seconds = race(
            {
                name: many(articles * 3, name) if name in OURS else each(f, articles)
                for name, f in systems.items()
            },
            3,
        )
    plt.rcParams |= {
        "svg.fonttype": "none",
        "svg.hashsalt": "zhaiyao",
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    figure, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    heading("Quality against speed", ["system", "ROUGE-1", "articles a second"])
    for name, summarize in systems.items():
        x, y, colour = 1 / seconds[name], rouge_1(summarize), "#a8352a" if name in OURS else "#656b72"
        row(name, f"{y:.1f}", f"{x:,.0f}")
        axes.scatter(x, y, color=colour, s=70 if name == "auto" else 30)
        left = name == "sumy TextRank"
        axes.annotate(
            name,
            (x, y),
            (-7 if left else 7, -3),
            textcoords="offset points",
            color=colour,
            ha="right" if left else "left",
        )
    axes.set(
        xscale="log",
        xlim=(40, 150_000),
        xlabel="articles a second, on one core",
        ylabel="ROUGE-1 F1, mean of 8 Chinese sets",
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    figure.savefig(ROOT / "docs/chart.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
