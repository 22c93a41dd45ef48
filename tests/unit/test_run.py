"""./run on systems that are too old or whose apt is busy, which small programs stand in for."""

import os
import pathlib
import subprocess
import tempfile
import unittest

RUN = pathlib.Path(__file__).resolve().parents[2] / "run"

# Each of its two verbs finds its lock held once.
BUSY_APT = """
for verb; do case $verb in update | install) break ;; esac; done
[ -e "$0.$verb" ] || { touch "$0.$verb"; echo "E: Could not get lock /var/lib/x" >&2; exit 100; }
echo "did $verb" >>"$0.log"
"""


def build_with(**programs):
    """The result of a build, and what apt-get did."""
    programs = {"dpkg-query": "exit 1", "apt-cache": "echo there", "cmake": "true", "sudo": '"$@"',
                "apt-get": BUSY_APT, **programs}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in programs.items():
            pathlib.Path(folder, name).write_text(f"#!/bin/sh\n{text}\n")
            pathlib.Path(folder, name).chmod(0o755)
        result = subprocess.run([RUN, "build", "--web", "off"], capture_output=True, text=True,
                                env={"PATH": f"{folder}:{os.environ['PATH']}"}, check=False)
        log = pathlib.Path(folder, "apt-get.log")
        return result, log.read_text() if log.exists() else ""


class Run(unittest.TestCase):
    def test_it_waits_for_another_apt_and_says_so(self):
        result, done = build_with()
        self.assertEqual((result.returncode, done), (0, "did update\ndid install\n"), result.stderr)
        self.assertIn("Waiting for another program", result.stderr)

    def test_any_other_failure_of_apt_is_shown(self):
        result, _ = build_with(**{"apt-get": "echo E: no network >&2; exit 100"})
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("no network", result.stderr)

    def test_ubuntu_22_04_is_told_what_is_needed_before_anything_is_installed(self):
        result, done = build_with(getconf="echo glibc 2.35")
        self.assertEqual((result.returncode, done), (2, ""))
        self.assertIn("needs Debian 12", result.stderr)


if __name__ == "__main__":
    unittest.main()
