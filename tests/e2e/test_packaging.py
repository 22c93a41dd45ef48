"""What is installed beside the programs: the library, its example, man pages and completion."""

import re
import subprocess

import harness

PACKAGING = harness.ROOT / "packaging"


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class Packaging(harness.TestCase):
    def flags(self, program, *subcommand):
        text = self.run_program(program, *subcommand, "--help").stdout
        return set(re.findall(r"--[a-z][a-z-]+", text))

    def complete(self, line):
        words = line.split(" ")
        script = (f'source {PACKAGING}/completion.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '_railhead "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        return output("bash", "-c", script, "bash", harness.BIN / words[0], *words[1:]).split()

    def test_the_library_exports_its_header_and_nothing_else(self):
        symbols = output("nm", "-D", "--defined-only", "--format=just-symbols",
                         harness.BIN.parent / "lib/librailhead.so")
        header = (harness.ROOT / "client/lib/api/railhead.h").read_text()
        self.assertEqual(set(symbols.split()), set(re.findall(r"\b(rh_\w+)\(", header)))

    def test_the_example_bot_drives_a_train(self):
        server = self.serve()
        result = self.run_program("bot", server.address, "spare", "0.5")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertGreater(server.session("ada").train("spare")["odometer_m"], 0.5)
        result = self.run_program("bot", server.address, "ghost", "1")
        self.assertEqual(result.returncode, 1)
        self.assertIn("no_such_train", result.stderr)

    def test_every_flag_is_in_its_man_page(self):
        for program, subcommands in (
                ("railhead-server", ["serve", "simulate", "check", "import", "export", "replay",
                                     "backup", "restore", "reset"]),
                ("railhead-cli", ["status"]), ("railhead", ["localhost"])):
            if (harness.BIN / program).exists():
                page = (PACKAGING / f"man/{program}.6").read_text().replace("\\-", "-")
                flags = set().union(*(self.flags(program, word) for word in subcommands))
                self.assertEqual({flag for flag in flags if flag not in page}, set())

    def test_every_command_is_in_the_clients_man_page(self):
        page = (PACKAGING / "man/railhead-cli.6").read_text().replace("\\-", "-")
        listed = re.findall(r"[a-z-]+", page.split(".SH COMMANDS")[1].split(".SH")[0])
        commands = self.serve().session("ada").do("help")["help"]
        self.assertEqual({entry["usage"].split()[0] for entry in commands} - set(listed), set())

    def test_every_flag_and_metric_of_a_server_is_on_the_hosting_page(self):
        page = (harness.ROOT / "docs/hosting.md").read_text()
        metrics = re.findall(r"# TYPE railhead_(\w+)",
                             self.serve("--http", "127.0.0.1:0").http("/metrics")[1])
        names = self.flags("railhead-server") - {"--help"} | set(metrics)
        self.assertEqual({name for name in names if f"`{name}" not in page}, set())

    def test_the_shell_completes_subcommands_flags_and_choices(self):
        self.assertEqual(self.complete("railhead-server s"), ["serve", "simulate"])
        self.assertEqual(self.complete("railhead-server simulate --sc"), ["--script"])
        self.assertEqual(self.complete("railhead-server --log-format "), ["text", "json"])
        self.assertEqual(self.complete("railhead-server --web o"), ["off"])
        self.assertEqual(self.complete("railhead-server --default-role b"), ["builder"])
        self.assertEqual(self.complete("railhead-server --world s"), [])
        self.assertEqual(self.complete("railhead-cli --json co"), ["console"])
        if (harness.BIN / "railhead").exists():
            self.assertEqual(self.complete("railhead --view c"), ["chase", "cab"])
            self.assertEqual(self.complete("railhead --quality lo"), ["lowest", "low"])


if __name__ == "__main__":
    harness.main(concurrently=True)
