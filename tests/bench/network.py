#!/usr/bin/env python3
"""Measures snapshots at a UDP relay between real processes: bytes, accuracy, delay and joining.

usage: network.py [bytes] [lines] [commands] [join]

It takes about seven minutes in all. The programs are in $RAILHEAD_BIN.
"""

import json
import math
import os
import random
import re
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BIN, json_lines
from relay import Relay

CYCLE_S = 150  # long enough for each train to start, cruise, brake and set off again
WATCH_S = 100
TICK_HZ = 60


def freight_world(count: int, moving: bool) -> dict:
    """Trains of 21 vehicles, each shuttling along its own gently curved line."""
    world = {"railhead": 1, "name": "Bench", "tracks": [], "stations": [], "trains": [], "stock": [
        {"id": "loco", "length_m": 19, "mass_t": 87, "max_speed_kmh": 120,
         "tractive_effort_kn": [[0, 300], [70, 300], [120, 175]]},
        {"id": "wagon", "length_m": 14, "mass_t": 30}]}
    for i in range(count):
        far_m = 1700 + 37 * i % 400
        points = [[x, 6 * i + 30 * math.sin(x / 300)] for x in range(0, 2300, 50)]
        world["tracks"].append({"id": f"L{i}", "points": points, "speed_limit_kmh": 60})
        for name, end_m in ((f"A{i}", 400), (f"B{i}", far_m)):
            platform = {"track": f"L{i}", "from_m": end_m - 350, "to_m": end_m}
            world["stations"].append({"id": name, "platforms": [platform]})
        service = {"service": {"stops": [f"B{i}", f"A{i}"], "repeat": True, "dwell_s": 0}}
        world["trains"].append({"id": f"T{i}", "track": f"L{i}", "at_m": 400,
                                "consist": ["loco", {"stock": "wagon", "count": 20}],
                                **(service if moving else {})})
    return world


def country_world() -> dict:
    """A thousand lines with a train on each, and bends that do not compress."""
    bends = random.Random(1)
    return {"railhead": 1, "stock": [{"id": "wagon", "length_m": 14, "mass_t": 30}],
            "tracks": [{"id": f"L{i}", "points": [[x, 100 * i + bends.uniform(-3, 3)]
                                                  for x in range(0, 6000, 200)]}
                       for i in range(1000)],
            "trains": [{"id": f"T{i}", "track": f"L{i}", "at_m": 500, "speed_kmh": 30,
                        "consist": [{"stock": "wagon", "count": 21}]} for i in range(1000)]}


class Rig(ExitStack):
    """A server, and the relays and clients round it. Leaving it stops them all."""

    def __init__(self, world: dict, traced: bool = False, flags: tuple = ()) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="railhead-")))
        self.trace, self.log = self.folder / "trace.jsonl", self.folder / "log"
        (self.folder / "world.yaml").write_text(json.dumps(world))
        self.server = self.start(
            "railhead-server", self.folder / "world.yaml", "--bind", "127.0.0.1", "--port", 0,
            "--no-save", "--data", self.folder / "data", *flags,
            *(["--trace", self.trace, "--trace-hz", TICK_HZ] if traced else []))
        while not (ready := re.search(r"listening on \S+:(\d+)\n", self.log.read_text())):
            if self.server.poll() is not None:
                sys.exit(self.log.read_text())
            time.sleep(0.02)
        self.port = int(ready[1])
        self.web_port = int(re.search(r"web on \S+:(\d+)", self.log.read_text())[1])

    def start(self, program: str, *arguments: object) -> subprocess.Popen:
        home = tempfile.mkdtemp(dir=self.folder)
        environment = {"PATH": os.defpath, "HOME": home}
        with self.log.open("a") as log:
            process = subprocess.Popen([str(word) for word in (BIN / program, *arguments)],
                                       env=environment, stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE, stderr=log)
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def watch(self, *flags: object, **line: float) -> tuple[subprocess.Popen, Relay]:
        relay = Relay(self.port, **line)
        self.callback(relay.close)
        return self.start("railhead-cli", "--server", relay.address, "--json", "watch", "--at",
                          "1100,0", *flags), relay

    def status(self) -> dict:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
            asker.settimeout(5)
            asker.sendto(b"\xff\xffrails?".ljust(1200), ("127.0.0.1", self.port))
            return json.loads(asker.recv(1200)[16:])

    def clock_offset_s(self) -> float:
        """World time less this machine's clock. A status comes just before the next step."""
        return statistics.median(self.status()["t"] + 1 / TICK_HZ - time.monotonic()
                                 for _ in range(15))

    def stop_for_trace(self) -> dict[int, dict]:
        """Where each vehicle was, by tick."""
        self.server.terminate()
        self.server.wait()
        with self.trace.open() as trace:
            return {round(frame["t"] * TICK_HZ): places(frame) for frame in map(json.loads, trace)}


