"""The protocol over real UDP: a client written from its page, and a line that cannot be trusted."""

import json
import random
import re
import signal
import socket
import unittest

import enet
import msgpack

import harness
import page_client
from page_client import CAB, TRAIN
from relay import Relay

WORLD = """
railhead: 1
name: Plain line
physics: arcade
tracks:
  - {id: west, points: [[0, 0], [305, 0]]}
  - {id: east, points: [[305, 0], [9000, 0]]}
stock:
  - {id: loco, length_m: 15, mass_t: 80, tractive_effort_kn: [[0, 240], [100, 100]]}
  - {id: wagon, length_m: 12, mass_t: 40}
trains:
  - {id: T1, consist: [loco, {stock: wagon, count: 5}], track: west, at_m: 300}
"""


class Vectors(unittest.TestCase):
    def setUp(self):
        page = (harness.ROOT / "proto/PROTOCOL.md").read_text(encoding="utf-8")
        self.vectors = {name: bytes.fromhex(digits) for name, digits in
                        re.findall(r"^(\w+)((?: +[0-9a-f]+\n)+)", page, re.MULTILINE)}

    def test_handshake(self):
        vectors, client = self.vectors, page_client.Channel(True, b"\1" * 32, b"\2" * 32)
        self.assertEqual(msgpack.packb([0, 1, client.write()]), vectors["hello"])
        terms = client.read(msgpack.unpackb(vectors["server_handshake"])[1])
        self.assertEqual(msgpack.unpackb(terms), [3, True, False])
        self.assertEqual(msgpack.packb([2, client.write()]), vectors["client_handshake"])
        join = [4, "ada", False, b"\5" * 16, 0, client.proof(b"sesame"), b""]
        self.assertEqual(client.seal(0, join), vectors["sealed_join"])
        self.assertEqual(client.seal(1, [10, 300, 70]), vectors["sealed_report"])

    def test_snapshots(self):
        scene = {}
        for name in ("first_snapshot", "second_snapshot"):
            _, tick, _, body = msgpack.unpackb(self.vectors[name])
            scene = page_client.read_scene(body, tick, scene)
        self.assertEqual(scene.keys(), {(TRAIN, 0), (CAB, 0)})
        self.assertEqual(scene[CAB, 0], ("", [100, 0, 0, 0, 1, 0, 0, 0, 0, 0]))
        wanted = {"id": "T1", "legs": [2, 0], "speed": 1005, "travel": 25502, "front": 402,
                  "gaps": [5, 7], "vehicles": [(1, 0, False), (2, 1, False), (3, 1, False)]}
        self.assertEqual({key: scene[TRAIN, 0][key] for key in wanted}, wanted)


