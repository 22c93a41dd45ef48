#!/usr/bin/env python3
"""Real maps, from a city to a small country: loading, ticks, a restart, a flood and a client.

    maps.py [PART...]    of load, ticks, restart, flood and client; by default all

Times are the processor's. With RAILHEAD_BASELINE, the path of another build's railhead-server, the
load is compared with that too."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402

CITY, COUNTRY = "osm/cologne.osm.pbf", "osm/cologne_x10.osm.pbf"
REPEATS = 5
FLOODERS = 16
FLOOD_S = 60


def usage_of(command):
    """Runs a program to its end. Returns its processor seconds, peak megabytes and output."""
    with subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read()
        used = os.wait4(process.pid, 0)[2]
    return used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6, output


def processor_s(process):
    fields = Path(f"/proc/{process.popen.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mb(process):
    status = Path(f"/proc/{process.popen.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


class Maps(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.city, self.country = harness.reference_data(CITY), harness.reference_data(COUNTRY)

    def test_load(self):
        """Each is the least of some runs, taken by turns."""
        own = harness.BIN / "railhead-server"
        loads = {"Cologne": (own, self.city, 0), "Cologne, 200 trains": (own, self.city, 200),
                 "Ten times, 2,000 trains": (own, self.country, 2000)}
        if baseline := os.environ.get("RAILHEAD_BASELINE"):
            loads["Cologne, the baseline"] = (baseline, self.city, 0)
        runs = {name: [] for name in loads}
        for _ in range(REPEATS):
            for name, (server, path, trains) in loads.items():
                *used, output = usage_of([server, "simulate", path, "--traffic", trains, "--seconds", 0])
                self.assertEqual(json.loads(output)["trains"], trains)
                runs[name].append(used)
        print()
        for name, used in runs.items():
            print(f"{name}: loads in {min(used)[0]:.2f} s and {min(used)[1]:.0f} MB")

    def test_ticks(self):
        print()
        for path, trains in ((self.city, 200), (self.country, 2000)):
            output = usage_of([harness.BIN / "../tests/bench.ticks", path, trains, 3600])[2]
            print(f"{path.name}, an hour: {output.decode().strip()}")

    def start_s(self, path, data):
        server = self.serve(path, "--traffic", "2000", "--web", "off", data=data, save=True)
        used_s = processor_s(server)
        server.stop()
        return used_s

    def test_restart(self):
        path, data = Path(shutil.copy(self.country, self.folder)), self.folder / "data"
        first_s, again_s = self.start_s(path, data), self.start_s(path, data)
        path.unlink()
        print(f"\nTen times: starts in {first_s:.2f} s, restarts in {again_s:.2f} s, and with the "
              f"map moved away in {self.start_s(path, data):.2f} s")

    def serve_country(self):
        return self.serve(self.country, "--traffic", "2000", "--http", "127.0.0.1:0")

    def test_client(self):
        watcher = self.serve_country().start_cli("--json", "watch")
        watcher.read_line()
        time.sleep(5)
        print(f"\nTen times: a client takes {peak_mb(watcher):.0f} MB")

    def test_flood(self):
        server = self.serve_country()
        stations = server.session("ada").do("stations")["stations"]
        flood = self.start(harness.BIN / "../tests/bench.flood", server.address, FLOODERS,
                           FLOOD_S + 20, *(station["id"] for station in stations[::25]))
        flood.read_line()
        before, before_s = server.metrics(), processor_s(server)
        swarm = server.cli("--json", "swarm", "--clients", "4", "--seconds", FLOOD_S)
        after, used_s = server.metrics(), processor_s(server) - before_s
        ticks, overruns = (after[name] - before[name] for name in (
            "railhead_tick_duration_seconds_count", "railhead_tick_overruns_total"))
        print(f"\nTen times, under a flood: {overruns:.0f} overruns in {ticks:.0f} ticks of "
              f"{1000 * used_s / ticks:.1f} ms\nThe others: {swarm.stdout.strip()}\n"
              f"Replies to the flood: {flood.read_line().strip()}")


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *(f"Maps.test_{part}" for part in sys.argv[1:])])
