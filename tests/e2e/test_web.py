"""The web port as hosts and players use it: the page, the game over a WebSocket, and the flags."""

import gzip
import json
import socket
import unittest

import harness
import page_client
from stream_relay import StreamRelay
from web_case import ACCEPT, UPGRADE, WebCase

PAGE = {"index.html": b"<!doctype html><title>Trains</title>", "game.wasm": b"\0asm" * 50000,
        "game.js": b"start();"}


def needs_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError as error:
        raise unittest.SkipTest("loopback has no IPv6") from error


class Page(WebCase):
    def test_its_files_come_typed_compressed_and_cacheable(self):
        server = self.host(page=PAGE)
        self.assertIn(f"the link to hand out is http://{server.web_address}/\n", server.log)
        for path, name, kind in [("/?name=ada", "index.html", "text/html; charset=utf-8"),
                                 ("/game.wasm", "game.wasm", "application/wasm"),
                                 ("/game.js", "game.js", "text/javascript; charset=utf-8")]:
            plain = self.fetch(server, path, {"Accept-Encoding": "br, gzip;q=0"})
            packed = self.fetch(server, path, {"Accept-Encoding": "deflate, GZIP;q=0.5"})
            self.assertEqual((plain.body, gzip.decompress(packed.body)), (PAGE[name], PAGE[name]))
            self.assertEqual([packed.headers[field] for field in
                              ("Content-Type", "Content-Encoding", "Vary")],
                             [kind, "gzip", "Accept-Encoding"])
            self.assertFalse(packed.will_close)
            again = {"Accept-Encoding": "gzip", "If-None-Match": "W/" + packed.headers["ETag"]}
            self.assertEqual(self.fetch(server, path, again).status, 304)
            again["If-None-Match"] = plain.headers["ETag"]
            self.assertEqual(self.fetch(server, path, again).body, packed.body)
        head = self.fetch(server, "/game.wasm", method="HEAD")
        self.assertEqual((head.headers["Content-Length"], head.body), ("200000", b""))

    def test_nothing_else_is_served(self):
        self.write("secret", "sesame")
        server = self.host("--http", "127.0.0.1:0", page={**PAGE, ".hidden": b"sesame"})
        (self.page / "later.txt").write_text("sesame")
        for path in ("/metrics", "/healthz", "/status.json", "/../../../secret", "/.hidden",
                     "/%2e%2e/%2e%2e/%2e%2e/secret", f"/{self.folder}/secret", "/later.txt",
                     "/game.js%00.png", "/game.js.gz", "/<script>"):
            response = self.fetch(server, path)
            self.assertEqual((response.status, response.body), (404, b"the game is at /\n"), path)
        self.assertEqual(self.fetch(server, "/", method="POST").status, 405)

    def test_without_a_page_it_says_how_to_build_one_and_the_game_goes_on(self):
        server = self.host(page={})
        self.assertIn(b"./run build", self.fetch(server, "/").body)
        self.assertIn("the page is not built", server.log)
        self.assertTrue(page_client.Client(self.line(server), "ada").ask("trains")["ok"])


