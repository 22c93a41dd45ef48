"""The page's size, and how soon a new Chromium has drawn the built-in world, on loopback."""

import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import browser
import harness

RUNS = 5


class Page(harness.TestCase):
    def test_first_visit(self):
        server = self.serve()
        times = []
        for run in range(RUNS):
            chromium = browser.Browser(self)
            chromium.resize(1280, 720)
            chromium.driver.get(browser.link(server, f"?name=visitor{run}"))
            times.append(chromium.await_world())
            fetched = chromium.evaluate("performance.getEntries().map(e => e.transferSize || 0)")
            chromium.driver.get("about:blank")
        packed = sum(path.stat().st_size for path in browser.PAGE.glob("*.gz"))
        print(f"\nAll files, compressed: {packed / 1000:.0f} kB. "
              f"Fetched by a visit: {sum(fetched) / 1000:.0f} kB.")
        for label, column in zip(("First picture", "Every piece of land"), zip(*times)):
            print(f"{label}: median {statistics.median(column) / 1000:.1f} s, "
                  f"worst {max(column) / 1000:.1f} s of {RUNS}")


if __name__ == "__main__":
    harness.main()
