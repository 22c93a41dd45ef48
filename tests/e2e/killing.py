"""Kills a busy server at random moments, and checks each restart against what it acknowledged."""

import json
import random
import signal
import sqlite3
import threading
import time
from contextlib import closing

import harness

ROLES = ["spectator", "driver", "dispatcher"]


def yard(lines, wagons):
    """A world of parallel lines, each with a long train, and one more for the players' use."""
    return json.dumps({
        "railhead": 1, "name": "Yard", "signals": [],
        "tracks": [{"id": f"L{i}", "points": [[0, 5 * i], [20000, 5 * i]]}
                   for i in range(lines + 1)],
        "trains": [{"id": f"T{i}", "consist": ["diesel", {"stock": "hopper", "count": wagons}],
                    "track": f"L{i}", "at_m": 9000} for i in range(1, lines + 1)]})


class Register:
    """A value that commands set in turn. It may be any from the last acknowledged one on."""

    def __init__(self, value):
        self.possible = [value]

    def set(self, session, command, value):
        self.possible.append(value)
        reply = session.do(command)
        self.possible = [value]
        return reply

    def check(self, test, value):
        test.assertIn(value, self.possible)
        self.possible = [value]


class Killer:
    def __init__(self, test, world, seed):
        self.test = test
        self.world = test.write("yard.yaml", world)
        self.data = test.folder / "data"
        self.random = random.Random(seed)
        self.fog = Register(0)
        self.role = Register("driver")
        self.count = 0
        self.seen_s = 0     # the latest world time that a client was told
        self.saving = False
        self.figures = {"kills": 0, "in_mid_save": 0, "between_parts": 0, "acknowledged": 0,
                        "most_lost_s": 0}

    def _count_up(self, admin):
        self.count += 1
        fog = self.count % 10000 / 10000
        self.fog.set(admin, f"weather fog {fog}", fog)
        role = ROLES[self.count % len(ROLES)]
        self.role.set(admin, f"role bob {role}", role)
        self.figures["acknowledged"] += 2

    def _save(self, saver):
        time.sleep(0.1)
        self.saving = True
        saver.do("save")
        self.saving = False

    def _drive(self, driver):
        reply = driver.do(f"speed {self.count % 40}")
        self.seen_s = max(self.seen_s, reply["t"])

    @staticmethod
    def _until_killed(action, session, faults):
        try:
            while True:
                action(session)
        except (AssertionError, BrokenPipeError, ValueError) as fault:
            faults.append((time.monotonic(), fault))

    def restart(self):
        server = self.test.serve("--world", self.world, "--autosave", "0.5", data=self.data,
                                 save=True)
        self.test.assertNotRegex(server.log, "warning: .*(save|journal|checkpoint)")
        if self.figures["kills"] > 0:
            lost_s = self.seen_s - float(server.wait_for_log(r"resumed .* at t=([\d.]+)")[1])
            self.figures["most_lost_s"] = round(max(self.figures["most_lost_s"], lost_s), 2)
        self.seen_s = 0
        admin = server.session("ada", admin=True)
        bob = server.session("bob", "--identity", self.test.folder / "bob.key")
        players = {player["name"]: player for player in bob.do("players")["players"]}
        self.role.check(self.test, players["bob"]["role"])
        self.fog.check(self.test, admin.do("sky")["sky"]["fog"])
        return server, admin, bob

    def live_and_die(self, longest_s, aimed):
        server, admin, bob = self.restart()
        saver, driver = server.session("sam", admin=True), server.session("dot")
        driver.do("take T1")
        faults = []
        threads = [threading.Thread(target=self._until_killed, args=(*job, faults)) for job in
                   [(self._count_up, admin), (self._save, saver), (self._drive, driver)]]
        for thread in threads:
            thread.start()
        time.sleep(self.random.uniform(0, longest_s))
        if aimed:
            self._await_loose_parts()
        killed_at = time.monotonic()
        self.figures["in_mid_save"] += self.saving
        self.test.assertEqual(server.stop(signal.SIGKILL), -signal.SIGKILL, server.log)
        time.sleep(0.05)  # for the replies that were on their way
        for session in (admin, bob, saver, driver):
            session.popen.kill()
        for thread in threads:
            thread.join()
        for session in (admin, bob, saver, driver):
            session.finish()
        self.test.assertEqual([fault for at, fault in faults if at < killed_at], [])
        self.saving = False
        self.figures["kills"] += 1
        self.figures["between_parts"] += self._has_loose_parts()

    def _has_loose_parts(self):
        path = self.data / "saves/Yard.db"
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as save:
            return save.execute("SELECT (SELECT max(batch) FROM checkpoint_parts) >"
                                " (SELECT max(batch) FROM checkpoints)").fetchone()[0]

    def _await_loose_parts(self):
        deadline = time.monotonic() + harness.PATIENCE_S
        while not self._has_loose_parts():
            self.test.assertLess(time.monotonic(), deadline, "no checkpoint had several parts")
            time.sleep(0.002)

    def run(self, kills, longest_s, aimed=0):
        """The first `aimed` kills wait for a checkpoint to be partly written."""
        for number in range(kills):
            self.live_and_die(longest_s, number < aimed)
        server, admin, bob = self.restart()
        admin.finish()
        bob.finish()
        self.test.assertEqual(server.stop(), 0, server.log)
        replay = self.test.run_program("railhead-server", "replay", "--data", self.data, "--verify")
        self.test.assertEqual(replay.returncode, 0, replay.stderr)
        return {**self.figures, "replay": harness.json_lines(replay.stdout)[-1]["replay"]}
