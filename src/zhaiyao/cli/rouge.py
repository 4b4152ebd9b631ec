"""`rouge`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from typer import Argument, Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.groups import with_option_groups
from zhaiyao.cli.shared import WordFiles
from zhaiyao.cli.terminal import print_json, print_table
from zhaiyao.errors import ZhaiyaoError, unknown

if TYPE_CHECKING:
    from zhaiyao.files.corpora.records import Record
    from zhaiyao.jit import Floats
    from zhaiyao.scoring.results import RougeScores
    from zhaiyao.scoring.settings import Settings
    from zhaiyao.scoring.statistics import Difference, Estimate

PerDocument = Annotated[Path | None, Option(help="Write each document's scores to this .jsonl or .csv.")]


@dataclass
class RougeOptions:
    metrics: a.Metrics = a.DEFAULT_METRICS
    unit: Annotated[str, Option(help="char, word, space, ascii or verbatim.")] = "char"
    user_words: a.UserWords = None
    stem: a.Stem = False
    stemmer: Annotated[str | None, Option(help="perl, which --stem uses, or nltk.")] = None
    remove_stopwords: Annotated[bool, Option("--remove-stopwords", help="Leave out our stop words.")] = False
    stopwords: Annotated[Path | None, Option(help="Leave out the words in this file.")] = None
    distinct: Annotated[bool, Option("--distinct", help="Count each n-gram once.")] = False
    multi_reference: a.MultiReference = "pool"
    max_words: Annotated[int | None, Option(help="Cut both sides to this many words.")] = None
    max_chars: Annotated[int | None, Option(help="Cut both sides to this many characters.")] = None

    def settings(self) -> "Settings":
        from zhaiyao.scoring.settings import settings_from

        stems = {None: self.stem, "perl": True, "nltk": "nltk"}
        if self.stemmer not in stems:
            raise unknown("stemmer", self.stemmer, ("perl", "nltk"))
        options = {
            "unit": self.unit,
            "stem": stems[self.stemmer],
            "stopwords": self.remove_stopwords,
            "distinct": self.distinct,
            "multi_reference": self.multi_reference,
            "max_words": self.max_words,
            "max_chars": self.max_chars,
        }
        word_files = WordFiles(stopwords=self.stopwords, user_words=self.user_words)
        return settings_from(self.metrics, options | word_files.loaded())


@dataclass
class SummaryFiles:
    candidates: Annotated[Path, Argument(help="A summary on each line, or records with a doc_id.")]
    references: Annotated[list[Path], Argument(help="The same. Further files give further references.")]
    against: Annotated[Path | None, Option(help="Another system's summaries, for a paired test of F1.")] = (
        None
    )
    candidate_field: a.CandidateField = None
    reference_field: a.ReferenceField = None
    id_field: a.IdField = None
    encoding: a.Encoding = None

    def read_candidates(self, path: Path) -> list["Record"]:
        from zhaiyao.files.corpora.fields import Fields
        from zhaiyao.files.corpora.pairs import read_summaries

        return read_summaries(
            path, Fields(text=self.candidate_field, id=self.id_field), "candidate", self.encoding
        )

    def read_references(self, candidates: list["Record"]) -> list[tuple["Record", ...]]:
        """For each candidate, its record in each file of references."""
        from zhaiyao.files.corpora.fields import Fields
        from zhaiyao.files.corpora.pairs import read_summaries, reference_rows

        fields = Fields(reference=self.reference_field, id=self.id_field)
        files = [read_summaries(path, fields, "reference", self.encoding) for path in self.references]
        rows = reference_rows(candidates, files)
        if not rows:
            raise ZhaiyaoError(f"{self.candidates} has no summaries to score.")
        return rows


@with_option_groups
def rouge(
    files: SummaryFiles,
    options: RougeOptions,
    per_document: PerDocument = None,
    seed: a.Seed = 0,
    as_json: a.Json = False,
) -> None:
    """Score saved summaries against their references."""
    from zhaiyao.files.corpora.pairs import align, check_not_references
    from zhaiyao.files.output import check_output, write_rows
    from zhaiyao.scoring.scorer import score
    from zhaiyao.scoring.statistics import paired_test

    settings = options.settings()
    if per_document:
        inputs = [files.candidates, *files.references, files.against, options.stopwords, options.user_words]
        check_output(per_document, inputs)
    candidates = files.read_candidates(files.candidates)
    rows = files.read_references(candidates)
    references = [[text for record in row for text in record.references] or "" for row in rows]

    def scored(path: Path, system: list["Record"]) -> "RougeScores[Floats]":
        if not files.candidate_field:
            check_not_references(path, system, [row[0] for row in rows], files.encoding)
        texts = [record.text for record in system[: len(rows)]]
        return score(
            texts, references, settings, place_of=lambda n: " and ".join(str(r.place) for r in rows[n])
        )

    scores = scored(files.candidates, candidates)
    tests = {}
    if files.against:
        other = scored(files.against, align(candidates, files.read_candidates(files.against)))
        tests = {metric: paired_test(scores[metric].f1, other[metric].f1, seed) for metric in scores}
    if per_document:
        write_rows(per_document, _per_document(candidates, scores))
    figures = scores.aggregate(seed)
    if as_json:
        against = {"against": msgspec.to_builtins(tests)} if tests else {}
        print_json(figures.to_dict() | {"documents": len(rows)} | against)
    else:
        _print_tables(figures, tests, files.against)
        print(f"Documents: {len(rows):,}. Mean ± standard deviation, × 100.\n{scores.signature}")


def _print_tables(
    figures: "RougeScores[Estimate]", tests: dict[str, "Difference"], against: Path | None
) -> None:
    rows = [[metric, *map(str, parts), parts.f1.interval()] for metric, parts in figures.items()]
    print_table(["", "precision", "recall", "F1", "95% interval of F1"], rows)
    if tests:
        rows = [
            [metric, f"{100 * test.mean:+.2f}", test.interval(), f"{test.p_value:.4f}"]
            for metric, test in tests.items()
        ]
        print_table(["", f"F1 over {against}", "95% interval", "p"], rows)


def _per_document(candidates: list["Record"], scores: "RougeScores[Floats]") -> list[dict[str, object]]:
    columns = {"doc_id": [record.doc_id for record in candidates]}
    for metric, score in scores.items():
        columns |= {f"{metric}_{part}": values.tolist() for part, values in score._asdict().items()}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=False)]
