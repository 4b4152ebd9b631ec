"""An MCP server that outlines, summarizes and questions the files under some folders."""
