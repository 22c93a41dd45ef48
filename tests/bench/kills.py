#!/usr/bin/env python3
"""Kills a busy server of 160,000 vehicles 200 times. No acknowledged command may be lost.

At that size a child process makes each checkpoint, which is written in several parts.
"""

import json
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402
import killing  # noqa: E402


class Kills(harness.TestCase):
    def test_two_hundred(self):
        figures = killing.Killer(self, killing.yard(400, 399), seed=1).run(200, longest_s=1)
        print(f"\n{json.dumps(figures)}")
        self.assertLess(figures["most_lost_s"], 1)
        self.assertGreater(figures["between_parts"], 0)


if __name__ == "__main__":
    unittest.main()
