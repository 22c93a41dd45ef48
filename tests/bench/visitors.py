#!/usr/bin/env python3
"""Half an hour of a real server that saves, with real clients coming and going over UDP.

Its memory and open files must stay flat, its save small, and its history must replay.
"""

import json
import random
import re
import signal
import sys
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402

DURATION_S = 1800
SAMPLES = 180
AT_ONCE = 6
NAMES_EACH = 5
GROWTH_MOST_BYTES = 500_000  # from the middle third to the last: about 1 kB a visit
# An hour of history is kept, so the save still grows. This allows 1 kB for each of two batches a
# second, and SQLite's log of 1,000 pages.
SAVE_MOST_BYTES = 2 * DURATION_S * 1000 + 1000 * 4096


class Sample(NamedTuple):
    memory_bytes: int
    open_files: int
    save_bytes: int


def take_sample(server: harness.Server) -> Sample:
    process = Path(f"/proc/{server.popen.pid}")
    memory_kib = re.search(r"RssAnon:\s+(\d+)", (process / "status").read_text())[1]
    return Sample(int(memory_kib) * 1024, len(list((process / "fd").iterdir())),
                  sum(file.stat().st_size for file in (server.data / "saves").iterdir()))


def largest(samples: list[Sample]) -> Sample:
    return Sample(*map(max, zip(*samples)))


def play(session: harness.Session, chance: random.Random) -> None:
    """Any of these may be refused, but each must be answered."""
    train = chance.choice(session.do("trains")["trains"])["id"]
    lines = chance.choice([[f"take {train}", f"speed {chance.randint(0, 60)}", "horn"],
                           [f"appear {train}", "climb", "walk 1 0", "jump"],
                           [f"show {train}", f"why {train}", "signals", "say hello"]])
    for line in lines:
        session.ask(line)
        time.sleep(chance.uniform(0, 5))


class Visitors(harness.TestCase):
    def visit_until(self, end_s: float, server: harness.Server, seed: int) -> int:
        chance = random.Random(seed)
        visits = 0
        while time.monotonic() < end_s:
            name = f"guest{seed}-{chance.randrange(NAMES_EACH)}"
            session = server.start_cli("--name", name, "--identity", self.folder / f"{name}.key",
                                       "--json", "run", "-", kind=harness.Session)
            play(session, chance)
            if chance.random() < 0.25:
                session.stop(signal.SIGKILL)  # so that the server has to time it out
            else:
                self.assertIn(session.finish(), (0, 1), session.log)
            visits += 1
        return visits

    def test_half_an_hour(self) -> None:
        server = self.serve(save=True)
        end_s = time.monotonic() + DURATION_S
        samples = []
        with ThreadPoolExecutor(AT_ONCE) as pool:
            visitors = [pool.submit(self.visit_until, end_s, server, i) for i in range(AT_ONCE)]
            for _ in range(SAMPLES):
                time.sleep(DURATION_S / SAMPLES)
                samples.append(take_sample(server))
        third = SAMPLES // 3
        first, middle, last = (largest(samples[i * third:(i + 1) * third]) for i in range(3))
        print(f"\nThe most in each third:\n{first}\n{middle}\n{last}")
        print(f"{sum(visitor.result() for visitor in visitors)} visits")
        self.assertEqual(server.stop(), 0, server.log)
        replay = self.run_program("railhead-server", "replay", "--data", server.data, "--verify")
        self.assertEqual(replay.returncode, 0, replay.stderr)
        print(json.dumps(harness.json_lines(replay.stdout)[-1]))
        self.assertLess(last.memory_bytes - middle.memory_bytes, GROWTH_MOST_BYTES)
        self.assertLessEqual(last.open_files, first.open_files + 1)  # one may be open for a moment
        self.assertLess(last.save_bytes, SAVE_MOST_BYTES)


if __name__ == "__main__":
    unittest.main()
