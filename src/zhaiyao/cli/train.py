"""`train`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.reading import Reading, open_corpus
from zhaiyao.cli.terminal import print_table, progress, tell


def train(
    corpus: a.Corpus,
    output: Annotated[Path, Option("-o", "--output", help="The model file to write.")],
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Start from nothing, not from the shipped model.")
    ] = False,
    seed: a.Seed = 0,
    user_words: a.UserWords = None,
    text_field: a.TextField = None,
    reference_field: a.ReferenceField = None,
    title_field: a.TitleField = None,
    encoding: a.Encoding = None,
) -> None:
    """Learn IDF from a corpus, and `auto` too where it has reference summaries."""
    from zhaiyao.files.output import check_output, write_whole
    from zhaiyao.scoring.statistics import paired_test
    from zhaiyao.training.auto import STEPS
    from zhaiyao.training.trainer import FEWEST_EXAMPLES, Trainer, compare_models

    reading = Reading(
        open_corpus(corpus, encoding, text_field, reference_field, title_field, references_matter=True)
    )
    check_output(output, [source.path for source in reading.corpus.sources])
    trainer = Trainer(seed, from_scratch, **a.word_lists(None, user_words))
    trainer.read(reading)
    examples, held = trainer.hold_back()
    with progress("Training", STEPS * len(examples)) as advance:
        model = trainer.build(examples, advance)
    write_whole(output, model.data)
    documents = sum(frequencies.documents for frequencies in trainer.frequencies.values())
    tell(
        f"Wrote {output}: IDF from {documents:,} documents, and auto from {sum(map(len, examples.values())):,}."
    )
    if not held:
        tell(
            f"auto needs {FEWEST_EXAMPLES} documents with references, so with this model it stays as shipped."
        )
    else:
        systems = compare_models(model, held)
        rows = []
        for name, scores in systems.items():
            gain = paired_test(scores["rouge1"].f1, systems["lead"]["rouge1"].f1, seed)
            rows.append(
                [name, *(f"{100 * score.f1.mean():.2f}" for score in scores.values()), gain.interval()]
            )
        print(f"F1 × 100 at 3 sentences, on {len(held):,} documents that were held back:\n")
        print_table(["", *systems["lead"], "rouge1 over lead, 95% interval"], rows)
    reading.finish()
