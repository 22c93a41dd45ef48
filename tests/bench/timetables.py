#!/usr/bin/env python3
"""Real timetables, for the figures in docs/timetables.md.

    timetables.py [PART...]    of days, hold and rival; by default all
"""

import collections
import csv
import io
import json
import os
import re
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path

from maps import usage_of

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402
from test_timetables import PLACES  # noqa: E402

DATES = {place: facts[1] for place, facts in PLACES.items()}
SERVER = harness.BIN / "railhead-server"
SUMO_HOME = "/usr/share/sumo"
ON_TIME_S = 180
HELD_S = 600


def files_of(place):
    return harness.reference_data(PLACES[place][0]), harness.reference_data(f"places/{place}/gtfs.zip")


def rows_of(feed, name):
    with zipfile.ZipFile(feed) as archive:
        yield from csv.DictReader(io.TextIOWrapper(archive.open(name), "utf-8-sig"))


def seconds_of(clock):
    hours, minutes, seconds = map(int, clock.split(":"))
    return 3600 * hours + 60 * minutes + seconds


class Timetables(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.map, self.feed = files_of("milan")
        self.milan = [SERVER, "simulate", self.map, "--gtfs", self.feed, "--date", DATES["milan"]]

    def test_days(self):
        print("\n| Place | Due | Made | On time | Early | Cancelled | Accidents | Deadlocks | Most trains |")
        for place, date in DATES.items():
            row = usage_of([harness.BIN.parent / "tests/bench.day", *files_of(place), date])[2]
            print(f"| {place}", row.decode(), end="", flush=True)

    def morning(self, script):
        """The arrivals and departures of four hours from 06:30."""
        path = self.folder / "script.txt"
        path.write_text(script)
        output = usage_of([*self.milan, "--start", "06:30", "--seconds", 4 * 3600, "--script", path,
                           "--events", "-"])[2]
        return [event for event in map(json.loads, output.splitlines()) if "stop" in event]

    def test_hold(self):
        """Lateness is worked out from the feed itself."""
        due = collections.defaultdict(list)
        for row in rows_of(self.feed, "stop_times.txt"):
            due[row["trip_id"], row["stop_id"]].append(seconds_of(row["departure_time"]) - seconds_of("6:30:00"))
        lines = json.loads(usage_of([SERVER, "check", *self.milan[2:], "--lines", "--json"])[2])["lines"]
        trams = {line["name"] for line in lines if line["kind"] == "tram"}
        usual = self.morning("")
        peak = [event for event in usual if event["event"] == "arrive" and event["line"] in trams
                and 5400 <= event["t"] < 9000]
        stop, count = collections.Counter(event["stop"] for event in peak).most_common(1)[0]
        held = next(event for event in peak if event["stop"] == stop)
        upset = self.morning(f"wait {held['t'] + 1}\ntake \"{held['train']}\"\nwait {HELD_S}\nleave\n")
        print(f"\n{held['train']} is held at {held['station']}, which has {count} trams in that hour")
        print("| Minutes after it goes on | On time, as usual | With the hold |")
        for minute in range(-10, 70, 10):
            from_s = held["t"] + HELD_S + 60 * minute
            shares = []
            for events in (usual, upset):
                late = [min(abs(event["t"] - time_s) for time_s in due[event["trip"], event["stop"]])
                        for event in events if event["event"] == "depart" and 0 <= event["t"] - from_s < 600]
                shares.append(f"{100 * sum(time_s <= ON_TIME_S for time_s in late) / len(late):.1f}% of {len(late)}")
            print(f"| {minute} to {minute + 10} | {' | '.join(shares)} |")

    def feed_for_sumo(self):
        """It cannot take a space in an id."""
        with zipfile.ZipFile(self.feed) as source, zipfile.ZipFile(self.folder / "feed.zip", "w") as copy:
            for name in source.namelist():
                rows = list(csv.reader(io.TextIOWrapper(source.open(name), "utf-8-sig")))
                text = io.StringIO()
                csv.writer(text).writerows([value.replace(" ", "_") for value in row] for row in rows)
                copy.writestr(name, text.getvalue())

    def test_rival(self):
        """SUMO is given the railways alone, since roads would only slow it."""
        os.chdir(self.folder)
        os.environ["SUMO_HOME"] = SUMO_HOME
        self.feed_for_sumo()
        for command in (["osmium", "tags-filter", self.map, "railway", "-o", "map.osm"],
                        ["netconvert", "--osm-files", "map.osm", "-o", "net.xml"],
                        [sys.executable, f"{SUMO_HOME}/tools/import/gtfs/gtfs2pt.py", "-n", "net.xml", "--gtfs",
                         "feed.zip", "--date", DATES["milan"].replace("-", ""), "--modes", "tram,subway",
                         "--mapperlib", "tracemapper", "--end", "108000", "--sort",
                         "--route-output", "trips.xml", "--additional-output", "stops.xml"]):
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 0, done.stderr[-2000:])
        its_s, _, report = usage_of(["sumo", "-n", "net.xml", "-a", "vtypes.xml,stops.xml", "-r", "trips.xml",
                                     "--end", 108000, "--no-step-log", "--ignore-route-errors", "--duration-log.statistics"])
        inserted = re.search(r"Inserted: (\d+)", report.decode())[1]
        own_s = usage_of([*self.milan, "--start", "03:00", "--seconds", 86400])[0]
        load_s = usage_of([*self.milan, "--seconds", 0])[0]
        bare_s = usage_of([SERVER, "simulate", self.map, "--traffic", 0, "--seconds", 0])[0]
        print(f"\nSUMO runs {inserted} trips in {its_s:.1f} s, and Railhead all in {own_s:.1f} s: "
              f"{own_s / its_s:.2f} of that. The feed adds {load_s - bare_s:.1f} s to the load")


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *(f"Timetables.test_{part}" for part in sys.argv[1:])])
