"""railhead-server as a host meets it: flags, variables, scripts, traces and signals."""

import json
import re
import signal
import socket
import subprocess

import harness

WORLD = """
railhead: 1
physics: arcade
tracks: [{id: line, points: [[0, 0], [5000, 0]]}]
stations: [{id: B, platforms: [{track: line, from_m: 1800, to_m: 2000}]}]
trains: [{id: T1, consist: [diesel, van], track: line, at_m: 100}]
"""


class Simulate(harness.TestCase):
    def simulate(self, script, *flags):
        result = self.run_program("railhead-server", "simulate", self.write("w.yaml", WORLD),
                                  "--script", "-", *flags, stdin=script)
        return result, harness.json_lines(result.stdout)

    def test_a_script_gets_one_reply_a_command_and_goes_on_after_a_refusal(self):
        result, lines = self.simulate(
            "speed 36\r\ntake T1 # mine\n\nspeed 36 10\nwait 20\nsped 1\nshow T1\n"
            "speed 0\nwait stopped\nshow T1\n")
        self.assertEqual(result.returncode, 1)
        self.assertEqual([line.get("error") for line in lines[:-1]],
                         ["not_driving", None, None, "unknown_command", None, None, None])
        self.assertEqual(lines[4]["t"], 20)
        self.assertAlmostEqual(lines[4]["train"]["speed_mps"], 10, delta=0.1)
        self.assertEqual(lines[4]["train"]["driver"], "script")
        self.assertEqual(lines[6]["train"]["speed_mps"], 0)
        self.assertEqual(lines[-1]["sim_s"], lines[6]["t"])

    def test_a_trace_and_events_are_recorded_until_the_later_end(self):
        trace, events = self.folder / "trace", self.folder / "events"
        result, lines = self.simulate("service T1 B\n", "--seconds", "200", "--trace", trace,
                                      "--trace-hz=0.4", "--events", events)
        self.assertEqual(result.returncode, 0, result.stderr)
        frames = harness.json_lines(trace.read_text())
        self.assertEqual([frame["t"] for frame in frames], [2.5 * i for i in range(81)])
        loco = frames[-1]["trains"][0]["vehicles"][0]
        self.assertAlmostEqual(loco["x"] + loco["length_m"] / 2, 2000, delta=0.5)
        self.assertEqual(loco["heading_deg"], 90)
        arrival = json.loads(events.read_text())
        self.assertEqual((arrival["event"], arrival["train"], arrival["station"]),
                         ("arrive", "T1", "B"))
        self.assertAlmostEqual(arrival["overshoot_m"], loco["x"] + loco["length_m"] / 2 - 2000,
                               delta=0.05)
        self.assertEqual(arrival["delay_s"], 0)
        self.assertAlmostEqual(lines[-1]["distance_km"], 1.9, delta=0.001)

    def test_a_slip_in_a_name_gets_a_suggestion(self):
        _, lines = self.simulate("take t1\nspawn lime 900 van\nshow express\n")
        self.assertEqual([line["message"].split("; ")[1] for line in lines[:-1]],
                         ["did you mean T1?", "did you mean line?", "see trains"])
        branched = WORLD.replace("tracks: [", "junctions: [{id: W1, at: [0, 0]}]\ntracks: ["
                                 "{id: a, points: [[-900, 0], [0, 0]]},"
                                 "{id: b, points: [[-900, 90], [0, 0]]},")
        result = self.run_program("railhead-server", "simulate", self.write("b.yaml", branched),
                                  "--script", "-", stdin="switch w1 b\n")
        self.assertIn("did you mean W1?", result.stdout)

    def test_a_script_may_come_through_a_socket_as_node_passes_it(self):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.sendall(b"wait 2\n")
            ours.shutdown(socket.SHUT_WR)
            output = subprocess.check_output(
                [harness.BIN / "railhead-server", "simulate", self.write("w.yaml", WORLD),
                 "--script", "-"], stdin=theirs)
        self.assertEqual(json.loads(output)["sim_s"], 2)

    def test_a_wait_that_cannot_end_is_refused(self):
        _, lines = self.simulate("wait stopped\ntake T1\nwait arrive\n")
        self.assertEqual([line.get("error") for line in lines[:-1]],
                         ["not_driving", None, "no_destination"])

    def test_the_hash_follows_the_commands_and_nothing_else(self):
        def hash_after(script):
            return self.simulate(script, "--seconds", "30")[1][-1]["hash"]
        drive = "take T1\nspeed 50\n"
        self.assertEqual(hash_after(drive), hash_after(drive + "wait 7\nshow T1\nsignals\nwhy T1\n"))
        self.assertNotEqual(hash_after(drive), hash_after("take T1\nspeed 51\n"))

    def test_an_input_is_never_written_over(self):
        result, _ = self.simulate("", "--trace", self.folder / "w.yaml")
        self.assertEqual(result.returncode, 2)
        self.assertEqual((self.folder / "w.yaml").read_text(), WORLD)

    def test_the_reference_page_lists_the_command_table(self):
        _, lines = self.simulate("help\n")
        rows = [f"| `{entry['usage'].replace('|', chr(92) + '|')}` | {entry['role']} | {entry['help']} |"
                for entry in lines[0]["help"]]
        self.assertIn("\n".join(rows), (harness.ROOT / "docs/commands.md").read_text())

    def test_the_reference_page_lists_every_refusal(self):
        folders = ("server/sim", "server/railway", "server/train", "server/core", "server/edit")
        sources = [path for folder in folders for path in (harness.ROOT / folder).rglob("*.c")]
        sources += [harness.ROOT / "proto" / name for name in ("command.c", "wait.c")]
        pattern = r'(?:FAIL|error_set|refuse_unknown)\([^";]*"([a-z_]+)",'
        names = {name for path in sources for name in re.findall(pattern, path.read_text())}
        page = (harness.ROOT / "docs/commands.md").read_text()
        self.assertIn("switch_occupied", names)
        self.assertEqual({name for name in names if f"`{name}`" not in page}, set())