def report(what: str, figure: str, target: str = "") -> None:
    print(f"  {what:58}{figure:>14}   {target}", flush=True)


def cost(count: int, moving: bool, **line: float) -> tuple[float, float, float]:
    """Bytes a second to the client and from it, and the share of the trains that were moving."""
    with Rig(freight_world(count, moving)) as rig:
        watcher, relay = rig.watch("--hz", 0.2, "--seconds", CYCLE_S, **line)
        watcher.stdout.readline()
        start_s, down, up = time.monotonic(), relay.bytes_down, relay.bytes_up
        frames = json_lines(watcher.stdout.read().decode())
        taken_s = time.monotonic() - start_s
        assert all(len(frame["trains"]) == count for frame in frames) and relay.largest <= 1200
        speeds = [train["speed_mps"] for frame in frames for train in frame["trains"]]
        return ((relay.bytes_down - down) / taken_s, (relay.bytes_up - up) / taken_s,
                sum(speed != 0 for speed in speeds) / len(speeds))


def measure_bytes() -> None:
    print(f"Bytes to one client over {CYCLE_S} s, with IP and UDP headers")
    far = {"delay_s": 0.075, "jitter_s": 0.02, "loss": 0.05}
    with ThreadPoolExecutor(5) as pool:
        runs = {name: [pool.submit(cost, count, True, **line) for count in (1, 100)]
                for name, line in (("loopback", {}), ("poor line", far))}
        standing = pool.submit(cost, 100, False)
    report("100 standing trains", f"{standing.result()[0]:.0f} B/s", "at most 1500")
    for name, (one, hundred) in runs.items():
        down, up, moving = hundred.result()
        report(f"100 moving trains, {name}", f"{down:.0f} B/s", "at most 14000")
        report(f"each further train while it moves ({moving:.0%} of the time)",
               f"{(down - one.result()[0]) / 99 / moving:.1f} B/s", "at most 120")
        report("from the client", f"{up:.0f} B/s")


def read_timed(watcher: subprocess.Popen) -> list[tuple[float, bytes]]:
    return [(time.monotonic(), line) for line in watcher.stdout]


def places(frame: dict) -> dict[int, tuple[float, float]]:
    return {vehicle["id"]: (vehicle["x"], vehicle["y"])
            for train in frame["trains"] for vehicle in train["vehicles"]}


def errors_m(frame: dict, truth: dict[int, dict]) -> list[float]:
    tick, share = divmod(frame["t"] * TICK_HZ, 1)
    before, after = truth[int(tick)], truth[int(tick) + 1]
    return [math.dist(at, [a + (b - a) * share for a, b in zip(before[number], after[number])])
            for number, at in places(frame).items()]


