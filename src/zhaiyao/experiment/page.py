"""The HTML report. Its charts are HTML and inline SVG, so their text is set in the reader's own fonts."""

import json
import re
from collections.abc import Sequence
from importlib import import_module

import msgspec

from zhaiyao.errors import needs, unknown
from zhaiyao.experiment import charts, findings
from zhaiyao.experiment.results import Result, Sample
from zhaiyao.experiment.tables import Tables, name_of
from zhaiyao.experiment.translations import CHINESE
from zhaiyao.unicode import without_surrogates

# The folders of an absolute path, at the start of a string or after a setting's name.
_FOLDERS = re.compile(r"(?:^|(?<==))(?:/|[A-Za-z]:\\)(?:[^:]*[/\\])?")


def check_language(language: str) -> None:
    """Check the language, and that the extra is installed, so that a command can fail before its work."""
    with needs("report", "The HTML report"):
        import_module("jinja2")
    if language not in ("zh", "en"):
        raise unknown("report language", language, ("zh", "en"))


def render(result: Result, samples: Sequence[Sample], language: str) -> str:
    check_language(language)
    import jinja2

    def translate(text: str) -> str:
        return CHINESE.get(text, text) if language == "zh" else text

    result = msgspec.convert(_without_folders(msgspec.to_builtins(result)), Result)
    loader = jinja2.PackageLoader("zhaiyao.experiment")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.globals |= {
        "_": translate,
        "result": result,
        "tables": Tables(result, translate),
        "charts": charts,
        "name_of": name_of,
    }
    page = environment.get_template("report.html").render(
        language=language,
        samples=samples,
        verdict=findings.verdict(result, translate),
        warnings=findings.trained_on_warnings(result, translate),
        plan=json.dumps(msgspec.to_builtins(result.plan), ensure_ascii=False, indent=2),
    )
    return without_surrogates(page)


def _without_folders(value: object) -> object:
    """A report is handed to others, so it names files without the folders that they were in."""
    if isinstance(value, str):
        return _FOLDERS.sub("", value)
    if isinstance(value, dict):
        return {_without_folders(name): _without_folders(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_folders(item) for item in value]
    return value
