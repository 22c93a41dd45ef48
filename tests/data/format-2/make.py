#!/usr/bin/env python3
"""Made `data`, a folder of format 2, and `imported.yaml`, a world file with baked land. Every later
version must open both. Never run it on a later format: add a folder for that.

The save is of a made-up map with heights, land and a feed. It has a checkpoint of a later edition,
and more edits in the journal after that, as a crash leaves it.
"""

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
import test_land  # noqa: E402

FEED = {
    "agency.txt": "agency_name,agency_timezone\nVale,Europe/Berlin\n",
    "routes.txt": "route_id,route_short_name,route_type,route_color\nr,RB 2,2,C81E1E\n",
    "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\n" + "".join(
        f"{name},{name},{test_land.LAT},{test_land.LON + x / test_land.EAST_M:.6f}\n"
        for name, x in (("West", -1500), ("East", 1500))),
    "calendar.txt": "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n"
                    "all,1,1,1,1,1,1,1,20240101,20241231\n",
    "trips.txt": "route_id,service_id,trip_id\nr,all,out\n",
    "stop_times.txt": "trip_id,arrival_time,departure_time,stop_id,stop_sequence\n"
                      "out,08:05:00,08:05:00,West,1\nout,08:10:00,08:10:00,East,2\n",
    "frequencies.txt": "trip_id,start_time,end_time,headway_secs\nout,08:05:00,20:00:00,1800\n",
}


class Make(test_land.Case):
    def test_make(self):
        (self.folder / "feed").mkdir()
        for name, text in FEED.items():
            self.write(f"feed/{name}", text)
        town = (self.map_file(test_land.town()), "--elevation", self.tiles(test_land.slope))
        self.server("import", *town, "--force", "-o", HERE / "imported.yaml")

        server = self.serve(*town, "--gtfs", self.folder / "feed", "--date", "2024-01-02",
                            "--start", "08:00", save=True)
        for name in ("bob", "eve", "max"):
            server.session(name, "--identity", self.folder / name).finish()
        ada = server.session("ada", admin=True)
        for command in ("role bob builder", "mute max", "ban eve wrecked the yard",
                        "build tracks {id: spur, points: [[-900, -30, 290], [-300, -30, 290]]}",
                        "spawn spur 100 diesel", "take T1", "speed 30"):
            ada.do(command)
        harness.wait_for(lambda: ada.train("T1")["odometer_m"] > 200, "a run for the logbook")
        ada.do("speed 0")
        harness.wait_for(lambda: ada.train("T1")["stopped"], "it to stop")
        for command in ("save", "terrain level -1000 -400 100 250",
                        "build stations {id: Yard, platforms: [{track: spur, from_m: 10, to_m: 90}]}"):
            ada.do(command)
        server.stop(signal.SIGKILL)
        ada.stop(signal.SIGKILL)

        shutil.rmtree(HERE / "data", ignore_errors=True)
        (HERE / "data/saves").mkdir(parents=True)
        for name in ("players.db", "saves/town.json.db"):
            with closing(sqlite3.connect(server.data / name, isolation_level=None)) as database:
                self.assertEqual(database.execute("PRAGMA user_version").fetchone(), (2,))
                if name != "players.db":
                    database.execute("UPDATE world SET source = 'town.json'")
                    database.execute("UPDATE source SET path = 'town.json'")
                database.execute("VACUUM INTO ?", [str(HERE / "data" / name)])


if __name__ == "__main__":
    unittest.main()
