"""`rouge`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from typer import Argument, Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.terminal import print_json, print_table
from zhaiyao.errors import ZhaiyaoError

if TYPE_CHECKING:
    from zhaiyao.jit import Floats
    from zhaiyao.scoring.results import RougeScores


def rouge(
    candidates: Annotated[Path, Argument(help="A summary on each line, or records with a doc_id.")],
    references: Annotated[list[Path], Argument(help="The same. Further files give further references.")],
    metrics: a.Metrics = "rouge1,rouge2,rougeL",
    unit: Annotated[str, Option(help="char, word, space, ascii or verbatim.")] = "char",
    stem: a.Stem = False,
    stemmer: Annotated[str | None, Option(help="perl, which --stem uses, or nltk.")] = None,
    remove_stopwords: Annotated[bool, Option("--remove-stopwords", help="Leave out our stop words.")] = False,
    stopwords: Annotated[Path | None, Option(help="Leave out the words in this file.")] = None,
    distinct: Annotated[bool, Option("--distinct", help="Count each n-gram once.")] = False,
    multi_reference: a.MultiReference = "pool",
    max_words: Annotated[int | None, Option(help="Cut both sides to this many words.")] = None,
    max_chars: Annotated[int | None, Option(help="Cut both sides to this many characters.")] = None,
    against: Annotated[
        Path | None, Option(help="Another system's summaries, for a paired test of F1.")
    ] = None,
    per_document: Annotated[
        Path | None, Option(help="Write each document's scores to this .jsonl or .csv.")
    ] = None,
    candidate_field: Annotated[str | None, Option(help="The field that holds the summary.")] = None,
    reference_field: a.ReferenceField = None,
    id_field: a.IdField = None,
    encoding: a.Encoding = None,
    seed: a.Seed = 0,
    as_json: a.Json = False,
) -> None:
    """Score saved summaries against their references."""
    from zhaiyao.files.corpora.fields import Fields
    from zhaiyao.files.corpora.pairs import align, read_summaries
    from zhaiyao.files.output import check_output
    from zhaiyao.scoring.scorer import score
    from zhaiyao.scoring.settings import settings_from
    from zhaiyao.scoring.statistics import paired_test

    options = {
        "unit": unit,
        "stem": stem or bool(stemmer) if stemmer in (None, "perl") else stemmer,
        "stopwords": a.word_lists(stopwords, None).get("stopwords", remove_stopwords),
    }
    options |= {
        "distinct": distinct,
        "multi_reference": multi_reference,
        "max_words": max_words,
        "max_chars": max_chars,
    }
    settings = settings_from(metrics, options)
    if per_document:
        check_output(per_document, [candidates, *references, against or candidates])
    own_fields, gold_fields = (
        Fields(text=candidate_field, id=id_field),
        Fields(reference=reference_field, id=id_field),
    )
    ours = read_summaries(candidates, own_fields, "candidate", encoding)
    gold = list(
        zip(
            *(align(ours, read_summaries(path, gold_fields, "reference", encoding)) for path in references),
            strict=False,
        )
    )
    while gold and not (
        ours[len(gold) - 1].text.strip() or gold[-1][0].has_id or any(gold[-1][0].references)
    ):
        gold.pop()  # blank lines at the end of both files
    if not gold:
        raise ZhaiyaoError(f"{candidates} has no summaries to score.")
    texts = [[text for record in records for text in record.references] or "" for records in gold]

    def scored(system: list[str]) -> "RougeScores[Floats]":
        return score(
            system[: len(gold)],
            list(texts),
            settings,
            name=lambda n: " and ".join(str(r.place) for r in gold[n]),
        )

    scores, tests = scored([record.text for record in ours]), {}
    if against:
        other = scored(
            [
                record.text
                for record in align(ours, read_summaries(against, own_fields, "candidate", encoding))
            ]
        )
        tests = {metric: paired_test(scores[metric].f1, other[metric].f1, seed) for metric in scores}
    if per_document:
        _write_each(per_document, [record.doc_id for record in ours], scores)
    figures = scores.aggregate(seed)
    if as_json:
        print_json(
            msgspec.to_builtins(
                figures.to_dict() | {"documents": len(gold)} | ({"against": tests} if tests else {})
            )
        )
        return
    rows = [[metric, *map(str, parts), parts.f1.interval()] for metric, parts in figures.items()]
    print_table(["", "precision", "recall", "F1", "95% interval of F1"], rows)
    if tests:
        rows = [
            [metric, f"{100 * t.mean:+.2f}", t.interval(), f"{t.p_value:.4f}"] for metric, t in tests.items()
        ]
        print_table(["", f"F1 over {against}", "95% interval", "p"], rows)
    print(f"{len(gold):,} documents; mean ± standard deviation, × 100\n{scores.signature}")


def _write_each(path: Path, ids: list[str | int], scores: "RougeScores[Floats]") -> None:
    from zhaiyao.files.output import BOM, csv_rows, json_line, write_whole

    columns = {
        f"{metric}_{part}": v.tolist() for metric in scores for part, v in scores[metric]._asdict().items()
    }
    names, rows = ["doc_id", *columns], zip(ids, *columns.values(), strict=False)
    if path.suffix.lower() == ".csv":
        write_whole(path, BOM + csv_rows([names, *rows]))
    else:
        write_whole(path, b"".join(json_line(dict(zip(names, row, strict=True))) for row in rows))
