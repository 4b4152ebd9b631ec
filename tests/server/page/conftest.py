import os
from importlib.util import find_spec

import pytest
from browsing import CHROMIUM, chromium

if not os.environ.get("CI") and not (CHROMIUM and find_spec("playwright")):
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def width():
    """A test sets another by parametrizing this."""
    return 1280


@pytest.fixture
def page(browser, server, width):
    """The page in Chinese. It must raise no error, ask no other host, and never be wider than the window."""
    faults = []
    with browser.new_context(
        viewport={"width": width, "height": 800},
        locale="zh-CN",
        permissions=["clipboard-read", "clipboard-write"],
    ) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(server) or faults.append(request))
        page.goto(server)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert faults == []
