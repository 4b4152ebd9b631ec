"""The command line. Commands turn arguments into options, and import what they need when they run."""

import codecs
import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from zhaiyao.cli import compress, corpus, experiment, keywords, log, rouge, serve, summarize, train, warmup
from zhaiyao.cli.terminal import Messages, tell
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.version import __version__

_MESSAGES = Messages()

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(summarize.summarize)
app.command()(compress.compress)
app.command()(keywords.keywords)
app.command()(corpus.prepare)
app.command()(corpus.inspect)
app.command()(rouge.rouge)
app.command("compare", help="Run methods side by side on a corpus with references.")(experiment.experiment)
app.command("sweep", help="Try a method's settings over a range, and check the winner.")(
    experiment.experiment
)
app.add_typer(log.runs, name="runs")
app.command()(train.train)
app.command()(serve.serve)
app.command()(warmup.warmup)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"zhaiyao {__version__}")
        raise typer.Exit


@app.callback()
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
    gc.set_threshold(200_000)  # loading Numba makes many objects and no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # ASCII means that no locale is set, as in a cron job. A GBK console has no emoji.
            encoding = "utf-8" if codecs.lookup(stream.encoding).name == "ascii" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        app()
    except ZhaiyaoError as error:
        _fail(str(error))
    except OSError as error:
        _fail(
            f"{os.fsdecode(error.filename)}: {error.strerror}."
            if error.filename
            else f"{error.strerror or error}."
        )
    except MemoryError:
        _fail("Out of memory. Split the input, or use fewer --workers.")
    finally:
        gc.freeze()  # and collecting them at exit takes a tenth of a second


def _fail(message: str) -> None:
    tell(f"zhaiyao: {message}")
    sys.exit(1)
