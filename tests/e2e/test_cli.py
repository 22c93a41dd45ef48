"""railhead-cli as a user meets it: its subcommands, its errors and its exit statuses."""

import fcntl
import os
import pty
import select
import signal
import socket
import struct
import subprocess
import termios

import harness

WORLD = """
railhead: 1
name: Test line
physics: arcade
signals: []
tracks:
  - {id: line, points: [[0, 0], [9000, 0]]}
  - {id: siding, points: [[0, 40], [400, 40]]}
stations:
  - {id: Halt, platforms: [{track: siding, from_m: 395, to_m: 400}]}
trains:
  - {id: near one, consist: [shunter, van], track: line, at_m: 100}
  - {id: faraway, consist: [shunter], track: line, at_m: 5000}
  - {id: railcar, consist: [tram], track: siding, at_m: 370}
  - {id: last, consist: [tram], track: line, at_m: 8990}
"""


class WithoutServer(harness.TestCase):
    def cli(self, *arguments):
        return self.run_program("railhead-cli", *arguments)

    def test_help_and_version(self):
        for flag, expected in (("--help", "swarm --clients N"), ("help", "swarm --clients N"),
                               ("--version", "railhead-cli 0.")):
            result = self.cli(flag)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            self.assertIn(expected, result.stdout)

    def test_bad_usage_names_its_cause(self):
        cases = {
            "": "name a command",
            "wacth": "did you mean 'watch'",
            "trains": "echo trains | railhead-cli run -",
            "localhost console": "after --server",
            "status --colour": "no flag --colour",
            "status --server": "--server needs a value",
            "status --hz 5": "status does not take --hz",
            "status now": "does not take 'now'",
            "watch --hz 0": "--hz takes",
            "watch --seconds nan": "--seconds takes",
            "watch --at 12": "--at takes X,Y",
            "watch --at 1,2 --follow T1": "not both",
            "swarm --seconds 1": "needs --clients",
            "swarm --seconds 1 --clients 0": "--clients takes",
            "run": "needs a script",
            f"run {self.folder}/missing": "No such file",
            f"run {self.folder}": "Is a directory",
        }
        for arguments, cause in cases.items():
            with self.subTest(arguments):
                result = self.cli(*arguments.split())
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(cause, result.stderr)

    def test_silent_server_is_a_failure(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{silent.getsockname()[1]}"
            tries = [self.start("railhead-cli", "--server", address, command)
                     for command in ("status", "watch")]
            for process in tries:
                self.assertEqual((process.finish(), process.output), (1, ""))
                self.assertIn(address, process.log)


class WithServer(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.server = self.serve(self.write("world.yaml", WORLD), "--motd", "Mind the gap")

    def run_script(self, script, *flags):
        result = self.server.cli("run", "-", "--json", *flags, stdin=script)
        return result.returncode, harness.json_lines(result.stdout)

    def test_status_and_lists(self):
        status, = harness.json_lines(self.server.cli("status", "--json").stdout)
        self.assertEqual((status["world"], status["players"], status["trains"]),
                         ("Test line", 0, 4))
        self.assertRegex(self.server.cli("status").stdout, r"world +Test line")
        result = self.server.cli("run", "-", stdin="trains\ntake nothing\nwait 0\nsay hello\n")
        self.assertRegex(result.stdout, r"^id +driver.*\nnear one +- (.*\n){4}refused: .*\nok\n$")
        self.assertIn("Mind the gap", result.stderr)

    def test_a_crash_fits_the_terminal_and_a_name_may_hold_quotes(self):
        server = self.serve(self.write("crash.yaml", r"""
railhead: 1
tracks: [{id: line, points: [[0, 0], [200, 0]]}]
stations:
  - {id: A, platforms: [{track: line, from_m: 10, to_m: 50}, {track: line, from_m: 60, to_m: 99}]}
trains: [{id: 'the "Rocket"', consist: [diesel], track: line, at_m: 195, speed_kmh: 60}]"""))
        result = server.cli("watch", "--follow", 'the "Rocket"', "--seconds", "0")
        self.assertIn('the "Rocket"', result.stdout)
        checker = server.session("checker")
        harness.wait_for(lambda: any("dents" in vehicle for vehicle in checker.do("damage")["damage"]),
                         "the crash")
        text = server.cli("run", "-", stdin="damage\nstations\n").stdout
        self.assertIn("(24 items)", text)
        self.assertIn("to_m 50; track line", text)

    def test_script_goes_on_after_refusals(self):
        script = ("\ufeff# a comment\r\n\r\nfly\r\nwait stopped\nwait soon\n" + "x" * 9000 +
                  "\nshow near\0 one\ntake faraway\nwait arrive\ntrains")
        status, replies = self.run_script(script)
        self.assertEqual(status, 1)
        self.assertEqual([reply["ok"] for reply in replies], [False] * 5 + [True, False, True])
        self.assertEqual([replies[i]["error"] for i in (0, 1, 3, 6)],
                         ["unknown_command", "not_driving", "too_long", "no_destination"])

    def test_waits_are_in_world_time(self):
        status, replies = self.run_script("take railcar\nspeed 6\nwait 1.5\nshow railcar\nspeed 0\n"
                                          "wait stopped\nshow railcar\n")
        self.assertEqual(status, 0)
        self.assertGreaterEqual(replies[2]["t"] - replies[1]["t"], 1.5 - 1e-5)
        self.assertGreater(replies[2]["train"]["speed_mps"], 0)
        self.assertTrue(replies[4]["train"]["stopped"])

    def test_waits_outlast_the_start(self):
        # Each train has a few metres to go, to the buffers, where train protection brings it up.
        ada, bob = self.server.session("ada", "--events"), self.server.session("bob")
        for line in ("take railcar", "goto Halt", "speed 20", "wait arrive", "leave"):
            ada.send(line)
        bob.send("take last\nspeed 20\nwait stopped\nshow last")
        self.assertEqual((ada.finish(), bob.finish()), (0, 0), ada.output + bob.output)
        self.assertGreater(harness.json_lines(bob.output)[-1]["train"]["odometer_m"], 1)
        lines = harness.json_lines(ada.output)
        arrival = next(i for i, line in enumerate(lines) if line.get("event") == "arrive")
        self.assertEqual(lines[arrival]["station"], "Halt")
        self.assertEqual(sum("ok" in line for line in lines[arrival:]), 1)

    def test_idle_pipe_hears_chat_and_ctrl_c_frees_the_seat(self):
        ada, bob = self.server.session("ada", "--events"), self.server.session("bob")
        ada.do("take faraway")
        bob.do("say grüezi")
        while (heard := harness.json_lines(ada.read_line())[0]).get("event") == "join":
            pass  # bob's, if he was the slower to connect
        self.assertEqual(heard["text"], "grüezi")
        ada.send("wait 1000")
        ada.stop(signal.SIGINT)
        harness.wait_for(lambda: bob.ask("take faraway")["ok"], "the seat")

    def test_watch_looks_where_it_is_told(self):
        for flags, names in (([], {"near one", "railcar"}), (["--at", "5000,-5"], {"faraway"}),
                             (["--follow", "faraway"], {"faraway"})):
            result = self.server.cli("--json", "watch", "--seconds", "0.2", *flags)
            frame = harness.json_lines(result.stdout)[0]
            self.assertEqual((result.returncode, {train["id"] for train in frame["trains"]}),
                             (0, names))
        # The shunter is 10.5 m long, with its front at 5000 m.
        self.assertAlmostEqual(frame["trains"][0]["vehicles"][0]["x"], 4994.75, delta=0.01)
        result = self.server.cli("watch", "--follow", "ghost")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("ghost", result.stderr)

    def test_watch_ends_quietly(self):
        watcher = self.server.start_cli("watch", "--follow", "faraway")
        self.assertRegex(watcher.read_line(), r"faraway +0\.0 km/h")
        self.assertEqual(watcher.stop(signal.SIGINT), 0)
        command = [harness.BIN / "railhead-cli", "--server", self.server.address, "watch"]
        with subprocess.Popen(command, env=self.environment(), stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as piped:
            self.addCleanup(piped.kill)
            piped.stdout.readline()
            piped.stdout.close()
            self.assertEqual(piped.wait(harness.PATIENCE_S), 0)

    def test_swarm(self):
        result = self.server.cli("swarm", "--clients", "12", "--seconds", "1", "--json")
        summary, = harness.json_lines(result.stdout)
        self.assertEqual((result.returncode, summary["connected"], summary["dropped"]), (0, 12, 0))
        self.assertGreater(summary["bytes_per_client_s"], summary["snapshots_per_client_s"])
        small = self.serve(self.folder / "world.yaml", "--max-players", "2")
        result = small.cli("swarm", "--clients", "3", "--seconds", "0", "--json")
        self.assertEqual((result.returncode, harness.json_lines(result.stdout)[0]["connected"]),
                         (1, 2))
        self.assertIn("full", result.stderr)

    def test_console_completes_remembers_and_listens(self):
        terminal, far_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        console = subprocess.Popen(
            [harness.BIN / "railhead-cli", "--server", self.server.address, "console"],
            env=self.environment({"TERM": "xterm"}), stdin=far_end, stdout=far_end, stderr=far_end)
        os.close(far_end)
        self.addCleanup(console.wait)
        self.addCleanup(console.kill)

        def converse(keys, *expected):
            os.write(terminal, keys.encode())
            heard = b""
            for text in expected:
                while text.encode() not in heard:
                    self.assertTrue(select.select([terminal], [], [], harness.PATIENCE_S)[0], heard)
                    heard += os.read(terminal, 4096)
                heard = heard.split(text.encode(), 1)[1]

        converse("", "Test line", "> ")
        converse("tak\tne\t\r", "ok", "near one> ")
        converse("leave\r", "ok", "> ")
        converse("\x10\x10\r", "ok", "near one> ")
        converse("reverser \t", "neutral")
        self.server.session("bob").do("say all change")
        converse("", "<bob> all change", "near one> reverser ")
        converse("n\t\r", "ok", "> ")
        converse("\x04")
        self.assertEqual(console.wait(harness.PATIENCE_S), 0)


if __name__ == "__main__":
    harness.main(concurrently=True)
