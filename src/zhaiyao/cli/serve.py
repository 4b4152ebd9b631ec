"""`serve`."""

from typing import Annotated

from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.errors import needs


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, Option(help="0.0.0.0 lets other machines in. There is no authentication.")
    ] = "127.0.0.1",
    model: a.ModelFile = None,
    stopwords: a.Stopwords = None,
    user_words: a.UserWords = None,
    thesaurus: a.Thesaurus = None,
) -> None:
    """Start the HTTP API and the web page."""
    with needs("server", "serve"):
        from zhaiyao.server import serve as start
    from zhaiyao.summarizer import Summarizer

    start(Summarizer(model=model, thesaurus=thesaurus, **a.word_lists(stopwords, user_words)), host, port)