def measure_lines() -> None:
    print(f"Drawn wagons against the server's trace over {WATCH_S} s, 75 ± 20 ms each way")
    losses = (0.05, 0.2)
    with Rig(freight_world(3, True), traced=True) as rig, ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(read_timed, rig.watch("--hz", 30, "--seconds", WATCH_S, delay_s=0.075,
                                                  jitter_s=0.02, loss=loss)[0]) for loss in losses]
        offsets = {}
        while not all(run.done() for run in runs):
            offsets[time.monotonic()] = rig.clock_offset_s()
            time.sleep(1)
        truth = rig.stop_for_trace()
    for loss, run in zip(losses, runs):
        frames = [(at_s, json.loads(line)) for at_s, line in run.result()]
        errors = sorted(error for _, frame in frames for error in errors_m(frame, truth))
        delays = sorted(at_s + offsets[min(offsets, key=lambda near: abs(near - at_s))]
                        - frame["t"] - 0.075 for at_s, frame in frames)
        frozen = sum(a["t"] == b["t"] for (_, a), (_, b) in zip(frames, frames[1:]))
        promised = loss <= 0.05
        report(f"{loss:.0%} loss: within 5 cm, of {len(errors)} positions",
               f"{sum(error <= 0.05 for error in errors) / len(errors):.3%}", "99%" * promised)
        report("error, 99th percentile and worst",
               f"{100 * errors[len(errors) * 99 // 100]:.1f}, {100 * errors[-1]:.1f} cm")
        report("added delay, median and 99th percentile",
               f"{1000 * delays[len(delays) // 2]:.0f}, {1000 * delays[len(delays) * 99 // 100]:.0f}"
               " ms", "at most 200" * promised)
        report("frames in which time stood still", f"{frozen / len(frames):.2%}")


def measure_commands() -> None:
    print("From typing a command to its reply, 75 ± 20 ms each way")
    with Rig(freight_world(1, False)) as rig:
        for loss in (0.05, 0.2):
            relay = Relay(rig.port, delay_s=0.075, jitter_s=0.02, loss=loss)
            rig.callback(relay.close)
            player = rig.start("railhead-cli", "--server", relay.address, "--json", "run", "-")
            times = []
            for _ in range(101):
                start_s = time.monotonic()
                player.stdin.write(b"players\n")
                player.stdin.flush()
                assert json.loads(player.stdout.readline())["ok"]
                times.append(1000 * (time.monotonic() - start_s))
            report(f"{loss:.0%} loss: median and worst of 100",
                   f"{statistics.median(times[1:]):.0f}, {max(times[1:]):.0f} ms")


def measure_join() -> None:
    print("A world of 1,000 trains, joined at 20 kB/s while another download has stalled")
    with Rig(country_world()) as rig:
        stalled, stalled_relay = rig.watch(delay_s=0.025, bytes_per_s=20000)
        while stalled_relay.bytes_down < 20000:
            time.sleep(0.05)
        stalled.send_signal(signal.SIGSTOP)
        offset_s, start_s = rig.clock_offset_s(), time.monotonic()
        watcher, relay = rig.watch("--hz", 20, delay_s=0.025, bytes_per_s=20000)
        watcher.stdout.readline()
        taken_s = time.monotonic() - start_s
        size = max(path.stat().st_size for path in rig.folder.glob("*/.cache/railhead/worlds/*"))
        report(f"to the first frame, for {size // 1000} kB of world", f"{taken_s:.1f} s",
               f"the line needs {size / 20000:.1f}")
        report("world time lost meanwhile", f"{1000 * (offset_s - rig.clock_offset_s()):.0f} ms")

        watcher.send_signal(signal.SIGSTOP)
        time.sleep(60)
        os.set_blocking(watcher.stdout.fileno(), False)
        watcher.stdout.read()
        os.set_blocking(watcher.stdout.fileno(), True)
        offset_s, start_s = rig.clock_offset_s(), time.monotonic()
        watcher.send_signal(signal.SIGCONT)
        for line in watcher.stdout:
            shown = re.match(rb'{"t":([\d.]+)', line)
            if shown and float(shown[1]) > time.monotonic() + offset_s - 1:
                break
        report("frozen for 60 s: from waking to a current frame",
               f"{time.monotonic() - start_s:.2f} s", "at most 2")


def main() -> None:
    parts = {"bytes": measure_bytes, "lines": measure_lines, "commands": measure_commands,
             "join": measure_join}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
