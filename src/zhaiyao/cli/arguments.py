"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from zhaiyao.methods import METHODS

Files = Annotated[
    list[Path] | None,
    Argument(help="Files, folders or patterns; - or nothing reads standard input.", show_default=False),
]
Workers = Annotated[int | None, Option(help="How many cores to use; all if not given.")]
Ray = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Ray cluster; local needs none.")]
Encoding = Annotated[str | None, Option(help="The input's encoding, if it is detected wrongly.")]
Markup = Annotated[str | None, Option(help="text, html or markdown; by default each text shows which.")]
Trim = Annotated[
    bool | None, Option("--trim/--no-trim", help="Cut datelines and the like out of sentences, as auto does.")
]
Query = Annotated[str | None, Option("-q", "--query", help="Pick the sentences that answer this.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Method = Annotated[
    str | None,
    Option(
        "-m",
        "--method",
        help=f"{', '.join(METHODS)}; oracle, on a corpus with references. "
        "Settings follow colons: wsrank:alpha=0.7:redundancy=off.",
    ),
]
Sentences = Annotated[
    int | None, Option("-n", "--sentences", help="How many sentences; 3 if no budget is given.")
]
Ratio = Annotated[float | None, Option(help="This share of the sentences.")]
MaxChars = Annotated[int | None, Option(help="At most this many characters.")]
MaxWords = Annotated[int | None, Option(help="At most this many words.")]
Language = Annotated[
    str | None, Option(help="An ISO 639-1 code, such as zh, en or ja, or other; detected if not given.")
]
Stopwords = Annotated[Path | None, Option(help="A file of stop words, one a line, to use instead of ours.")]
UserWords = Annotated[Path | None, Option(help="A file of words never to cut apart, one a line.")]
Corpus = Annotated[list[Path], Argument(help="Files, folders or patterns.", show_default=False)]
ModelFile = Annotated[Path | None, Option("--model", help="A model from `zhaiyao train`, for auto and IDF.")]
Thesaurus = Annotated[Path | None, Option(help="A WordNet folder or a file of synonyms, for textrank-ext.")]
TextField = Annotated[str | None, Option(help="The field that holds the text, if it is not found unaided.")]
ReferenceField = Annotated[str | None, Option(help="The field that holds the reference summary.")]
TitleField = Annotated[str | None, Option(help="The field that holds the title.")]
IdField = Annotated[str | None, Option(help="The field that holds the id.")]
CandidateField = Annotated[str | None, Option(help="The field that holds a system's summary.")]
DEFAULT_METRICS = "rouge1,rouge2,rougeL"
Metrics = Annotated[
    str, Option(help="Any of rouge1 to rouge4, rougeL, rougeLsum, rougeW, rougeS4, rougeSU4.")
]
Stem = Annotated[bool, Option("--stem", help="Stem English, as ROUGE-1.5.5's -m does.")]
MultiReference = Annotated[str, Option(help="With several references: pool, best or best-recall.")]
Seed = Annotated[int, Option(min=0, help="For whatever is random.")]
