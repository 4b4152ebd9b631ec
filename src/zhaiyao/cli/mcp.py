"""`mcp`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from zhaiyao.errors import needs


def mcp(
    folders: Annotated[
        list[Path], Argument(metavar="FOLDER...", help="Nothing outside these is read.", show_default=False)
    ],
) -> None:
    """Let an MCP client outline, summarize and question files, over standard input and output."""
    with needs("mcp", "The MCP server"):
        from zhaiyao.integrations.mcp.server import create_server

    create_server(folders).run()