class Game(WebCase):
    def test_the_handshake_is_that_of_the_standard(self):
        server = self.host()
        response = self.fetch(server, "/ws", UPGRADE)
        self.assertEqual((response.status, response.headers["Sec-WebSocket-Accept"]), (101, ACCEPT))
        response = self.fetch(server, "/ws", {**UPGRADE, "Sec-WebSocket-Version": "8"})
        self.assertEqual((response.status, response.headers["Sec-WebSocket-Version"]), (426, "13"))
        self.assertEqual(self.upgrade(server, {"Sec-WebSocket-Key": "c2hvcnQ="}), 400)
        self.assertEqual(self.fetch(server, "/ws").status, 400)

    def test_players_of_both_transports_meet_and_share_the_limit(self):
        server = self.host("--max-players", "2")
        watcher = server.session("bob")
        watcher.do("trains")
        driver = page_client.Client(self.line(server), "ada")
        self.assertTrue(driver.ask("take T1")["ok"] and driver.ask("speed 36 3")["ok"])
        driver.run_until(lambda: driver.newest()[page_client.TRAIN, 0]["speed"] > 50)
        self.assertEqual(watcher.train("T1")["driver"], "ada")
        self.assertEqual(self.refusal(self.line(server), "cy"), "server_full")

    def test_a_native_client_takes_a_websocket_or_the_link(self):
        server = self.host(env={"RAILHEAD_PASSWORD": "sesame"})
        for address in ("ws://{}", "WS://{}/ws", "http://{}/?follow=T1"):
            address = address.format(server.web_address)
            status = self.run_program("railhead-cli", "--server", address, "--json", "status")
            self.assertEqual(json.loads(status.stdout)["world"], "Plain line")
            player = server.session("ada", address=address, env={"RAILHEAD_PASSWORD": "sesame"})
            player.do("take T1")
            self.assertEqual(player.finish(), 0)
        self.assertEqual(len((self.folder / "config/railhead/known_servers").read_text().split()), 2)
        server.wait_for_log(r"(?s)(ada left.*){3}")
        server.session("bob", address=address).wait_for_log("needs a password")

    def test_a_native_client_says_why_it_gets_no_websocket(self):
        server = self.host("--http", "127.0.0.1:0")
        health = server.wait_for_log(r"http on (\S+)")[1]
        for address, cause in [(f"ws://{health}", "404 Not Found"),
                               (f"wss://{server.web_address}", "needs TLS"),
                               (f"[::1]:{server.port}", "write ws://[::1]")]:
            result = self.run_program("railhead-cli", "--server", address, "status")
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)

    def test_a_broken_connection_resumes_with_its_seat_and_each_command_once(self):
        server = self.host()
        relay = StreamRelay(server.web_port, delay_s=0.075)
        self.addCleanup(relay.close)
        player = server.session("ada", address=relay.address)
        player.do("take T1")
        player.send("say once")
        server.wait_for_log("once")
        relay.cut()
        self.assertTrue(player.read_reply()["ok"])
        player.do("speed 10")
        self.assertEqual(player.train("T1")["driver"], "ada")
        self.assertEqual((server.log.count("ada came back"), server.log.count("once")), (1, 1))
        player.finish()

    def test_players_hear_that_the_server_is_closing(self):
        server = self.host()
        player = server.session("ada", address=f"ws://{server.web_address}")
        player.do("trains")
        server.stop()
        player.wait_for_log("the server has shut down")

    def test_ipv6(self):
        needs_ipv6()
        server = self.host("--web", "[::1]:0")
        player = server.session("ada", admin=True, address=f"ws://[::1]:{server.web_port}")
        self.assertRegex(player.do("players")["players"][0]["address"], r"^\[::1\]:\d+$")


class Flags(WebCase):
    def test_the_web_follows_the_games_port_and_can_be_turned_off(self):
        first = self.host(env={"RAILHEAD_WEB": "off"})
        self.assertIsNone(first.web_port)
        first.stop()
        with socket.socket() as other:
            other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            other.bind(("127.0.0.1", 0))  # keeps the number from others, and listens only later
            port = other.getsockname()[1]
            server = self.host("--port", str(port))
            self.assertEqual(server.web_address, f"127.0.0.1:{port}")
            server.stop()

            other.listen()
            server = self.host("--port", str(port))
            self.assertIn("browsers cannot join", server.log)
            server.session("ada").do("trains")
            result = self.run_program("railhead-server", "--bind", "127.0.0.1", "--port", "0",
                                      "--web", f"127.0.0.1:{port}")
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"cannot serve the web on 127.0.0.1:{port}", result.stderr)


if __name__ == "__main__":
    harness.main()
