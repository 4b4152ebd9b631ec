"""Real Chromium, for the tests of the page and for its screenshot."""

import io
import shutil
from contextlib import contextmanager

CHROMIUM = shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def paste(page, text):
    """By the keyboard, into whatever has the focus."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def open_files(page, files):
    """`files` maps names to their text or bytes."""
    chosen = [
        {"name": name, "mimeType": "", "buffer": data.encode() if isinstance(data, str) else data}
        for name, data in files.items()
    ]
    page.set_input_files("#file", chosen)


def hold(page, pattern):
    """Stall the matching requests. Returns the list that their routes are added to."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def wait_for_request(page, held):
    while not held:
        page.wait_for_timeout(10)


def blank_docx():
    import docx

    saved = io.BytesIO()
    docx.Document().save(saved)
    return saved.getvalue()


def shown_parts(text, **options):
    """What the page should highlight, by the library."""
    import zhaiyao

    return [part.text for sentence in zhaiyao.summarize(text, **options).sentences for part in sentence.parts]


def copied(page, button):
    page.click(button)
    page.wait_for_selector(f"{button}:text-matches('已复制|Copied')")
    return page.evaluate("navigator.clipboard.readText()")
