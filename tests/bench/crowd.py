#!/usr/bin/env python3
"""What a crowd of clients costs a server.

usage: crowd.py [Crowd.test_cost] [Crowd.test_city] [Crowd.test_real_time]

In the yards each of 1,000 clients follows a train, and sees the 50 moving trains of its yard. The
programs are in $RAILHEAD_BIN.
"""

import json
import subprocess
import sys
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402
from network import freight_world  # noqa: E402

CLIENTS = 1000
YARDS, YARD_TRAINS, YARD_SPACING_M = 20, 50, 10000


def yards() -> dict:
    world = freight_world(YARDS * YARD_TRAINS, moving=True)
    for number, track in enumerate(world["tracks"]):
        north_m = number // YARD_TRAINS * YARD_SPACING_M
        track["points"] = [[x, round(y + north_m, 3)] for x, y in track["points"]]
    return world


class Crowd(harness.TestCase):
    def take_turns(self, world: Path, traffic: int, clients: int, seconds: int) -> None:
        print(f"\n{world.name}", flush=True)
        result = subprocess.run(
            [harness.BIN.parent / "tests/bench.crowd", self.folder, world, str(traffic),
             str(clients), str(seconds)], check=False, stderr=subprocess.PIPE, text=True)
        self.assertEqual(result.returncode, 0, result.stderr[-2000:])

    def test_cost(self) -> None:
        self.take_turns(self.write("yards.json", json.dumps(yards())), 0, CLIENTS, 30)

    def test_city(self) -> None:
        self.take_turns(harness.reference_data("osm/cologne.osm.pbf"), 200, 100, 120)

    def test_real_time(self) -> None:
        world = self.write("yards.json", json.dumps(yards()))
        server = self.serve("--world", world, "--max-players", str(CLIENTS))
        swarm = server.cli("--json", "swarm", "--clients", str(CLIENTS), "--seconds", "20")
        print(f"\n{swarm.stdout.strip()}")
        print(*(line for line in server.log.splitlines() if "a tick takes" in line), sep="\n")


if __name__ == "__main__":
    unittest.main()
