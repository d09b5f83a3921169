"""Make the manual's pictures from the demo: python packaging/screenshots.py"""

import os
import tempfile
import time
from pathlib import Path

from photodesk.ui.app import WindowManager, start_application
from photodesk.ui.style import theme

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
SCENES = {
    "naming": ("light", ["map", "move Right", "move Right", "name"]),
    "people": ("light", ["close-popup", "map", "people"]),
    "summary": ("dark", ["all", "smaller", "summarize"]),
    "book": ("light", ["make-book"]),
}


def main() -> None:
    app, window = start_application(), WindowManager().open_demo()
    window.resize(1280, 800)
    window.banners.dismiss("demo")
    FOLDER.mkdir(exist_ok=True)

    def rest() -> None:
        end = time.monotonic() + 0.7
        while time.monotonic() < end or not window.session.idle:
            app.processEvents()

    for name, (theme_name, actions) in SCENES.items():
        theme.choose(theme_name)
        for action in actions:
            rest()
            window.dispatcher.run(action)
        rest()
        (app.activeModalWidget() or window).grab().save(str(FOLDER / f"{name}.jpg"), quality=82)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = scratch
        main()
