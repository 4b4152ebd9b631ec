"""Training, from Python. The command calls this."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from numbers import Integral
from typing import Any

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import OTHER_COLUMNS
from zhaiyao.files.corpora.opening import open_corpus
from zhaiyao.files.output import check_output, write_whole
from zhaiyao.files.paths import PathLike, Paths, as_path, as_paths, system_errors
from zhaiyao.files.wordlists import with_words_read
from zhaiyao.jit import Floats
from zhaiyao.runs.progress import GoodRecords, bar
from zhaiyao.scoring.results import RougeScores
from zhaiyao.training.auto import STEPS
from zhaiyao.training.trainer import Trainer, compare_models


@dataclass(frozen=True)
class Training:
    """What a model was learned from, and how it does."""

    documents: int  # that gave the IDF
    examples: int  # that `auto` was fitted on; with none, it stays as shipped
    keyword_examples: int  # that `keywords` was fitted on
    with_furniture: int  # articles from whose labels furniture and headlines were learned
    with_main: int  # likewise, the main news
    held_back: int
    bad: int  # records that were reported and left out
    # Of the new model, the shipped one and the lead, on the documents that were held back.
    scores: dict[str, RougeScores[Floats]]


def train(
    inputs: Paths,
    output: PathLike,
    *,
    from_scratch: bool = False,
    seed: int = 0,
    user_words: Iterable[str] | PathLike | None = None,
    progress: bool = False,
    **reading: Any,
) -> Training:
    """Learn IDF from a corpus, `auto` from its reference summaries and `keywords` from its keywords. Write the model.

    Fields named furniture, headline and main, each a list of [start, end] offsets, teach it to find those.
    `reading` takes the options of `read_corpus`. A bad record is counted, and logged as a warning.
    """
    output = as_path(output)
    inputs = as_paths(inputs)
    if not isinstance(seed, Integral) or seed < 0:
        raise ZhaiyaoError(f"seed must be a whole number, 0 or more; got {seed!r}.")
    with system_errors():
        check_output(output, [*inputs, user_words])
        records = GoodRecords(open_corpus(inputs, reading, [OTHER_COLUMNS], references_matter=True), progress)
        trainer = Trainer(int(seed), from_scratch, **with_words_read({"user_words": user_words}))
        trainer.read(records)
        examples, held = trainer.hold_back()
        steps = count(1)
        with bar("Training", STEPS * len(examples), progress) as update:
            model = trainer.build(examples, lambda: update(next(steps)))
        write_whole(output, model.data)
    return Training(
        documents=sum(frequencies.documents for frequencies in trainer.frequencies.values()),
        examples=sum(map(len, examples.values())),
        keyword_examples=trainer.keywords.fitted,
        with_furniture=len(trainer.labels.with_furniture()),
        with_main=len(trainer.labels.with_main()),
        held_back=len(held),
        bad=records.bad,
        scores=compare_models(model, held) if held else {},
    )
