"""usage: page_pictures.py FOLDER [SERVER FLAG...]

Saves Chromium's picture of every view by day and by night, to be looked at."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import browser
import harness

SHOTS = [(view, "medium") for view in ("chase", "cab", "seat", "free", "map")] + [
    ("chase", "lowest"), ("chase", "high")]


class Pictures(harness.TestCase):
    def test_every_view(self):
        server = self.serve(*FLAGS)
        admin = server.session("boss", admin=True)
        chromium = browser.Browser(self)
        chromium.resize(960, 540)
        for light, time in (("day", "11:00"), ("night", "22:30")):
            admin.do(f"time {time}")
            for view, quality in SHOTS:
                chromium.driver.get(browser.link(server, f"?name=ada&view={view}&quality={quality}"))
                chromium.await_title("Following")
                if view != "map":
                    chromium.await_world()
                chromium.await_frames(5)
                chromium.driver.save_screenshot(str(FOLDER / f"{light}-{view}-{quality}.png"))
        self.assertEqual(chromium.complaints(), [])


if __name__ == "__main__":
    FOLDER, FLAGS = Path(sys.argv[1]), sys.argv[2:]
    del sys.argv[1:]
    FOLDER.mkdir(parents=True, exist_ok=True)
    harness.main()
