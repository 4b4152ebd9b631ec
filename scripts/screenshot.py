"""Write docs/page.png: the web page with the example article. Needs Chromium and Playwright."""

import sys
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))

DATELINE = "澜州9月28日电（本报记者）"  # to show trimming


def main() -> None:
    from browsing import chromium
    from support import ZH, serving

    with serving() as (url, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 740}, locale="zh-CN")
        page.goto(url)
        page.fill("#text", ZH.replace("\n\n", f"\n\n{DATELINE}", 1))
        expect(page.locator("del")).to_contain_text([DATELINE])
        page.get_by_role("button", name="轮渡", exact=True).click()
        page.mouse.move(0, 0)
        page.screenshot(path=ROOT / "docs/page.png")


if __name__ == "__main__":
    main()
