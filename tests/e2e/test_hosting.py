"""What a host runs a server with: its terminal, its logs, HTTP, and an Agones sidecar."""

import json
import os
import re
import signal
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import harness

WORLD = """
railhead: 1
name: Short line
protection: false
tracks: [{id: line, points: [[0, 0], [900, 0]]}]
trains:
  - {id: T1, consist: [diesel], track: line, at_m: 100}
  - {id: T2, consist: [diesel], track: line, at_m: 127}
"""
HTTP = ("--http", "127.0.0.1:0")


class Hosting(harness.TestCase):
    def host(self, *flags, **options):
        return self.serve(self.write("w.yaml", WORLD), *flags, **options)


def audit(server):
    return harness.json_lines((server.data / "audit.log").read_text())


class Terminal(Hosting):
    def test_what_is_typed_is_an_admins_command_and_the_end_of_input_stops_nothing(self):
        server = self.host("--max-players", "1")
        ada = server.session("ada")
        self.assertEqual(ada.ask("remove T2")["error"], "not_allowed")
        server.send("# a comment\n\nrole ada dispatcher\nsped\nplayers")
        self.assertEqual(server.read_line(), "ok\n")
        self.assertRegex(server.read_line(), "refused: .*sped")
        self.assertEqual(server.read_line().split()[:2], ["name", "role"])
        self.assertEqual(server.read_line().split()[:2], ["ada", "dispatcher"])
        server.popen.stdin.close()
        ada.do("remove T2")
        self.assertEqual([player["name"] for player in ada.do("players")["players"]], ["ada"])

    def test_every_job_of_an_admin_can_be_done_there(self):
        server = self.host("--log-format", "json", save=True)
        server.session("ada").do("trains")
        for line in ("players", "role ada spectator", "kick ada", "ban ada", "unban ada",
                     "spawn line 500 diesel van*2", "remove T2", "time 21:30", "weather rain",
                     "save"):
            server.send(line)
            reply = json.loads(server.read_line())
            self.assertTrue(reply["ok"], (line, reply))
        done = [line["message"] for line in audit(server) if line.get("player") == "server"]
        self.assertIn("ban ada", "\n".join(done))

    def test_the_variables_of_a_container_lead_its_console_to_the_server_as_an_admin(self):
        server = self.host()
        result = self.run_program("railhead-cli", "--json", "console", stdin="players\n", env={
            "RAILHEAD_PORT": str(server.port), "RAILHEAD_BIND": "0.0.0.0",
            "RAILHEAD_IDENTITY": str(server.data / "admin.key")})
        self.assertEqual(json.loads(result.stdout)["players"][0]["role"], "admin")


class Files(Hosting):
    def test_a_password_file_may_come_from_any_editor(self):
        path = self.write("password", "\ufeffopen sésame \r\n")
        server = self.host(env={"RAILHEAD_PASSWORD_FILE": str(path)})
        result = server.cli("run", "-", stdin="\ufefftake T1\rleave\r\n",
                            env={"RAILHEAD_PASSWORD": "open sésame"})
        self.assertEqual((result.returncode, result.stdout), (0, "ok\nok\n"), result.stderr)

        for encoding in "utf-16", "utf-16-le", "latin-1":
            path.write_text("sésame", encoding=encoding)
            result = server.cli("run", "-", env={"RAILHEAD_PASSWORD_FILE": str(path)})
            self.assertIn("save it as UTF-8", result.stderr)

    def test_so_may_a_key_and_an_allow_list(self):
        # The keys of Alice in RFC 7748, section 6.1.
        key = self.write("ada.key", "\ufeff77076d0a7318a57d3c16c17251b26645"
                                    "df4c2f87ebc0992ab177fba51db92c2a\r\n")
        friends = self.write("friends", "\ufeff# Friends\r\n8520F0098930A754748B7DDCB43EF75A"
                                        "0DBF3A0D26381AF4EBA4A98EAA9B4E6A\u00a0ada\r\n")
        server = self.host("--allow-list", friends)
        result = server.cli("--identity", key, "run", "-", stdin="take T1\n")
        self.assertEqual((result.returncode, result.stdout), (0, "ok\n"), result.stderr)


