"""`serve`."""

from typing import Annotated

from typer import Option

from zhaiyao.cli.groups import with_option_groups
from zhaiyao.cli.shared import ResourceFiles
from zhaiyao.errors import needs


@with_option_groups
def serve(
    *,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, Option(help="0.0.0.0 lets other machines in. There is no authentication.")
    ] = "127.0.0.1",
    resources: ResourceFiles,
) -> None:
    """Start the HTTP API and the web page."""
    with needs("server", "serve"):
        from zhaiyao.server import serve as start
    from zhaiyao.summarizer import Summarizer

    start(Summarizer(**resources.loaded()), host, port)
