"""The command line. Commands turn arguments into options, and import what they need when they run."""

import codecs
import gc
import io
import logging
import sys
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Annotated

import typer

from zhaiyao.cli.terminal import Messages, tell
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.paths import system_errors
from zhaiyao.version import __version__

_COMMANDS = {
    "summarize": "summarize:summarize",
    "compress": "compress:compress",
    "keywords": "keywords:keywords",
    "prepare": "corpus:prepare",
    "inspect": "corpus:inspect",
    "rouge": "rouge:rouge",
    "compare": "experiment:experiment",
    "sweep": "experiment:experiment",
    "runs": "log:runs",
    "train": "train:train",
    "serve": "serve:serve",
    "mcp": "mcp:mcp",
    "warmup": "warmup:warmup",
}
_HELP = {  # of the commands that share a function, and so a docstring
    "compare": "Run methods side by side on a corpus with references.",
    "sweep": "Try a method's settings over a range, and check the winner.",
}
_MESSAGES = Messages()


def application(arguments: Sequence[str] = ()) -> typer.Typer:
    """With only the command that the arguments name, if they name one: building the others takes time."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in _COMMANDS.keys() & arguments[:1] or _COMMANDS:
        command = resolve_name(f"{__name__}.{_COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, help=_HELP.get(name))(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"zhaiyao {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """The key sentences of Chinese and English text, and ROUGE to score them."""
    log = logging.getLogger("zhaiyao")
    log.addHandler(_MESSAGES)
    log.setLevel(logging.INFO)


def main() -> None:
    gc.set_threshold(200_000)  # importing makes many objects and no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # ASCII means that no locale is set, as in a cron job. A GBK console has no emoji.
            encoding = "utf-8" if codecs.lookup(stream.encoding).name == "ascii" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        with system_errors():
            application(sys.argv[1:])()
    except ZhaiyaoError as error:
        _fail(str(error))
    except MemoryError:
        _fail("Out of memory. Split the input, or use fewer --workers.")
    finally:
        gc.freeze()  # collecting the imported objects at exit would take a tenth of a second


def _fail(message: str) -> None:
    tell(f"zhaiyao: {message}")
    sys.exit(1)
