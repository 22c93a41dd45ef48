#!/usr/bin/env python3
"""Kills a server 100 times in a rollback. Its world must be the one before or the one after."""

import random
import signal
import sys
import time
import unittest
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402
import killing  # noqa: E402


class Rollbacks(harness.TestCase):
    def test_kills(self) -> None:
        world, data = self.write("yard.yaml", killing.yard(40, 100)), self.folder / "data"
        chance, outcomes, longest_s = random.Random(1), Counter(), 0.2
        for _ in range(100):
            server = self.serve(world, "--log-format", "json", data=data, save=True)

            def do(line: str) -> dict:
                server.send(line)
                return harness.json_lines(server.read_line())[0]

            start_s = do("sky")["t"]
            harness.wait_for(lambda: do("sky")["t"] > start_s + 0.3, "some history")
            do("pause")
            left_s = do("weather fog 1")["t"]
            server.send("rollback 0.25")
            time.sleep(chance.uniform(0, longest_s))
            server.stop(signal.SIGKILL)

            replay = self.run_program("railhead-server", "replay", "--data", data, "--verify")
            self.assertEqual(replay.returncode, 0, replay.stderr)
            summary = harness.json_lines(replay.stdout)[-1]
            went_back = summary["sim_s"] < left_s - 0.1
            self.assertAlmostEqual(summary["sim_s"], left_s - 0.25 * went_back, delta=0.005)
            self.assertTrue(summary["replay"]["verified"] and summary["replay"]["gaps"] == 0)
            self.assertTrue(went_back or '"command":"rollback"' not in server.output)
            self.assertNotIn("had been saved", server.log)
            copies = list(data.glob("saves/*.rollback-*"))
            self.assertTrue(copies or not went_back)
            outcomes["after" if went_back else "in the midst" if copies else "before"] += 1
            longest_s *= 0.9 if went_back else 1.1  # so that the kills gather round the moment
            for copy in copies:
                copy.unlink()
        print(f"\n{dict(outcomes)}")
        self.assertEqual(len(outcomes), 3)


if __name__ == "__main__":
    unittest.main()
