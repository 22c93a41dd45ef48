#!/usr/bin/env python3
"""old_saves.py MAP TRAINS COUNT FOLDER

Has the server in $RAILHEAD_BIN, which is a release's, run a map while a player drives. It is stopped
or killed COUNT times at random moments, and each time a copy of its save goes to FOLDER.
"""

import random
import shutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness  # noqa: E402

WORLDS = 2  # that run side by side, each with its own traffic
LONGEST_S = 70  # between two copies: longer than between two checkpoints


def drive(server: harness.Server, dice: random.Random) -> harness.Session:
    ada = server.session("ada")
    trains = [train for train in ada.do("trains")["trains"] if train["powered"]]
    ada.do(f'take "{dice.choice(trains)["id"]}"')
    ada.ask(f"speed {dice.choice([-40, 40, 80, 120, 160])}")
    return ada


def make(source: Path, trains: str, seed: int, count: int, folder: Path) -> None:
    test = harness.TestCase()
    test.setUp()
    dice = random.Random(seed)
    data = test.folder / "data"
    world = Path(shutil.copy(source, test.folder))
    for number in range(count):
        server = test.serve(world, "--traffic", trains, "--seed", seed, data=data, save=True)
        world.unlink(missing_ok=True)  # a restart is much quicker without it
        ada = drive(server, dice)
        time.sleep(dice.uniform(5, LONGEST_S))
        killed = number % 2 == 1
        server.stop(signal.SIGKILL if killed else signal.SIGTERM)
        ada.stop(signal.SIGKILL)
        shutil.copytree(data / "saves", folder / f"{seed}-{number:03}-{'killed' if killed else 'clean'}")
    test.doCleanups()


if __name__ == "__main__":
    source, trains, count, folder = sys.argv[1:]
    with ThreadPoolExecutor(WORLDS) as pool:
        list(pool.map(lambda seed: make(Path(source), trains, seed, int(count) // WORLDS, Path(folder)),
                      range(1, WORLDS + 1)))