class Logs(Hosting):
    def crash(self, server):
        return harness.wait_for(
            lambda: [line for line in audit(server) if line["event"] == "collision"], "a crash")[0]

    def test_an_accident_names_both_drivers_and_one_who_jumped_out(self):
        server = self.host()
        ada, bob, eve = (server.session(name) for name in ("ada", "bob", "eve"))
        eve.do("take T2")
        eve.do("leave")
        bob.do("take T2")
        ada.do("take T1")
        bob.do("leave")
        ada.do("speed 60")
        crash = self.crash(server)
        self.assertIn("T1 (driven by ada)", crash["message"])
        self.assertRegex(crash["message"], r"T2 \(driven by nobody; bob left the cab \d+ s before\)")
        self.assertEqual((crash["player"], crash["train"]), ("ada", "T1"))
        server.wait_for_log(re.escape(crash["message"]))

    def test_every_line_of_a_json_log_is_json(self):
        server = self.host("--log-format", "json", *HTTP)
        name = 'a"b\\é'
        server.session(name).ask("ban nobody")
        self.assertEqual(server.stop(), 0)
        lines = harness.json_lines(server.log)
        for line in lines:
            self.assertRegex(line["time"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        refusal = next(line for line in lines if line.get("event") == "refusal")
        self.assertEqual((refusal["level"], refusal["player"]), ("warning", name))
        self.assertIn(refusal, audit(server))

        result = self.run_program("railhead-server", "--log-format", "json", "nowhere.yaml")
        self.assertEqual((result.returncode, json.loads(result.stderr)["level"]), (2, "error"))

    def test_a_full_audit_log_is_set_aside(self):
        path = self.write("who.log", "\n" * 10_000_000)
        self.host("--audit-log", path).session("ada").do("trains")
        self.assertEqual(harness.json_lines(path.read_text())[0]["event"], "join")
        self.assertEqual((self.folder / "who.log.1").stat().st_size, 10_000_000)

    def test_the_game_goes_on_when_the_audit_log_cannot_be_written(self):
        server = self.host("--audit-log", "/dev/full")
        server.session("ada").do("take T1")
        server.wait_for_log("lines are being lost from /dev/full")


class Http(Hosting):
    def test_the_pages_tell_of_the_game_and_change_nothing(self):
        server = self.host(*HTTP, save=True)
        self.assertEqual(server.http("/healthz"), (200, "ok\n"))
        server.session("ada").do("trains")
        metrics = harness.wait_for(
            lambda: (now := server.metrics())["railhead_players"] == 1 and now, "a player")
        self.assertTrue(all(name.startswith("railhead_") for name in metrics))
        self.assertEqual((metrics["railhead_trains"], metrics["railhead_saving"]), (2, 1))
        self.assertGreater(metrics["railhead_sent_bytes_total"], 0)
        ticks = metrics["railhead_tick_duration_seconds_count"]
        self.assertAlmostEqual(ticks / 60, metrics["railhead_world_time_seconds"])
        buckets = [count for name, count in metrics.items() if "_bucket" in name]
        self.assertEqual((buckets, buckets[-1]), (sorted(buckets), ticks))
        on_time = metrics['railhead_tick_duration_seconds_bucket{le="0.01667"}']
        self.assertEqual(metrics["railhead_tick_overruns_total"], ticks - on_time)

        status = json.loads(server.http("/status.json")[1])
        self.assertEqual((status["world"], status["players"], status["save"]["failing"]),
                         ("Short line", 1, False))
        self.assertEqual(server.http("/metrics", "POST")[0], 405)
        self.assertEqual(server.http("/../server.key")[0], 404)

    def blocked_trace(self):
        """A trace into a pipe, so that ticks run only as fast as the test reads it."""
        os.mkfifo(self.folder / "trace")
        reader = os.open(self.folder / "trace", os.O_RDONLY | os.O_NONBLOCK)
        server = self.host(*HTTP, "--trace", self.folder / "trace", "--trace-hz", "60")
        server.send("spawn line 800 diesel van*40")
        os.set_blocking(reader, True)
        return server, os.fdopen(reader)

    def drain(self, server, trace):
        thread = threading.Thread(target=trace.read)
        thread.start()
        self.addCleanup(lambda: (server.stop(), thread.join(), trace.close()))

    def test_health_fails_while_ticks_stop(self):
        server, trace = self.blocked_trace()
        try:
            harness.wait_for(lambda: server.http("/healthz")[0] == 503, "ill health")
        finally:
            self.drain(server, trace)
        harness.wait_for(lambda: server.http("/healthz")[0] == 200, "good health")

    def test_an_overloaded_server_thins_snapshots_then_slows_time_and_says_so(self):
        server, trace = self.blocked_trace()
        try:
            watcher = server.start_cli("watch")
            deadline = time.monotonic() + harness.PATIENCE_S
            while "runs slow" not in watcher.log and time.monotonic() < deadline:
                trace.readline()
                time.sleep(0.05)
            status, metrics = json.loads(server.http("/status.json")[1]), server.metrics()
        finally:
            self.drain(server, trace)
        self.assertRegex(server.log, "(?s)fewer snapshots.*world time runs slow")
        self.assertNotEqual(status["overload"], "none")
        self.assertGreater(metrics["railhead_snapshot_stride"], 1)
        self.assertIn("world time runs slow", watcher.log)
        self.assertNotIn("lost the connection", server.log)

    def test_a_bad_address_and_a_port_in_use_are_named(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            for address, status in (("127.0.0.1:http", 2), ("70000", 2),
                                    (f"127.0.0.1:{taken.getsockname()[1]}", 1)):
                result = self.run_program("railhead-server", "--bind", "127.0.0.1", "--port", "0",
                                          "--no-save", "--http", address)
                self.assertEqual(result.returncode, status)
                self.assertIn(address, result.stderr)


class Sidecar(BaseHTTPRequestHandler):
    """Stands in for Agones, and fails its first call."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls.append((self.path, json.loads(body)))
        self.send_response(200 if len(self.server.calls) > 1 else 503)
        self.end_headers()
        self.wfile.write(b"{}")

    def log_message(self, *_):
        pass


class Agones(Hosting):
    def setUp(self):
        super().setUp()
        self.sidecar = HTTPServer(("127.0.0.1", 0), Sidecar, bind_and_activate=False)
        self.addCleanup(self.sidecar.server_close)
        self.sidecar.calls = []
        self.sidecar.server_bind()
        self.server = self.host(env={"AGONES_SDK_HTTP_PORT": str(self.sidecar.server_address[1])})

    def test_a_sidecar_that_starts_late_hears_ready_then_health_then_shutdown(self):
        self.server.wait_for_log("Agones did not take /ready")
        self.sidecar.server_activate()
        threading.Thread(target=self.sidecar.serve_forever, args=(0.05,), daemon=True).start()
        self.addCleanup(self.sidecar.shutdown)
        calls = self.sidecar.calls
        harness.wait_for(lambda: calls.count(("/health", {})) >= 2, "health calls")
        self.assertEqual(self.server.stop(), 0)
        self.assertRegex("".join(path for path, _ in calls), "^(/ready){2,}(/health)+(/shutdown)+$")

    def test_a_sidecar_that_never_answers_holds_up_neither_the_game_nor_its_end(self):
        self.sidecar.server_activate()
        self.server.session("ada").do("take T1")
        self.assertEqual(self.server.stop(signal.SIGHUP), 0)


if __name__ == "__main__":
    harness.main(concurrently=True)
