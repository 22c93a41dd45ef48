#!/usr/bin/env python3
"""Made `Weave.db` with the server of commit 7296e5d, whose simulation is version 2. Never run it
with a later one.

Six one-way ovals cross one another at 36 diamonds, with four trains on each and a slow loop at each
station. A player was driving, and the server was killed, so a journal follows the checkpoint.
"""

import json
import math
import signal
import sqlite3
import sys
import time
import unittest
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "e2e"))
import harness  # noqa: E402

MIDDLES_M = (-1500, 0, 1500)
RADIUS_M = 300
JOINTS_M = [-4000, -3200, *(middle + side for middle in MIDDLES_M for side in (-RADIUS_M, RADIUS_M)), 4000]


def half_oval(name, place):
    """One straight with its station and two trains, and the curve after it."""
    def track(suffix, points, limit_kmh):
        return {"id": f"{name}_{suffix}", "points": [place(*point) for point in points],
                "one_way": True, "speed_limit_kmh": limit_kmh}

    y = -RADIUS_M
    tracks = [track(i, [(a, y), (b, y)], 140) for i, (a, b) in enumerate(zip(JOINTS_M, JOINTS_M[1:]))]
    tracks.append(track("loop", [(-4000, y), (-3960, y - 8), (-3240, y - 8), (-3200, y)], 30))
    tracks.append(track("curve", [(4000 + RADIUS_M * math.sin(i * math.pi / 12),
                                   y * math.cos(i * math.pi / 12)) for i in range(13)], 80))
    station = {"id": name, "platforms": [{"track": f"{name}_{road}", "from_m": 300, "to_m": 700}
                                         for road in (0, "loop")]}
    return tracks, station


def weave():
    world = {"railhead": 1, "name": "Weave", "tracks": [], "stations": [], "trains": []}
    for number, (middle, upright) in enumerate((m, u) for m in MIDDLES_M for u in (False, True)):
        for side, other, sign in (("a", "b", 1), ("b", "a", -1)):
            def place(x, y):
                x, y = round(sign * x, 3), round(sign * y + middle, 3)
                return [y, x] if upright else [x, y]

            name = f"O{number}{side}"
            tracks, station = half_oval(name, place)
            world["tracks"] += tracks
            world["stations"].append(station)
            for suffix, at_m, stock in ((1, 500 + 150 * number, "coach"), (3, 400, "van")):
                world["trains"].append({
                    "id": f"{name}{suffix}", "track": f"{name}_{suffix}", "at_m": at_m,
                    "consist": ["electric", {"stock": stock, "count": 5}],
                    "service": {"stops": [f"O{number}{other}", name], "repeat": True, "dwell_s": 10}})
    return world


class Make(harness.TestCase):
    def test_make(self):
        server = self.serve("--world", self.write("weave.yaml", json.dumps(weave())), save=True)
        ada = server.session("ada", admin=True)
        for pause_s, command in ((70, "take O2a1"), (0, "speed 140"), (5, "save"), (2, "horn"), (1, "hold O0a1 on")):
            time.sleep(pause_s)
            ada.do(command)
        server.stop(signal.SIGKILL)
        ada.stop(signal.SIGKILL)
        (HERE / "Weave.db").unlink(missing_ok=True)
        with closing(sqlite3.connect(server.data / "saves/Weave.db", isolation_level=None)) as save:
            self.assertEqual(save.execute("SELECT max(sim_version) FROM checkpoints").fetchone(), (2,))
            save.execute("UPDATE world SET source = 'weave.yaml'")
            save.execute("VACUUM INTO ?", [str(HERE / "Weave.db")])


if __name__ == "__main__":
    unittest.main()
