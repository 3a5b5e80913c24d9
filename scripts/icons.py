"""Paint the home-screen icons from icon.svg, in Chromium: python -m scripts.icons"""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

FOLDER = Path(__file__).parent.parent / "partynight" / "static" / "icons"
SIZES = (192, 512)
# Phones cut their own shape out of the square, so the drawing keeps to the middle.
STYLE = """
body { margin: 0; background: #27357a; }
svg { display: block; width: 100vw; height: 100vh; scale: 0.78; }
"""


def main() -> None:
    drawing = (FOLDER / "icon.svg").read_text()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size in SIZES:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f"<style>{STYLE}</style>{drawing}")
            painted = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            painted.quantize(64).save(FOLDER / f"icon-{size}.png", optimize=True)


if __name__ == "__main__":
    main()
