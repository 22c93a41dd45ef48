#!/usr/bin/env python3
"""The tick rate over a minute, by the server's own count, with 100 clients in a city of 40 trams."""

import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402


class Tick(harness.TestCase):
    def test_rate(self):
        world = harness.DATA / "osm/bremen_trams.osm.pbf"
        flags = ["--world", world, "--traffic", "40"] if world.exists() else []
        server = self.serve("--max-players", "200", *flags)
        swarm = server.cli("--json", "swarm", "--clients", "100", "--seconds", "60")
        server.stop()
        print(f"\n{flags[1].name if flags else 'default world'}: {swarm.stdout.strip()}")
        print(re.search(r"ran .* Hz", server.log)[0])


if __name__ == "__main__":
    unittest.main()