class Protocol(harness.TestCase):
    def host(self, *flags, env=None):
        return self.serve("--world", self.write("line.yaml", WORLD), *flags, env=env)

    def relay(self, server, **line):
        relay = Relay(server.port, **line)
        self.addCleanup(relay.close)
        return relay

    def session(self, address, name, env=None):
        return self.start("railhead-cli", "--server", address, "--name", name, "--json", "run", "-",
                          kind=harness.Session, env=env)

    def test_the_page_is_enough_to_join_drive_and_follow(self):
        trace = self.folder / "trace.jsonl"
        server = self.host("--trace", trace, "--trace-hz", "60", env={"RAILHEAD_PASSWORD": "sesame"})
        client = page_client.Client(server.port, "ada", b"sesame")
        self.assertEqual(client.world[1], "Plain line")
        self.assertTrue(client.ask("take T1")["ok"])
        self.assertEqual(client.seat, "T1")
        self.assertTrue(client.ask("speed 36 3")["ok"])
        client.run_until(lambda: client.newest()[TRAIN, 0]["legs"] == [2, 0])
        self.assertEqual(client.newest()[TRAIN, 0]["driver"], "ada")
        self.assertEqual(client.newest()[CAB, 0][1][7:9], [1, 1000])
        client.leave()
        server.wait_for_log("ada left")
        server.stop()

        frames = {round(frame["t"] * 60): frame for frame in harness.json_lines(trace.read_text())}
        for tick, scene in client.scenes.items():
            train = scene[TRAIN, 0]
            x = {0: 0, 2: 305}[train["legs"][0]] + train["front"] * 0.002
            for (number, stock, _), gap, truth in zip(train["vehicles"], [*train["gaps"], 0],
                                                      frames[tick]["trains"][0]["vehicles"]):
                length = client.world[8][stock][2]
                self.assertEqual(number, truth["id"])
                self.assertAlmostEqual(x - length / 2, truth["x"], delta=0.01)
                x -= length + gap * 0.005

    def test_a_train_too_varied_for_one_datagram_still_arrives(self):
        stock = [{"id": f"s{i}", "length_m": 12, "mass_t": 40,
                  "coupler": {"slack_m": 0.9 * (i % 4 // 2)}} for i in range(400)]
        train = {"id": "T", "track": "a", "at_m": 6000, "consist": [each["id"] for each in stock]}
        world = {"railhead": 1, "tracks": [{"id": "a", "points": [[0, 0], [9000, 0]]}],
                 "stock": stock, "trains": [train]}
        server = self.serve("--world", self.write("long.yaml", json.dumps(world)))
        client = page_client.Client(server.port, "ada")
        self.assertEqual(len(client.newest()[TRAIN, 0]["vehicles"]), 400)

    def test_refusals_say_why(self):
        server = self.host("--max-players", "1", env={"RAILHEAD_PASSWORD": "sesame"})
        with self.assertRaisesRegex(page_client.Closed, "wrong_version"):
            page_client.Client(server.port, "ada", version=2)
        wrong = server.cli("run", "-", env={"RAILHEAD_PASSWORD": "barley"})
        self.assertEqual(wrong.returncode, 1)
        self.assertIn("wrong password", wrong.stderr)
        secret = {"RAILHEAD_PASSWORD_FILE": str(self.write("password", "sesame\n"))}
        server.session("ada", env=secret).do("players")
        self.assertIn("full", server.cli("run", "-", env=secret).stderr)

    def test_nothing_is_readable_in_a_capture(self):
        secrets = {"RAILHEAD_PASSWORD": "open-sesame", "RAILHEAD_ADMIN_PASSWORD": "master-word"}
        server = self.host(env=secrets)
        relay = self.relay(server)
        session = self.session(relay.address, "Wilhelmina", secrets)
        for line in ("take T1", "say meet me at the signal box", "players", "help", "trains"):
            session.do(line)
        self.assertEqual(session.ask("unban nobody")["error"], "not_banned")  # so it is an admin
        status = self.run_program("railhead-cli", "--server", relay.address, "--json", "status")
        self.assertEqual(json.loads(status.stdout)["players"], 1)
        capture = b"".join(relay.capture[True] + relay.capture[False])
        for text in (*secrets.values(), "Wilhelmina", "signal box", "take T1"):
            self.assertNotIn(text.encode(), capture)
        self.assertLessEqual(relay.largest, 1200)

    def test_each_command_applies_once_on_a_line_that_tampers(self):
        server = self.host()
        relay = self.relay(server, tampering=0.04)
        session = self.session(relay.address, "ada")
        session.do("take T1")
        for number in range(8):
            for _ in range(5):
                session.do("horn")
            session.do(f"say number {number}.")
        relay.tampering = 0
        self.assertEqual(session.train("T1")["driver"], "ada")

        # The whole of it again, from a stranger.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
            for datagram in list(relay.capture[True]):
                stranger.sendto(datagram, ("127.0.0.1", server.port))
        self.assertEqual(len(session.do("players")["players"]), 1)
        server.stop()
        self.assertEqual(re.findall(r"<ada> number (\d)\.", server.log), list("01234567"))

    def test_junk_and_abandoned_connects_keep_nobody_out(self):
        server = self.host("--max-players", "2")
        session = server.session("ada")
        session.do("take T1")
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
            for size in (0, 1, 2, 5, 16, 1199, 1200, 5000, 60000):
                for start in (b"", b"\x8f\xff", b"\x80\x00", b"\xff\xffrails?"):
                    junk = (start + random.Random(size).randbytes(size))[:size]
                    stranger.sendto(junk, ("127.0.0.1", server.port))
        deaf = enet.Host(None, 100, 3, 0, 0)  # more than the server has slots
        for _ in range(100):
            deaf.connect(enet.Address(b"127.0.0.1", server.port), 3)
        deaf.flush()
        self.assertEqual(server.session("bob").train("T1")["driver"], "ada")
        session.do("horn")
        self.assertNotIn("lost the connection", server.log)

    def test_the_status_is_never_larger_than_its_question(self):
        server = self.host("--server-name", "x" * 100)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
            asker.settimeout(harness.PATIENCE_S)
            for mark, size in ((b"tooshort", 1199), (b"12345678", 1200)):
                asker.sendto((b"\xff\xffrails?" + mark).ljust(size), ("127.0.0.1", server.port))
            answer = asker.recv(65536)
        self.assertEqual(answer[:16], b"\xff\xffrails!12345678")
        self.assertLessEqual(len(answer), 1200)
        self.assertEqual(json.loads(answer[16:])["world"], "Plain line")

    def test_a_frozen_client_comes_back_to_its_seat(self):
        server = self.host()
        session = server.session("ada")
        session.do("take T1")
        session.popen.send_signal(signal.SIGSTOP)
        self.addCleanup(session.popen.send_signal, signal.SIGCONT)
        server.wait_for_log("ada lost the connection")
        session.popen.send_signal(signal.SIGCONT)
        self.assertEqual(session.train("T1")["driver"], "ada")
        server.wait_for_log("ada came back")

    def test_a_guest_cannot_touch_another_players_train_and_is_logged(self):
        server = self.host()
        server.session("ada").do("take T1")
        guest = server.session("eve")
        for line in ("take T1", "speed 50", "uncouple T1 2", "handbrake T1 on", "remove T1"):
            self.assertFalse(guest.ask(line)["ok"])
            server.wait_for_log(rf"\d\dZ warning: refused eve at t=\S+ {line}")
        train = guest.train("T1")
        self.assertEqual((train["driver"], len(train["vehicles"])), ("ada", 6))

    def test_the_world_is_cached_and_a_damaged_copy_is_replaced(self):
        server = self.host()

        def largest_datagram_of_a_join():
            relay = self.relay(server)
            session = self.session(relay.address, "ada")
            session.do("players")
            session.finish()
            return relay.largest

        downloaded = largest_datagram_of_a_join()
        (cached,) = (self.folder / "cache/railhead/worlds").iterdir()
        whole = cached.read_bytes()
        self.assertLess(largest_datagram_of_a_join(), min(downloaded, len(whole)))
        cached.write_bytes(whole[:-1] + b"?")
        self.assertGreater(largest_datagram_of_a_join(), min(len(whole), 1100))
        self.assertEqual(cached.read_bytes(), whole)

    def test_keys_are_private_and_a_changed_one_is_refused(self):
        server = self.host()
        self.assertEqual(server.cli("run", "-").returncode, 0)
        config = self.folder / "config/railhead"
        for key in (server.data / "server.key", server.data / "admin.key", config / "identity.key"):
            self.assertEqual(key.stat().st_mode & 0o777, 0o600)
        (config / "known_servers").write_text(f"{server.address} {'ab' * 32}\n")
        refused = server.cli("run", "-")
        self.assertEqual(refused.returncode, 1)
        self.assertRegex(refused.stderr, "WARNING: the key of .* has changed")

        damaged = self.write("damaged.key", "not a key")
        self.assertIn("not a Railhead key", server.cli("--identity", damaged, "run", "-").stderr)
        self.assertEqual(damaged.read_text(), "not a key")


if __name__ == "__main__":
    harness.main()
