"""The web port under bad input. Other hosts are other loopback addresses, or a proxy's word."""

import contextlib
import select
import socket
import struct

import harness
import page_client
from web_case import BINARY, CLOSE, PING, TEXT, WebCase, frame, read_to_end

BEHIND_PROXY = ("--trusted-proxy", "127.0.0.1")


class Origins(WebCase):
    def test_only_the_servers_own_page_may_connect(self):
        server = self.host()
        own = server.web_address
        for origin, host, status in [
                (f"http://{own}", own, 101), ("https://Trains.example", "trains.example", 101),
                ("https://trains.example", "trains.example:443", 101),
                ("http://[::1]:8080", "[::1]:8080", 101), ("http://evil.example", own, 403),
                ("http://127.0.0.1:1", own, 403), (f"http://{own}.evil.example", own, 403),
                ("https://trains.example.evil.example", "trains.example", 403),
                ("null", own, 403), ("", own, 403), (f"file://{own}", own, 403)]:
            self.assertEqual(self.upgrade(server, {"Origin": origin, "Host": host}), status, origin)

    def test_only_a_trusted_proxy_may_name_another_host(self):
        headers = {"Origin": "https://trains.example", "X-Forwarded-Host": "trains.example"}
        self.assertEqual(self.upgrade(self.host(), headers), 403)
        self.assertEqual(self.upgrade(self.host(*BEHIND_PROXY), headers), 101)


class Proxies(WebCase):
    def address_seen(self, server, name, forwarded_for):
        page_client.Client(self.line(server, forwarded_for), name).leave()
        return server.wait_for_log(rf"{name} joined from (\S+)")[1]

    def test_the_address_is_the_last_that_no_trusted_proxy_has(self):
        server = self.host("--trusted-proxy", "127.0.0.0/8,10.0.0.0/9")
        for name, hops, seen in [("a", "192.0.2.1", "192.0.2.1"),
                                 ("b", "203.0.113.9, 192.0.2.2, 10.1.2.3", "192.0.2.2"),
                                 ("c", "192.0.2.3, 10.128.0.1", "10.128.0.1"),
                                 ("d", "made up,[2001:db8::1]:4711", "2001:db8::1")]:
            self.assertEqual(self.address_seen(server, name, hops), seen)
        self.assertEqual(self.upgrade(server, {"X-Forwarded-For": "unknown"}), 400)
        self.assertRegex(self.address_seen(self.host(), "e", "192.0.2.1"), r"^127\.0\.0\.1:")

    def test_a_proxys_clients_are_never_local(self):
        for flags, disguise in [((), {"forwarded_for": "192.0.2.1"}),
                                ((), {"host": "trains.example"}),
                                (BEHIND_PROXY, {"forwarded_for": "127.0.0.1"})]:
            server = self.host("--max-per-address", "1", *flags)
            server.session("host").do("trains")
            self.assertEqual(self.refusal(self.line(server, **disguise), "ada"), "address_full")
            if not flags:
                page_client.Client(self.line(server), "bob")

    def test_limits_and_bans_take_ipv6_by_its_network_and_bans_are_kept(self):
        server = self.host("--max-per-address", "1", *BEHIND_PROXY, save=True)
        admin = server.session("boss", admin=True)
        admin.do("trains")
        page_client.Client(self.line(server, "2001:db8:0:1::1"), "eve")
        self.assertEqual(self.refusal(self.line(server, "2001:db8:0:1::2"), "a"), "address_full")
        admin.do("ban eve")
        server.stop()
        server = self.host(*BEHIND_PROXY, data=server.data)
        self.assertEqual(self.refusal(self.line(server, "2001:db8:0:1:ffff::"), "b"), "banned")
        page_client.Client(self.line(server, "2001:db8:0:2::1"), "c")

    def test_one_address_that_connects_too_often_holds_up_no_other(self):
        server = self.host(*BEHIND_PROXY)
        answers = []
        while 429 not in answers and len(answers) < 240:
            answers.append(self.upgrade(server, {"X-Forwarded-For": f"2001:db8::{len(answers)}"}))
        self.assertEqual((answers[:40], answers[-1]), ([101] * 40, 429))
        # Addresses may share a count, but hardly both of these by chance.
        self.assertIn(101, [self.upgrade(server, {"X-Forwarded-For": f"192.0.2.{n}"})
                            for n in (1, 2)])


class Bounds(WebCase):
    def test_a_bad_frame_closes_the_connection_with_its_code(self):
        server = self.host()
        for sent, code in [(frame(BINARY, bytes(1174)), 1009),
                           (frame(BINARY, b"\1", size=1 << 62), 1009),
                           (frame(0x02, bytes(1000)) + frame(0x80, bytes(1000)), 1009),
                           (frame(TEXT, b"hello"), 1003), (frame(BINARY, b""), 1003),
                           (frame(BINARY, b"\3x"), 1003), (bytes([BINARY, 1, 1]), 1002),
                           (frame(PING, b"") * 20000, 1008)]:
            connection = self.line(server).websocket.sock
            with contextlib.suppress(ConnectionError):
                connection.sendall(sent)
            self.assertEqual(read_to_end(connection)[-4:], struct.pack(">BBH", CLOSE, 2, code))

    def test_the_largest_packet_passes_in_fragments(self):
        client = page_client.Client(self.line(self.host()), "ada")
        client.line.websocket.sock.sendall(frame(0x02, b"\1") + frame(0x80, bytes(1172)))
        self.assertTrue(client.ask("trains")["ok"])

    def test_those_who_trickle_or_say_nothing_are_let_go(self):
        server = self.host()
        silent, trickling, stranger = self.connect(server), self.connect(server), self.line(server)
        trickling.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")

        def is_over():
            with contextlib.suppress(ConnectionError):
                trickling.sendall(b"z")
            return select.select([trickling], [], [], 0)[0]
        harness.wait_for(is_over, "the end of a request that never ends")
        self.assertEqual(read_to_end(silent) + read_to_end(trickling), b"")
        self.assertEqual(read_to_end(stranger.websocket.sock)[0], CLOSE)

    def test_idle_connections_take_no_ones_place(self):
        server = self.host("--max-players", "2", *BEHIND_PROXY)
        player = server.session("ada", address=f"ws://{server.web_address}")
        player.do("take T1")
        patient = self.connect(server, "127.0.0.3")
        idlers = [self.connect(server, "127.0.0.2") for _ in range(300)]
        self.assertEqual(read_to_end(idlers[0]), b"")
        patient.sendall(b"GET / HTTP/1.0\r\n\r\n")
        self.assertIn(b" 200 ", read_to_end(patient))
        for number in range(150):
            self.line(server, f"192.0.2.{number}")
        self.assertTrue(page_client.Client(self.line(server), "bob").ask("trains")["ok"])
        self.assertEqual(player.train("T1")["driver"], "ada")
        self.assertNotIn("ada lost", server.log)

    def test_slow_readers_of_the_page_keep_nobody_out(self):
        server = self.host(page={"index.html": b"trains", "large.wasm": bytes(8 << 20)})
        for number in range(270):
            reader = self.connect(server, f"127.0.1.{number % 250 + 1}")
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            reader.sendall(b"GET /large.wasm HTTP/1.1\r\nHost: x\r\n\r\n")
            reader.recv(1)
        self.assertEqual(self.fetch(server, "/").body, b"trains")
        self.assertTrue(page_client.Client(self.line(server), "ada").ask("trains")["ok"])


if __name__ == "__main__":
    harness.main()
