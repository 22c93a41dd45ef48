"""Runs the real programs for end-to-end tests: on loopback, on a free port, in temporary folders.

    class Example(harness.TestCase):
        def test_trains(self):
            server = self.serve("--traffic", "2")
            self.assertTrue(server.session("ada").ask("trains")["ok"])

    if __name__ == "__main__":
        harness.main()

Whatever a test starts is stopped when it ends, and a server must then exit with 0, which is how a
sanitizer's finding fails the test. Every wait is for a condition, with a generous limit.
"""

import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("RAILHEAD_BIN", ROOT / "build/release/bin"))
DATA = Path(os.environ.get("RAILHEAD_TEST_DATA", ROOT.parent / "shared/data"))
PATIENCE_S = 90
EXIT_SKIPPED = 77


def reference_data(relative):
    """The path of a file of real data. Skips the test where it is missing."""
    path = DATA / relative
    if not path.exists():
        raise unittest.SkipTest(f"{path} is missing")
    return path


def wait_for(condition, what, patience_s=PATIENCE_S):
    """Calls `condition` until it returns something true, and returns that."""
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.1)
    return result


def json_lines(text):
    """The objects on the complete lines of a text that may still be growing."""
    return [json.loads(line) for line in text.split("\n")[:-1]]


class Process:
    """A running program. Its output is read as it comes, so it never blocks on a full pipe."""

    def __init__(self, command, environment):
        self.name = Path(command[0]).name
        self.popen = subprocess.Popen(
            [str(word) for word in command], env=environment, encoding="utf-8", errors="replace",
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.output = ""
        self.log = ""
        self._lines = queue.Queue()
        self._readers = [threading.Thread(target=read, daemon=True)
                         for read in (self._read_output, self._read_log)]
        for reader in self._readers:
            reader.start()

    def _read_output(self):
        with self.popen.stdout as stream:
            for line in stream:
                self.output += line
                self._lines.put(line)
        self._lines.put(None)

    def _read_log(self):
        with self.popen.stderr as stream:
            for line in stream:
                self.log += line

    def send(self, line):
        self.popen.stdin.write(line + "\n")
        self.popen.stdin.flush()

    def read_line(self):
        try:
            line = self._lines.get(timeout=PATIENCE_S)
        except queue.Empty:
            line = None
        if line is None:
            raise AssertionError(f"{self.name} printed no further line. Its log:\n{self.log}")
        return line

    def wait_for_log(self, pattern):
        """The first match of a regular expression on standard error."""
        def search():
            ended = not self._readers[1].is_alive()
            match = re.search(pattern, self.log)
            if ended and not match:
                raise AssertionError(f"{self.name} ended without {pattern!r}:\n{self.log}")
            return match
        return wait_for(search, f"{pattern!r} from {self.name}")

    def finish(self):
        """Closes its input, waits for it to end by itself, and returns its exit status."""
        try:
            self.popen.stdin.close()
        except BrokenPipeError:
            pass
        try:
            self.popen.wait(PATIENCE_S)
        finally:
            self.popen.kill()
            self.popen.wait()
            for reader in self._readers:
                reader.join()
        return self.popen.returncode

    def stop(self, number=signal.SIGTERM):
        self.popen.send_signal(number)
        return self.finish()


class Session(Process):
    """A player at the far end of `railhead-cli --json run -`."""

    def ask(self, command):
        self.send(command)
        return self.read_reply()

    def read_reply(self):
        """Events and chat before it are passed over."""
        while "ok" not in (message := json.loads(self.read_line())):
            pass
        return message

    def do(self, command):
        """The reply to a command that must be accepted."""
        reply = self.ask(command)
        if not reply["ok"]:
            raise AssertionError(f"{command!r} was refused: {reply}")
        return reply

    def train(self, name):
        return self.do(f'show "{name}"')["train"]


class Server(Process):
    """A server that has begun to listen at `address` and `web_address`, each HOST:PORT."""

    def __init__(self, test, flags, environment, data, save, launcher, folder):
        self.test = test
        self.data = Path(data or tempfile.mkdtemp(prefix="data-", dir=test.folder))
        super().__init__([*launcher, folder / "railhead-server", "--bind", "127.0.0.1", "--port", "0",
                          *([] if save else ["--no-save"]), "--data", self.data, *flags],
                         environment)
        test.addCleanup(self._stop_cleanly)
        self.port = int(self.wait_for_log(r"listening on 127\.0\.0\.1:(\d+)")[1])
        self.address = f"127.0.0.1:{self.port}"
        web = re.search(r"web on (\S+:(\d+))", self.log)
        self.web_address, self.web_port = (web[1], int(web[2])) if web else (None, None)

    def _stop_cleanly(self):
        expected = self.popen.returncode or 0  # a test may have killed it on purpose
        self.test.assertEqual(self.stop(), expected, self.log)

    def http(self, path, method="GET"):
        """The status and the text of a page, from a server with `--http 127.0.0.1:0`."""
        port = int(self.wait_for_log(r"http on 127\.0\.0\.1:(\d+)")[1])
        with contextlib.closing(HTTPConnection("127.0.0.1", port, PATIENCE_S)) as connection:
            connection.request(method, path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def metrics(self):
        """Each sample of /metrics, by its name and labels."""
        samples = (line.split() for line in self.http("/metrics")[1].splitlines() if line[0] != "#")
        return {name: float(value) for name, value in samples}

    def cli(self, *arguments, **options):
        """Runs railhead-cli against this server to its end; see TestCase.run_program."""
        return self.test.run_program("railhead-cli", "--server", self.address, *arguments,
                                     **options)

    def start_cli(self, *arguments, **options):
        return self.test.start("railhead-cli", "--server", self.address, *arguments, **options)

    def session(self, name, *flags, admin=False, address=None, **options):
        identity = ["--identity", self.data / "admin.key"] if admin else []
        return self.test.start("railhead-cli", "--server", address or self.address, "--name", name,
                               *identity, "--json", "run", "-", *flags, kind=Session, **options)


class TestCase(unittest.TestCase):
    """Gives each test a temporary `folder`, which holds the programs' home and XDG folders."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="railhead-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def environment(self, extra=None):
        inherited = {name: value for name, value in os.environ.items()
                     if not name.startswith(("RAILHEAD_", "SDL_")) and "DISPLAY" not in name}
        folders = {f"XDG_{kind}_HOME": str(self.folder / kind.lower())
                   for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
        return {**inherited, **folders, "HOME": str(self.folder), **(extra or {})}

    def write(self, name, text):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def serve(self, *flags, env=None, data=None, save=False, launcher=(), folder=BIN):
        """Starts a server, by default with a new data folder and --no-save."""
        return Server(self, flags, self.environment(env), data, save, launcher, folder)

    def start(self, program, *arguments, env=None, kind=Process):
        """Starts one of the project's programs, or any other by its full path."""
        process = kind([BIN / program, *arguments], self.environment(env))
        self.addCleanup(process.stop)
        return process

    def run_program(self, program, *arguments, stdin="", env=None):
        """Runs a program to its end, and returns a subprocess.CompletedProcess."""
        return subprocess.run(
            [str(word) for word in (BIN / program, *arguments)], env=self.environment(env),
            input=stdin, capture_output=True, encoding="utf-8", errors="replace",
            timeout=PATIENCE_S, check=False)


class ConcurrentSuite(unittest.TestSuite):
    """Runs a few tests at once, for those that spend their time waiting on the world's clock."""

    def run(self, result, debug=False):
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(lambda test: test(result), self))
        return result


def main(concurrently=False):
    loader = unittest.TestLoader()
    loader.suiteClass = ConcurrentSuite if concurrently else unittest.TestSuite
    result = unittest.main(testLoader=loader, exit=False).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(EXIT_SKIPPED if len(result.skipped) >= result.testsRun else 0)
