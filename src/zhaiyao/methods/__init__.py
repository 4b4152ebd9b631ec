"""The registry of methods. Each is a `Method` in a file of its own, which is imported when it is first used."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.languages import language_named
from zhaiyao.options import OPTION_NAMES, Options, convert, parse_method

if TYPE_CHECKING:
    from zhaiyao.methods.method import Method

METHODS = {
    "auto": "auto.method:Auto",
    "lead": "classic.lead:Lead",
    "tfidf": "classic.tfidf:Tfidf",
    "textrank": "classic.textrank:TextRank",
    "lsa": "classic.lsa:Lsa",
    "wsrank": "classic.wsrank:WsRank",
    "textrank-ext": "classic.textrank_ext:TextRankExt",
    "lexrank": "classic.lexrank:LexRank",
    "pacsum": "classic.pacsum:PacSum",
    "luhn": "classic.luhn:Luhn",
    "edmundson": "classic.edmundson:Edmundson",
    "sumbasic": "classic.sumbasic:SumBasic",
    "kl": "classic.kl:KlSum",
}
CUSTOM = "custom"  # the name under which a function of the user's is reported
ORACLE = "oracle"  # needs a document with references, so it is not listed with the others
_UNLISTED = {CUSTOM: "method:Method", ORACLE: "classic.oracle:Oracle"}


@cache
def method_type(name: str) -> "type[Method]":
    if name not in METHODS and name not in _UNLISTED:
        raise unknown("method", name, METHODS)
    module, _, attribute = (METHODS | _UNLISTED)[name].partition(":")
    found: type[Method] = getattr(import_module(f"{__name__}.{module}"), attribute)
    return found


@lru_cache(maxsize=256)
def method_for(options: Options) -> "Method":
    return method_type(options.method)(**dict(options.settings))


def owners_of(setting: str) -> list[str]:
    """The methods that have this among their own settings."""
    return [name for name in METHODS if setting in method_type(name).__struct_fields__]


def configure(options: Options, given: Mapping[str, Any]) -> Options:
    """The options with some replaced. `given` has the names that users write, and None for what is not given."""
    try:
        return _configure(options, **given)
    except TypeError:  # a value that cannot be hashed, and so is no option's
        return _configure.__wrapped__(options, **given)


@lru_cache(maxsize=256, typed=True)
def _configure(options: Options, /, **given: Any) -> Options:
    given = {name: value for name, value in given.items() if value is not None}
    if isinstance(spec := given.get("method"), str) and ":" in spec:
        given |= parse_method(spec)
    options = options.changed({name: given.pop(name) for name in OPTION_NAMES if name in given})
    kind = method_type(options.method)
    if options.language is not None:
        language_named(options.language)
    if options.trim and not kind.trims:
        raise ZhaiyaoError(f"{options.method} keeps whole sentences, so it cannot take trim=True. Use auto.")
    for name in given.keys() - kind.__struct_fields__:
        if owners := owners_of(name):
            raise ZhaiyaoError(f"{name} is a setting of {', '.join(owners)}, not of {options.method}.")
        raise unknown("option", name, OPTION_NAMES + kind.__struct_fields__)
    settings = dict(options.settings) | given
    checked = convert(settings, kind)
    return replace(options, settings=tuple((name, getattr(checked, name)) for name in sorted(settings)))
