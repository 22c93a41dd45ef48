#!/usr/bin/env python3
"""Made `data`, a folder of format 1 that every later version must open. Never run it on a later
format: add a folder for that.

The save has two checkpoints and a journal after them, as a crash leaves it.
"""

import json
import shutil
import signal
import sqlite3
import sys
import unittest
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "e2e"))
import harness  # noqa: E402

WORLD = {
    "railhead": 1, "name": "Format 1", "protection": False,
    "tracks": [{"id": name, "points": [[0, 20 * i], [5000, 20 * i]]}
               for i, name in enumerate(["main", "crash", "siding"])],
    "stations": [{"id": name, "platforms": [{"track": "main", "from_m": at, "to_m": at + 200}]}
                 for name, at in [("West", 100), ("East", 4500)]],
    "trains": [
        {"id": "service", "consist": ["diesel", "coach"], "track": "main", "at_m": 1000,
         "speed_kmh": 40, "service": {"stops": ["East", "West"], "repeat": True}},
        {"id": "rammer", "consist": ["diesel"], "track": "crash", "at_m": 870, "speed_kmh": 60},
        {"id": "target", "consist": ["hopper"], "track": "crash", "at_m": 900}],
}


class Make(harness.TestCase):
    def test_make(self):
        server = self.serve("--world", self.write("format-1.yaml", json.dumps(WORLD)), save=True)
        for name in ("bob", "eve"):
            server.session(name, "--identity", self.folder / name).finish()
        ada = server.session("ada", admin=True)
        harness.wait_for(lambda: ada.train("target")["vehicles"][0]["damage"] > 0, "the crash")
        for command in ("role bob dispatcher", "ban eve", "time 18:30", "save",
                        "spawn siding 500 diesel", "take T1", "speed 5", "weather rain 0.5"):
            ada.do(command)
        server.stop(signal.SIGKILL)
        ada.stop(signal.SIGKILL)

        shutil.rmtree(HERE / "data", ignore_errors=True)
        (HERE / "data/saves").mkdir(parents=True)
        for name in ("players.db", "saves/Format 1.db"):
            with closing(sqlite3.connect(server.data / name, isolation_level=None)) as database:
                self.assertEqual(database.execute("PRAGMA user_version").fetchone(), (1,))
                if name != "players.db":
                    database.execute("UPDATE world SET source = 'format-1.yaml'")
                database.execute("VACUUM INTO ?", [str(HERE / "data" / name)])


if __name__ == "__main__":
    unittest.main()
