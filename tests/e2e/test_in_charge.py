"""A host's mistakes and a stranger's tricks, on the real programs."""

import ctypes
import json
import os
import re
import select
import signal
import time
from unittest import mock

import harness
from test_saves import Case, town


def audit(path):
    return [record for part in sorted(path.parent.glob(path.name + "*"))
            for record in harness.json_lines(part.read_text().lstrip("\n"))]


class Settings(Case):
    def start_with(self, env):
        return self.run_program("railhead-server", "--bind", "127.0.0.1", "--port", "0",
                                "--no-save", stdin="stop\n", env=env)

    def test_a_near_miss_of_a_variable_is_refused_with_the_right_name(self):
        for wrong, right in (("RAILHEAD_PASWORD", "PASSWORD"), ("RAILHEAD_ALLOWLIST", "ALLOW_LIST"),
                             ("railhead_password", "PASSWORD"), ("RAILHED_PASSWORD", "PASSWORD"),
                             ("RAIL_HEAD_ALLOW_LIST", "ALLOW_LIST")):
            result = self.start_with({wrong: "hunter2"})
            self.assertEqual(result.returncode, 2)
            self.assertIn(f"{wrong}; did you mean RAILHEAD_{right}?", result.stderr)
            self.assertNotIn("hunter2", result.stderr)

    def test_a_flag_wins_over_what_kubernetes_sets_and_a_strange_variable_is_named(self):
        result = self.start_with({
            "RAILHEAD_PORT": "udp://192.0.2.1:27600", "RAILHEAD_SERVICE_HOST": "192.0.2.1",
            "RAILHEAD_PORT_27600_UDP": "udp://192.0.2.1:27600", "RAILWAY_PORT": "1",
            "MAIL_PASSWORD": "x", "RAILHEAD_COLOUR_SCHEME": "x"})
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(re.findall(r"(\w+) is not a setting", result.stderr),
                         ["RAILHEAD_COLOUR_SCHEME"])
        manifest = (harness.ROOT / "docker/agones.yaml").read_text()
        self.assertRegex(manifest, r"(?s)eviction:\s+safe: Always.*enableServiceLinks: false")

    def test_compose_passes_every_setting(self):
        text = self.run_program("railhead-server", "--help").stdout
        flags = re.findall(r"^  --([a-z-]+)", text, re.MULTILINE)
        wanted = {flag.upper().replace("-", "_") for flag in flags} | {
            who + "PASSWORD" + how for who in ("", "ADMIN_") for how in ("", "_FILE")}
        compose = (harness.ROOT / "docker/compose.yaml").read_text()
        self.assertEqual(set(re.findall(r"RAILHEAD_(\w+): \$\{RAILHEAD_\1:-", compose)), wanted)

    def test_a_signal_while_loading_is_caught_as_process_1_needs(self):
        os.mkfifo(self.folder / "slow.yaml")
        server = self.start("railhead-server", self.folder / "slow.yaml", "--no-save",
                            "--bind", "127.0.0.1", "--port", "0")
        with open(self.folder / "slow.yaml", "w", encoding="utf-8"):
            self.assertEqual(server.stop(), 0)

    def test_import_keeps_a_file_that_is_there(self):
        command = ("railhead-server", "import", harness.ROOT / "tests/fuzz/inputs/map/seed.osm",
                   "-o", self.world)
        result = self.run_program(*command)
        self.assertEqual((result.returncode, self.world.read_text()), (2, town()))
        self.assertIn("--force", result.stderr)
        self.assertEqual(self.run_program(*command, "--force").returncode, 0)
        self.assertNotEqual(self.world.read_text(), town())


class Records(Case):
    def test_only_age_removes_a_part_of_the_log_and_a_join_has_its_key(self):
        path = self.write("who.log", "\n" * 10_000_000)
        for number, days in enumerate((1, 29, 31), 1):
            part = self.write(f"who.log.{number}", json.dumps({"days": days}) + "\n")
            os.utime(part, (time.time() - days * 86400,) * 2)
        admin = self.host("--audit-log", path).session("ada", admin=True)
        admin.do("remove B # " + "x" * 970)
        join, command, *old = audit(path)
        self.assertEqual(old, [{"days": 1}, {"days": 29}])
        self.assertEqual(join["key"], admin.do("players")["players"][0]["key"])
        self.assertRegex(command["message"], "remove B$")

    def test_servers_that_share_a_folder_hear_of_one_anothers_players(self):
        one = self.host()
        other = self.serve("--world", "default", data=self.data, save=True)
        stranger = one.session("ada", "--identity", self.folder / "stranger.key")
        stranger.do("trains")
        admin = other.session("boss", admin=True)
        harness.wait_for(lambda: admin.ask("forget ada")["ok"], "the name to be known")
        one.wait_for_log("ada was sent away")
        other.session("ada").do("trains")
        admin.do("role ada admin")
        one.stop()
        other.stop(signal.SIGKILL)
        self.host().session("ada").do("bans")

    def test_a_backup_brings_back_its_world_and_log_over_a_folder_in_use(self):
        self.play()
        backup, served = self.folder / "all.backup", self.folder / "served"
        self.tool("backup", backup)
        server = self.serve(data=served, save=True)
        self.assertIn("in use", self.tool("restore", backup, "--force", data=served, status=1).stderr)
        server.stop()
        key = (served / "server.key").read_bytes()
        self.tool("restore", self.world, "--force", data=served, status=2)
        self.assertEqual((served / "server.key").read_bytes(), key)
        self.tool("restore", backup, "--force", data=served)
        self.assertEqual((served / "before.restore-1/server.key").read_bytes(), key)
        self.assertEqual(self.trains(self.serve(data=served, save=True)), ["A"])
        self.assertIn("remove B", str(audit(served / "audit.log")))

    def test_a_reset_is_undone_with_no_false_warning(self):
        self.play()
        old_s = harness.json_lines(self.tool("replay").stdout)[-1]["sim_s"]
        self.tool("reset")
        server = self.host()
        admin = server.session("ada", admin=True)
        harness.wait_for(lambda: admin.do("sky")["t"] > old_s + 0.5, "the new save to get further")
        server.stop()
        (self.data / "saves/Town.db.reset-1").rename(self.save)
        server = self.host()
        self.assertEqual(self.trains(server), ["A"])
        self.assertNotIn("had been saved", server.log)


