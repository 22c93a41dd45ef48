#!/usr/bin/env python3
"""Real land: loading it, a day of traffic on it, and drawing it.

    land.py [PART...]    of load, buildings, day and frames; by default all

Times are the processor's, and each is compared with another of the same run."""

import json
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402
from maps import usage_of  # noqa: E402

SERVER = harness.BIN / "railhead-server"
HEIGHTS = {"aachen": None, "porto": "dem.tif", "garmisch": "N47E011.hgt.zip", "monaco": "N43E007.hgt.zip"}
REPEATS = 3
FRAMES_S = 5


def place(name: str) -> list[str | Path]:
    """Its map, and the flag for its heights."""
    heights = ["--elevation", harness.reference_data(f"places/{name}/{HEIGHTS[name]}")] if HEIGHTS[name] else []
    return [harness.reference_data(f"places/{name}/map.osm.pbf"), *heights]


def least_s(*commands: list[str | Path]) -> list[float]:
    """The least time of each, taken by turns."""
    rounds = [[usage_of(command)[0] for command in commands] for _ in range(REPEATS)]
    return [min(times) for times in zip(*rounds)]


def write_city(path: Path, houses: int) -> None:
    """Rows of 100 houses north of a railway, which is as long as they need, with a street between rows."""
    lines = []

    def way(tags: str, *points: tuple[float, float]) -> None:
        first = len(nodes) + 1
        nodes.extend(f'<node id="{first + i}" lat="{50 + y / 111200:.7f}" lon="{7 + x / 71700:.7f}"/>'
                     for i, (x, y) in enumerate(points))
        refs = [*range(first, len(nodes) + 1), *[first] * (len(points) > 2)]
        key, value = tags.split("=")
        lines.append(f'<way id="{len(lines) + 1}">' + "".join(f'<nd ref="{ref}"/>' for ref in refs) +
                     f'<tag k="{key}" v="{value}"/></way>')

    nodes: list[str] = []
    way("railway=rail", (0, 0), (houses // 100 * 24, 0))
    for x in range(0, houses // 100 * 24, 24):
        way("highway=residential", (x + 18, 80), (x + 18, 1480))
        for y in range(80, 1480, 14):
            way("building=yes", (x, y), (x + 12, y), (x + 12, y + 10), (x, y + 10))
    path.write_text("\n".join(['<osm version="0.6">', *nodes, *lines, "</osm>"]))


class Land(harness.TestCase):
    def test_load(self) -> None:
        aachen = place("aachen")
        own_s, osmium_s = least_s([SERVER, "check", *aachen],
                                  ["osmium", "export", *aachen, "-f", "geojson", "-O", "-o", self.folder / "out"])
        print(f"\nAachen: {own_s:.2f} s, which is {own_s / osmium_s:.1f} times osmium export's {osmium_s:.2f} s")

    def test_buildings(self) -> None:
        cities = {houses: self.folder / f"{houses}.osm" for houses in (20_000, 200_000)}
        for houses, path in cities.items():
            write_city(path, houses)
            self.assertEqual(json.loads(usage_of([SERVER, "check", path, "--json"])[2])["land"]["buildings"], houses)
        small_s, large_s = least_s(*([SERVER, "check", path] for path in cities.values()))
        print(f"\n20,000 buildings: {small_s:.2f} s. Ten times as many: {large_s / small_s:.1f} times that")

    def test_day(self) -> None:
        print()
        for name in ("garmisch", "porto", "monaco"):
            output = usage_of([SERVER, "simulate", *place(name), "--seconds", 86400])[2]
            print(f"{name}: {output.splitlines()[-1].decode()}")

    def frame_ms(self, *world: str | Path) -> float:
        server = self.serve(*world)
        result = self.run_program("railhead", server.address, "--benchmark", FRAMES_S, "--quality", "low",
                                  env={"SDL_VIDEODRIVER": "offscreen", "LP_NUM_THREADS": "1"})
        server.stop()
        return float(json.loads(result.stdout)["processor_ms"])

    def test_frames(self) -> None:
        usual_ms = self.frame_ms()
        print(f"\nThe built-in world: {usual_ms:.0f} ms a frame")
        for name in ("aachen", "porto"):
            own_ms = self.frame_ms(*place(name))
            print(f"{name}: {own_ms:.0f} ms, which is {usual_ms / own_ms:.2f} of its frame rate")


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *(f"Land.test_{part}" for part in sys.argv[1:])])
