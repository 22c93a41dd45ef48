"""Saves, backups and replays, as a host meets them."""

import json
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import harness
import killing


def town(length_m=3000, **more):
    return json.dumps({
        "railhead": 1, "name": "Town", "tracks": [{"id": "main", "points": [[0, 0], [length_m, 0]]}],
        "trains": [{"id": "A", "consist": ["diesel"], "track": "main", "at_m": 500},
                   {"id": "B", "consist": ["hopper"], "track": "main", "at_m": 900}], **more})


def contents(folder):
    """Every file but for locks and SQLite's index of its log, which hold nothing."""
    return {path: path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and not path.name.endswith((".lock", "-shm"))}


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


class Case(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.data = self.folder / "data"
        self.world = self.write("town.yaml", town())
        self.save = self.data / "saves/Town.db"

    def host(self, *flags, data=None, save=True, **options):
        return self.serve("--world", self.world, *flags, data=data or self.data, save=save, **options)

    def tool(self, *arguments, status=0, data=None):
        result = self.run_program("railhead-server", *arguments, "--data", data or self.data)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def refusal(self, status=2):
        return self.tool("--world", self.world, "--bind", "127.0.0.1", "--port", "0",
                         status=status).stderr

    def admin(self, server, *commands):
        """The reply to the last of some commands that must be accepted."""
        session = server.session("ada", admin=True)
        replies = [session.do(command) for command in commands]
        session.finish()
        return replies[-1]

    def trains(self, server):
        return [train["id"] for train in self.admin(server, "trains")["trains"]]

    def play(self, number=signal.SIGTERM):
        """Leaves a save from which B has gone."""
        server = self.host()
        self.admin(server, "remove B")
        server.stop(number)


class Resuming(Case):
    def test_kills_lose_nothing_that_was_acknowledged(self):
        figures = killing.Killer(self, killing.yard(2, 20), seed=1).run(3, longest_s=0.6)
        self.assertGreater(figures["replay"]["hashes_matched"], 0)

    def test_names_roles_and_bans_outlast_a_kill_and_are_shared_by_worlds(self):
        server = self.host()
        keys = {name: ["--identity", self.folder / f"{name}.key"] for name in ("bob", "eve", "other")}
        for name in ("bob", "eve"):
            server.cli("--name", name, *keys[name], "run", "-", stdin="trains\n")
        self.admin(server, "role bob admin", "ban eve")
        server.stop(signal.SIGKILL)
        server = self.serve("default", data=self.data, save=True)
        self.assertIn("banned", server.cli("--name", "x", *keys["eve"], "run", "-").stderr)
        self.assertEqual(server.cli("--name", "bob", *keys["bob"], "run", "-",
                                    stdin="unban eve\n").returncode, 0)
        self.assertIn("is taken", server.cli("--name", "BOB", *keys["other"], "run", "-").stderr)
        self.assertEqual(run_sql(self.data / "players.db", "SELECT * FROM roles"), [("bob", "admin")])
        self.assertEqual(run_sql(self.data / "players.db", "SELECT * FROM bans"), [])

    def test_a_second_server_and_a_reset_are_refused_while_one_runs(self):
        server = self.host()
        self.assertIn("in use", self.refusal(status=1))
        self.assertIn("in use", self.tool("reset", self.world, status=1).stderr)
        self.admin(self.serve("default", data=self.data, save=True), "save")  # another world may share it
        self.admin(server, "save")

    def test_a_save_resumes_whatever_has_become_of_its_world(self):
        self.play()
        changes = [(lambda: None, [], None),
                   (lambda: None, ["--seed", "5"], "--seed differs"),
                   (lambda: self.world.write_text(town(4000)), [], None),
                   (lambda: None, ["--traffic", "1"], "--traffic differs"),
                   (lambda: self.world.write_text("tracks: ["), [], "own copy"),
                   (self.world.unlink, [], "own copy")]
        for change, flags, warning in changes:
            change()
            server = self.host(*flags)
            self.assertEqual(self.trains(server), ["A"])
            self.assertEqual(server.stop(), 0)
            if warning:
                self.assertRegex(server.log, f"warning: .*{warning}")
            else:
                self.assertNotIn("own copy", server.log)
            self.assertNotIn("had been saved", server.log)

    def test_a_world_with_a_new_name_begins_a_new_save_and_points_to_the_old(self):
        self.play()
        self.world.write_text(town(name="City"))
        server = self.host()
        self.assertEqual(self.trains(server), ["A", "B"])
        self.assertRegex(server.log, "warning: .*Town.db")

    def test_a_log_that_is_lost_or_stale_is_noticed_and_leaves_the_last_checkpoint(self):
        log = self.save.with_suffix(".db-wal")
        for harm in (lambda stale: log.unlink(), log.write_bytes):
            shutil.rmtree(self.data, ignore_errors=True)
            server = self.host()
            server.session("bob").finish()
            self.admin(server, "remove B", "save", "time 11:00")
            stale = log.read_bytes()
            self.admin(server, "role bob admin", "remove A")
            server.stop(signal.SIGKILL)
            harm(stale)
            (self.data / "players.db-wal").unlink()
            server = self.host()
            self.assertEqual(self.trains(server), ["A"])
            self.assertRegex(server.log, "warning: .*had been saved up to.*-wal")
            self.assertEqual(run_sql(self.data / "players.db", "SELECT * FROM roles"), [("bob", "admin")])
            server.stop(signal.SIGKILL)
            server = self.host()
            server.stop()
            self.assertNotIn("had been saved", server.log)

    def test_a_large_world_is_saved_by_a_child_whose_death_loses_nothing(self):
        self.world.write_text(killing.yard(200, 399))
        server = self.host()
        admin = server.session("ada", admin=True)
        admin.do("save")
        children = Path(f"/proc/{server.popen.pid}/task/{server.popen.pid}/children")
        if not children.exists():
            self.skipTest("this system does not list a process's children")
        # While the save is locked, the child cannot be rid of its parts.
        with closing(sqlite3.connect(next(self.save.parent.glob("*.db")))) as database:
            database.execute("BEGIN IMMEDIATE")
            admin.send("save")
            os.kill(int(harness.wait_for(children.read_text, "the child")), signal.SIGKILL)
        self.assertIn("was killed", json.loads(admin.read_line())["message"])
        admin.do("time 03:00")
        self.assertNotIn("cannot save", server.log)
        server.stop(signal.SIGKILL)
        admin.stop(signal.SIGKILL)
        self.assertEqual(self.admin(self.host(), "sky")["sky"]["time"], "03:00")

    def test_no_save_neither_reads_nor_writes_a_save(self):
        self.play()
        before = contents(self.data / "saves")
        server = self.host(save=False)
        self.assertEqual(self.trains(server), ["A", "B"])
        self.assertEqual(server.session("ada", admin=True).ask("save")["error"], "not_saving")
        server.stop()
        self.assertEqual(contents(self.data / "saves"), before)

    def test_reset_starts_over_and_keeps_the_old_save_whole(self):
        self.play(signal.SIGKILL)
        self.assertIn('"Town"', self.tool("reset", "victorian", status=2).stderr)
        self.assertIn("Town.db.reset-1", self.tool("reset", "--world", self.world).stdout)
        server = self.host()
        self.assertEqual(self.trains(server), ["A", "B"])
        server.stop()
        self.assertNotIn("had been saved", server.log)
        self.tool("reset", "Town")
        for path in self.save.parent.glob("Town.db.reset-1*"):
            path.rename(str(path).replace(".reset-1", ""))
        self.assertEqual(self.trains(self.host()), ["A"])

    def test_a_save_that_is_cut_short_or_too_new_is_refused_untouched(self):
        self.play()
        whole = self.save.read_bytes()
        harms = [(lambda size=size: self.save.write_bytes(whole[:size]), "damaged")
                 for size in (0, 50, 4096, len(whole) // 2, len(whole) - 4096)]
        harms += [(lambda: run_sql(self.save, "PRAGMA user_version = 99"), "newer version"),
                  (lambda: run_sql(self.save, "UPDATE checkpoints SET sim_version = 1e6"), "newer version"),
                  (lambda: run_sql(self.save, "UPDATE world SET checksum = 1"), "copy of the world")]
        for harm, cause in harms:
            self.save.write_bytes(whole)
            harm()
            before = contents(self.data)
            self.assertIn(cause, self.refusal())
            self.assertEqual(contents(self.data), before)
        self.tool("reset", self.world)
        self.assertEqual(self.trains(self.host()), ["A", "B"])

    def test_the_game_goes_on_when_files_may_not_grow(self):
        server = self.host("--http", "127.0.0.1:0")
        admin = server.session("ada", admin=True)
        admin.do("take A")
        unlimited = resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
        self.assertEqual(admin.ask("remove B")["error"], "not_saved")
        admin.do("speed 10")
        harness.wait_for(lambda: server.metrics()["railhead_save_failing"] == 1, "the metric")
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, unlimited)
        server.wait_for_log("saving works again")
        harness.wait_for(lambda: server.metrics()["railhead_save_failing"] == 0, "the metric")
        server.stop(signal.SIGKILL)
        admin.stop(signal.SIGKILL)
        self.assertEqual(self.trains(self.host()), ["A"])

    def test_a_save_resumes_though_no_file_may_grow(self):
        for number in (signal.SIGTERM, signal.SIGKILL):
            shutil.rmtree(self.data, ignore_errors=True)
            self.play(number)
            server = self.host(launcher=["prlimit", "--fsize=1:"])
            server.wait_for_log("cannot save")
            admin = server.session("ada", admin=True)
            self.assertEqual(self.trains(server), ["A"])
            self.assertEqual(admin.ask("remove A")["error"], "not_saved")
            resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE,
                             resource.getrlimit(resource.RLIMIT_FSIZE))
            server.wait_for_log("saving works again")
            admin.do("save")
            self.tool("replay", "--verify")
            server.stop(signal.SIGKILL)
            admin.stop(signal.SIGKILL)
            server = self.host()
            self.assertEqual(self.trains(server), [])
            server.stop()


class Backups(Case):
    def test_a_backup_of_a_running_server_restores_world_roles_and_key(self):
        server = self.host()
        server.session("bob").finish()
        self.admin(server, "role bob dispatcher", "remove B")
        backup = self.folder / "all.backup"
        self.tool("backup", backup)
        self.tool("backup", backup)
        self.assertEqual(backup.stat().st_mode & 0o077, 0)
        server.stop()
        moved = self.folder / "new/data"
        self.tool("restore", backup, data=moved)
        self.assertIn("not empty", self.tool("restore", backup, data=moved, status=2).stderr)
        self.world.unlink()
        # On the same port, where bob has pinned the key.
        again = self.host("--port", server.port, data=moved)
        self.assertEqual(self.trains(again), ["A"])
        self.assertEqual(again.session("bob").do("players")["players"][-1]["role"], "dispatcher")
        self.assertEqual((moved / "server.key").read_bytes(), (self.data / "server.key").read_bytes())

    def test_nothing_is_written_over_and_a_bad_backup_restores_nothing(self):
        backup, empty = self.folder / "all.backup", self.folder / "empty"
        self.assertIn("holds no", self.tool("backup", backup, status=2).stderr)
        self.play()
        for precious in (self.world, self.save):
            before = precious.read_bytes()
            self.assertIn("will not be written over", self.tool("backup", precious, status=2).stderr)
            self.assertEqual(precious.read_bytes(), before)
        self.tool("backup", backup)
        whole = backup.read_bytes()
        for harm in (lambda: backup.write_bytes(whole[:len(whole) // 2]),
                     lambda: run_sql(backup, "UPDATE parts SET data = x'00' WHERE name LIKE 's%.db'"),
                     lambda: run_sql(backup, "UPDATE files SET name = '../x' WHERE name = 'players.db'"),
                     lambda: shutil.copy(self.save, backup)):
            backup.write_bytes(whole)
            harm()
            self.assertIn("damaged", self.tool("restore", backup, data=empty, status=2).stderr)
            self.assertEqual(list(empty.glob("*")), [])


class Replays(Case):
    def test_a_replay_shows_what_led_to_a_collision(self):
        self.world.write_text(town(protection=False, trains=[
            {"id": "A", "consist": ["diesel"], "track": "main", "at_m": 840, "speed_kmh": 60},
            {"id": "B", "consist": ["hopper"], "track": "main", "at_m": 900}]))
        records = {name: self.folder / name for name in ("trace", "events", "trace2", "events2")}
        server = self.host("--trace", records["trace"], "--events", records["events"])
        self.admin(server, "take A", "horn")
        harness.wait_for(lambda: "collision" in records["events"].read_text(), "the collision")
        self.tool("replay", "--verify")  # while it runs
        server.stop()
        lines = harness.json_lines(self.tool("replay", "--verify", "--trace", records["trace2"],
                                             "--events", records["events2"]).stdout)
        self.assertEqual([(line["player"], line["command"]) for line in lines[:-1]],
                         [("ada", "take A"), ("ada", "horn")])
        self.assertTrue(lines[-1]["replay"]["verified"])
        self.assertEqual(records["events2"].read_text(), records["events"].read_text())
        self.assertEqual(records["trace2"].read_text(), records["trace"].read_text())

        run_sql(self.save, "UPDATE checkpoints SET hash = 1 WHERE tick > 0")
        self.assertIn("hash differs", self.tool("replay", "--verify", status=1).stderr)


if __name__ == "__main__":
    harness.main(concurrently=True)