class Repair(Case):
    def test_a_rollback_and_a_stop_from_afar(self):
        server = self.host("--max-players", "1", "--trace", self.folder / "trace", "--trace-hz", "10")
        bob = server.session("bob")
        bob.do("take A")
        admin = server.session("ada", admin=True, address=f"ws://{server.web_address}")
        admin.send("wait 1.5")
        damage_s = admin.do("remove B")["t"]
        left_s = admin.do("pause")["t"]
        back_s = admin.do(f"rollback {left_s - damage_s + 1}")["t"]
        self.assertAlmostEqual(back_s, damage_s - 1, delta=0.02)
        self.assertEqual(bob.do("show B")["t"], back_s)
        bob.do("speed 10")
        admin.do("resume")
        admin.send("wait 0.3")
        self.assertEqual(admin.do("stop")["command"], "stop")
        self.assertEqual(server.finish(), 0, server.log)
        times = [frame["t"] for frame in harness.json_lines((self.folder / "trace").read_text())]
        self.assertLess(min(b - a for a, b in zip(times, times[1:])), -0.7)
        report = harness.json_lines(self.tool("replay", "--verify").stdout)[-1]
        self.assertEqual((report["trains"], report["replay"]["gaps"]), (2, 0))
        (self.data / "saves/Town.db.rollback-1").rename(self.save)
        self.assertEqual(self.trains(self.host()), ["A"])


class Bots(Case):
    def test_a_failed_join_is_json(self):
        result = self.host(env={"RAILHEAD_PASSWORD": "x"}).cli("--json", "run", "-")
        self.assertEqual((result.returncode, json.loads(result.stdout)["error"]), (1, "wrong_password"))

    def test_a_client_waits_for_its_server_to_come_back(self):
        server = self.host()
        bot = server.session("bot", "--wait", "--events")
        bot.do("trains")
        self.admin(server, "remove B", "stop")
        self.assertEqual(server.finish(), 0)
        bot.wait_for_log("Waiting for it")
        bot.send("trains")
        self.host("--port", server.port)
        self.assertEqual(len(bot.read_reply()["trains"]), 1)
        self.assertIn('"event":"join","name":"ada"', bot.output)

    def test_a_bridge_sleeps_until_there_is_work(self):
        path = harness.BIN.parent / "lib/librailhead.so"
        if b"__asan_" in path.read_bytes():
            self.skipTest("Python cannot load a library with the sanitizers in it")
        server, library = self.host(), ctypes.CDLL(path)
        library.rh_client_open.restype = ctypes.c_void_p
        library.rh_client_wait.restype = library.rh_client_take_message.restype = ctypes.c_bool
        with mock.patch.dict(os.environ, self.environment()):
            client = ctypes.c_void_p(library.rh_client_open(
                (ctypes.c_char_p * 16)(server.address.encode(), b"bridge")))
        self.addCleanup(library.rh_client_close, client)
        message = (ctypes.c_char_p * 8)()
        library.rh_client_command(client, b"sky")
        self.assertTrue(library.rh_client_wait(client, harness.PATIENCE_S * 1000))
        self.assertEqual(library.rh_client_idle_ms(client), 0)
        self.assertTrue(library.rh_client_take_message(client, message))
        self.assertEqual(json.loads(message[2])["command"], "sky")
        self.assertFalse(library.rh_client_wait(client, 50))
        self.assertGreater(library.rh_client_idle_ms(client), 0)

        server.send("say #general hi")
        while not library.rh_client_take_message(client, message):
            socket = library.rh_client_socket(client)
            self.assertTrue(select.select([socket], [], [], harness.PATIENCE_S)[0])
            library.rh_client_update(client, 0)
        self.assertEqual(json.loads(message[2])["text"], "#general hi")


if __name__ == "__main__":
    harness.main(concurrently=True)