class Serve(harness.TestCase):
    def test_bad_usage_names_its_cause(self):
        for flags, env, cause in [
                (["--prot", "0"], {}, "did you mean --port?"),
                (["--port", "70000"], {}, "0 to 65535"),
                (["--traffic"], {}, "needs a value"),
                (["--seconds", "1"], {}, "simulate only"),
                (["--bind", "::1"], {}, "not an IPv4 address"),
                (["--web", "::1:80"], {}, "written as [::1]:27600"),
                ([], {"RAILHEAD_TRUSTED_PROXY": "10.0.0.0/33"}, "is not ADDR[/BITS]"),
                (["--allow-list", self.write("keys", "ada\n")], {}, "keys:1:1"),
                (["nowhere.yaml"], {}, "nowhere.yaml"),
                (["victorian", "--world", "default"], {}, "two worlds"),
                (["--motd", "é" * 256], {}, "512 bytes long"),
                ([], {"RAILHEAD_SERVER_NAME": "two\nlines"}, "not one line"),
                (["--trace", self.folder / "out", "--events", self.folder / "out"], {},
                 "a file each"),
                ([], {"RAILHEAD_DEFAULT_ROLE": "king"}, "RAILHEAD_DEFAULT_ROLE"),
                ([], {"RAILHEAD_PASSWORD_FILE": str(self.write("empty", "\n"))}, "no password")]:
            with self.subTest(cause):
                result = self.run_program("railhead-server", "--bind", "127.0.0.1", "--port", "0",
                                          *flags, env=env)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(cause, result.stderr)

    def test_a_flag_wins_over_its_variable(self):
        server = self.serve("--server-name", "By flag",
                            env={"RAILHEAD_SERVER_NAME": "By variable", "RAILHEAD_WORLD": "victorian"})
        status = json.loads(server.cli("--json", "status").stdout)
        self.assertEqual(status["name"], "By flag")
        self.assertEqual(status["world"].lower(), "city circle")

    def test_a_port_in_use_is_a_failure(self):
        port = self.serve().address.split(":")[1]
        result = self.run_program("railhead-server", "--bind", "127.0.0.1", "--port", port)
        self.assertEqual(result.returncode, 1)
        self.assertIn(port, result.stderr)

    def test_a_signal_ends_it_cleanly_with_its_trace_whole(self):
        for number in (signal.SIGTERM, signal.SIGINT):
            trace = self.folder / f"trace{number}"
            server = self.serve("--trace", trace, "--trace-hz", "60")
            server.session("ada").do("trains")
            self.assertEqual(server.stop(number), 0)
            ticks = int(re.search(r"ran (\d+) ticks", server.log)[1])
            self.assertEqual(len(harness.json_lines(trace.read_text())), ticks + 1)


if __name__ == "__main__":
    harness.main()
