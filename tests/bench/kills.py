#!/usr/bin/env python3
"""Kills a busy server 200 times. No acknowledged command may be lost."""

import json
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402
import killing  # noqa: E402


class Kills(harness.TestCase):
    def kill(self, world: str, kills: int, aimed: int = 0) -> dict:
        figures = killing.Killer(self, world, seed=1).run(kills, longest_s=0.6, aimed=aimed)
        print(f"\n{json.dumps(figures)}")
        self.assertLess(figures["most_lost_s"], 1)
        return figures

    def test_a_small_world(self) -> None:
        self.kill(killing.yard(10, 20), 180)

    def test_a_world_whose_checkpoints_a_child_makes_in_parts(self) -> None:
        figures = self.kill(killing.yard(400, 399), 20, aimed=10)
        self.assertGreater(figures["between_parts"], 0)


if __name__ == "__main__":
    unittest.main()
