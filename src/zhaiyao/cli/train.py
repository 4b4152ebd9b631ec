"""`train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.groups import with_option_groups
from zhaiyao.cli.outcome import exit_for
from zhaiyao.cli.shared import InputWithReferences
from zhaiyao.cli.terminal import print_table, tell

if TYPE_CHECKING:
    from zhaiyao.training.api import Training


@with_option_groups
def train(
    *,
    corpus: a.Corpus,
    output: Annotated[Path, Option("-o", "--output", help="The model file to write.")],
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Start from nothing, not from the shipped model.")
    ] = False,
    seed: a.Seed = 0,
    user_words: a.UserWords = None,
    reading: InputWithReferences,
) -> None:
    """Learn IDF from a corpus, `auto` from its reference summaries, and `keywords` from its keywords."""
    from zhaiyao.training import api
    from zhaiyao.training.trainer import FEWEST_EXAMPLES

    done = api.train(
        corpus,
        output,
        from_scratch=from_scratch,
        seed=seed,
        user_words=user_words,
        progress=True,
        **reading.given(),
    )
    tell(f"Wrote {output}: IDF from {done.documents:,} documents, and auto from {done.examples:,}.")
    if done.keyword_examples:
        tell(f"keywords was fitted on the {done.keyword_examples:,} documents that list theirs.")
    if done.with_furniture or done.with_main:
        tell(
            f"Labels: furniture from {done.with_furniture:,} documents, and the main news from {done.with_main:,}."
        )
    if done.held_back:
        _print_scores(done, seed)
    else:
        tell(
            f"auto needs {FEWEST_EXAMPLES} documents with references, so with this model it stays as shipped."
        )
    exit_for(done.bad)


def _print_scores(done: "Training", seed: int) -> None:
    from zhaiyao.scoring.statistics import paired_test

    lead = done.scores["lead"]
    rows = []
    for name, scores in done.scores.items():
        gain = paired_test(scores["rouge1"].f1, lead["rouge1"].f1, seed)
        rows.append([name, *(f"{100 * score.f1.mean():.2f}" for score in scores.values()), gain.interval()])
    print(f"F1 × 100 at 3 sentences, on {done.held_back:,} documents that were held back:\n")
    print_table(["", *lead, "rouge1 over lead, 95% interval"], rows)
