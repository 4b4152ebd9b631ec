import asyncio
import os

import pytest
from mcp import Client, StdioServerParameters
from pdfs import lines, pdf_of, text
from support import ZH, command

import zhaiyao
from zhaiyao.integrations.mcp.server import create_server


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "docs"
    folder.mkdir()
    (folder / "桥.txt").write_text(ZH, "gbk")
    chapters = {
        "1 Harbour": "The harbour handled nine million tonnes.",
        "2 Ferry": "A ferry ticket costs four pounds.",
    }
    pages = [text(title, 72, 760, 16, "bold") + lines([body], 72, 720) for title, body in chapters.items()]
    (folder / "report.pdf").write_text(pdf_of(pages, [("1 Harbour", 1), ("2 Ferry", 2)]))
    (tmp_path / "secret.txt").write_text("The code is 4711.")
    (folder / "link.txt").symlink_to(tmp_path / "secret.txt")
    return folder


def call(server, *calls):
    """Each call is a tool and its arguments. Gives each one's text, after "error: " if it failed."""

    async def session():
        async with Client(server) as client:
            return [await client.call_tool(tool, arguments) for tool, arguments in calls]

    return ["error: " * result.is_error + result.content[0].text for result in asyncio.run(session())]


def test_the_tools(folder):
    listed, outline, summary, answer, nothing = call(
        create_server([folder]),
        ("list_files", {}),
        ("outline", {"path": "report.pdf"}),
        ("summarize", {"path": "桥.txt", "sentences": 2}),
        ("ask", {"paths": ["桥.txt", "report.pdf"], "question": "How much does a ferry ticket cost?"}),
        ("ask", {"paths": ["桥.txt"], "question": "火星上有水吗"}),
    )
    assert listed == "report.pdf\n桥.txt"
    assert outline.endswith("Pages: 2\n\n- 1 Harbour (p. 1)\n- 2 Ferry (p. 2)")
    assert summary == zhaiyao.summarize(ZH, 2).to_markdown()
    assert answer.startswith("[report.pdf (p. 2) > 2 Ferry]\n")
    assert answer.endswith("A ferry ticket costs four pounds.")
    assert nothing == "Nothing in these files answers the question."


def test_every_tool_refuses_a_path_outside_and_says_why(folder):
    for path in ("../secret.txt", "link.txt", str(folder.parent / "secret.txt")):
        for result in call(
            create_server([folder]),
            ("outline", {"path": path}),
            ("summarize", {"path": path}),
            ("ask", {"paths": ["桥.txt", path], "question": "What is the code?"}),
        ):
            assert result.startswith("error: ")
            assert "in the folders that may be read" in result


def test_a_long_list_is_cut_with_advice(folder):
    for n in range(310):
        (folder / f"note-{n}.md").touch()
    every, some = call(create_server([folder]), ("list_files", {}), ("list_files", {"containing": "E-309"}))
    assert (len(every.splitlines()), "containing" in every, some) == (301, True, "note-309.md")


@pytest.mark.slow
def test_the_command_speaks_over_standard_input_and_output(folder):
    (folder / "broken.pdf").write_text("broken")
    program, *arguments = command("mcp", folder)
    broken, answer = call(
        StdioServerParameters(command=program, args=arguments, env=dict(os.environ)),
        ("summarize", {"path": "broken.pdf"}),
        ("ask", {"paths": ["桥.txt"], "question": "公交票价多少"}),
    )
    assert "broken.pdf cannot be read as a PDF" in broken
    assert "票价3元" in answer
