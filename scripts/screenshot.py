"""Write docs/page.png: the web page with the example article. Needs Chromium and Playwright."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))


def main() -> None:
    from support import ZH, serving

    with serving() as (url, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 740}, locale="zh-CN")
        page.goto(url)
        page.fill("#text", ZH)
        page.check("[value=textrank]")
        expect(page.locator(".card")).to_have_count(2)
        page.screenshot(path=ROOT / "docs/page.png")


if __name__ == "__main__":
    main()
