"""From what the user passed to a Plan, which holds only what JSON can, so that it can be logged and repeated."""

import os
from collections.abc import Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import Any

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.experiment.ranges import parse_range
from zhaiyao.experiment.results import IN_MEMORY, Plan
from zhaiyao.files.paths import as_path
from zhaiyao.options import LARGEST_COUNT, convert, parse_method

DEFAULT_METHODS = ("auto", "tfidf", "textrank", "lsa", "wsrank")
# The settings that name a file, and the words that they also take.
FILE_SETTINGS = {
    "stopwords": ("default", "none"),
    "user_words": (),
    "idf": ("default", "corpus"),
    "model": ("default",),
    "thesaurus": ("none",),
}
_AS_GIVEN = ("encoding", "skip", "limit", "titles", "candidate_field", "measure", "grid", "seed")
_NAME_LISTS = ("metrics", "units", "best_among")


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def plan_from(paths: Iterable[object], settings: Mapping[str, Any]) -> Plan:
    """`settings` are the keywords of `compare`. Those that are not the plan's own are options for every method."""
    given = {name: value for name, value in settings.items() if value is not None}
    systems = _mapping(given.pop("systems", {}), 'systems={"mine": "out.jsonl"}')
    vary = _mapping(given.pop("vary", {}), 'vary={"k": "1..3"}')
    plan = {name: given.pop(name) for name in _AS_GIVEN if name in given}
    plan |= {name: _names(given.pop(name)) for name in _NAME_LISTS if name in given}
    plan["corpus"] = list(map(_absolute, paths))
    plan["fields"] = {role: given.pop(f"{role}_field", None) for role in ("text", "reference", "title", "id")}
    plan["methods"] = _names(given.pop("methods", DEFAULT_METHODS))
    plan["systems"] = {
        name: _absolute(path) if is_path(path) else IN_MEMORY for name, path in systems.items()
    }
    plan["vary"] = {name.replace("-", "_"): _values(values) for name, values in vary.items()}
    plan["rouge"] = _rouge_options(_mapping(given.pop("rouge", {}), 'rouge={"stem": True}'))
    plan["options"] = {name: _option(name, value) for name, value in given.items()}
    return _checked(convert(plan, Plan))


def files_read(plan: Plan) -> list[str]:
    """Every input, with those that a method's settings or a sweep name."""
    named = [str(value) for name, value in _settings_in(plan) if names_a_file(name, value)]
    return [*plan.corpus, *(path for path in plan.systems.values() if path != IN_MEMORY), *named]


def names_a_file(setting: str, value: object) -> bool:
    return setting in FILE_SETTINGS and value is not None and value not in FILE_SETTINGS[setting]


def _settings_in(plan: Plan) -> Iterator[tuple[str, object]]:
    yield from plan.options.items()
    for method in plan.methods:
        yield from parse_method(method).items()
    for name, values in plan.vary.items():
        yield from ((name, value) for value in values)


def _checked(plan: Plan) -> Plan:
    if plan.skip < 0 or (plan.limit is not None and plan.limit < 1) or plan.seed < 0:
        raise ZhaiyaoError("skip and seed must be 0 or more, and limit 1 or more.")
    if max(plan.skip, plan.limit or 0) > LARGEST_COUNT:
        raise ZhaiyaoError(
            f"skip and limit can be at most {LARGEST_COUNT:,}. For every record, give no limit."
        )
    return plan


def _mapping(value: object, example: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping) or not all(isinstance(name, str) for name in value):
        raise ZhaiyaoError(f"{example.partition('=')[0]} is a dict keyed by names, as in {example}.")
    return value


def _names(names: str | Iterable[str]) -> list[str]:
    if isinstance(names, str):
        return [name.strip() for name in names.split(",") if name.strip()]
    return [_not_a_function(name) for name in (names if isinstance(names, Iterable) else [names])]


def _values(values: object) -> list[Any]:
    if isinstance(values, str):
        return parse_range(values)
    return [_plain(value) for value in (values if isinstance(values, Iterable) else [values])]


def _option(name: str, value: Any) -> Any:
    return _absolute(value) if names_a_file(name, value) else _plain(value)


def _rouge_options(options: Mapping[str, Any]) -> dict[str, Any]:
    if options.get("tokenizer"):
        raise ZhaiyaoError(
            "A tokenizer cannot be logged. Pass it to rouge_many, with the summaries of per_document()."
        )
    for name, keyword in (("unit", "units"), ("metrics", "metrics")):
        if options.get(name) is not None:
            raise ZhaiyaoError(f"An experiment takes {keyword}= as a keyword of its own, not in rouge=.")
    return {name: _plain(value) for name, value in options.items()}


def _plain(value: Any) -> Any:
    """NumPy's numbers as Python's, a path as text, and words as a list."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if isinstance(value, Iterator | KeysView | ValuesView):
        return list(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.tolist() if hasattr(value, "tolist") else _not_a_function(value)


def _not_a_function(value: Any) -> Any:
    if callable(value):
        raise ZhaiyaoError(
            "A function cannot be logged. Make the summaries first, and pass their list in systems=."
        )
    return value


def _absolute(path: Any) -> str:
    """The absolute path, so that a run can be repeated from another folder."""
    if not is_path(path):
        raise ZhaiyaoError(
            f"An experiment has to be repeatable, so it takes a file's path here, not {path!r:.40}."
        )
    return "-" if str(path) == "-" else str(as_path(path).absolute())
