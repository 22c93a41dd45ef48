#!/usr/bin/env python3
"""Measures the WebSocket transport between real processes: a line that stalls, one that is too
slow, and a crowd against the same crowd on ENet.

usage: web.py [stalls] [slow] [crowd]

It takes about six minutes in all, and exits with 1 if a target is missed. The programs are in
$RAILHEAD_BIN.
"""

import json
import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from crowd import yards
from harness import PATIENCE_S, wait_for
from network import Rig, errors_m, freight_world, read_timed, report
from stream_relay import StreamRelay

WATCH_S = 100
SLOW_S = 30
CLIENTS = 500
CROWD_S = 8
ROUNDS = 3


def judge(what: str, figure: str, target: str, met: bool) -> bool:
    report(what, figure, target + ("" if met else "   MISSED"))
    return met


def watch(rig: Rig, *flags: object, **line: float) -> tuple:
    relay = StreamRelay(rig.web_port, **line)
    rig.callback(relay.close)
    return rig.start("railhead-cli", "--server", relay.address, "--json", "watch", "--at", "1100,0",
                     *flags), relay


def memory_kb(rig: Rig) -> int:
    return int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{rig.server.pid}/status").read_text())[1])


def measure_stalls() -> bool:
    print(f"Drawn wagons against the server's trace over {WATCH_S} s, with 150 ms of round trip and "
          "a stall of 1 s in every 10")
    with Rig(freight_world(3, True), traced=True) as rig, ThreadPoolExecutor(1) as pool:
        watcher, relay = watch(rig, "--hz", 30, "--seconds", WATCH_S, delay_s=0.075, stall_s=1)
        run = pool.submit(read_timed, watcher)
        offsets = {}
        while not run.done():
            offsets[time.monotonic()] = rig.clock_offset_s()
            time.sleep(1)
        truth = rig.stop_for_trace()
    frames = [(at_s, json.loads(line)) for at_s, line in run.result()]
    errors = sorted(error for _, frame in frames for error in errors_m(frame, truth))
    delays = sorted(at_s + offsets[min(offsets, key=lambda near: abs(near - at_s))] - frame["t"]
                    - 0.075 for at_s, frame in frames)
    frozen = sum(a["t"] == b["t"] for (_, a), (_, b) in zip(frames, frames[1:]))
    report("added delay, median and worst",
           f"{1000 * statistics.median(delays):.0f}, {1000 * delays[-1]:.0f} ms")
    report("frames in which time stood still", f"{frozen / len(frames):.1%}")
    report("most on its way from the server", f"{relay.most_held_bytes / 1000:.1f} kB")
    return all([judge(f"error of {len(errors)} positions, 99th percentile and worst",
                      f"{100 * errors[len(errors) * 99 // 100]:.1f}, {100 * errors[-1]:.1f} cm",
                      "at most 5", errors[-1] <= 0.05),
                judge("connections", str(relay.connections), "1", relay.connections == 1)])


def measure_slow() -> bool:
    """With no bound, a queue would grow by the difference between the rates."""
    print(f"300 moving trains in view for {SLOW_S} s, with 150 ms of round trip")
    lines = {"clear": {}, "stalling": {"stall_s": 1}, "4 kB/s": {"bytes_per_s": 4000}}
    with Rig(freight_world(300, True)) as rig, ThreadPoolExecutor(len(lines)) as pool:
        runs = {name: watch(rig, "--hz", 1, "--seconds", SLOW_S, delay_s=0.075) for name in lines}
        for watcher, _ in runs.values():
            watcher.stdout.readline()
        for name, (_, relay) in runs.items():
            vars(relay).update(lines[name], most_held_bytes=0, bytes_down=0)
        before_kb, start_s = memory_kb(rig), time.monotonic()
        list(pool.map(read_timed, (watcher for watcher, _ in runs.values())))
        taken_s, grown_kb = time.monotonic() - start_s, memory_kb(rig) - before_kb
    met = [judge(f"{name}: sent, and most on its way from the server",
                 f"{relay.bytes_down / taken_s / 1000:.1f} kB/s, "
                 f"{relay.most_held_bytes / 1000:.1f} kB",
                 "at most 32 kB, on one connection",
                 relay.most_held_bytes <= 32000 and relay.connections == 1)
           for name, (_, relay) in runs.items()]
    report("growth of the server's memory", f"{grown_kb} kB")
    return all(met)


def processor_share(rig: Rig) -> float:
    """Of one core, by all the server's threads, with the kernel's work for them."""
    def used_s() -> float:
        threads = Path(f"/proc/{rig.server.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9
    before_s, start_s = used_s(), time.monotonic()
    time.sleep(CROWD_S)
    return (used_s() - before_s) / (time.monotonic() - start_s)


def swarm(rig: Rig, address: str, name: str) -> tuple[float, dict]:
    """The server's share of a core while the crowd is on, and the crowd's own summary."""
    clients = rig.start("railhead-cli", "--server", address, "--name", name, "--json", "swarm",
                        "--clients", CLIENTS, "--seconds", PATIENCE_S)
    wait_for(lambda: rig.status()["players"] == CLIENTS, "the crowd")
    time.sleep(2)
    share = processor_share(rig)
    clients.terminate()
    summary = json.loads(clients.stdout.read())
    wait_for(lambda: rig.status()["players"] == 0, "the crowd to leave")
    return share, summary


def compare_crowds(title: str, world: dict) -> bool:
    print(f"{CLIENTS} clients, {title}; medians of {ROUNDS} turns on one server")
    with Rig(world, flags=("--max-players", CLIENTS)) as rig:
        addresses = {"ENet": f"127.0.0.1:{rig.port}", "WebSocket": f"ws://127.0.0.1:{rig.web_port}"}
        turns = [{name: swarm(rig, address, f"{name}{turn}") for name, address in addresses.items()}
                 for turn in range(ROUNDS)]
        idle = processor_share(rig)
    for name in addresses:
        share = statistics.median(turn[name][0] - idle for turn in turns)
        report(f"{name}: processor time added by each client", f"{share / CLIENTS * 1e6:.0f} µs/s")
    ratio = statistics.median((turn["WebSocket"][0] - idle) / (turn["ENet"][0] - idle)
                              for turn in turns)
    summaries = [turn["WebSocket"][1] for turn in turns]
    rate = min(summary["snapshots_per_client_s"] for summary in summaries)
    dropped = sum(CLIENTS - summary["connected"] + summary["dropped"] for summary in summaries)
    return all([judge("WebSocket against ENet", f"{ratio:.2f} times", "at most 2", ratio <= 2),
                judge("snapshots a second on WebSockets, in the worst turn", f"{rate:.1f}",
                      "at least 19", rate >= 19),
                judge("clients dropped", str(dropped), "none", dropped == 0)])


def measure_crowd() -> bool:
    return all([compare_crowds("each with 50 moving trains in view", yards()),
                compare_crowds("with one train, so that the transport is most of the cost",
                               freight_world(1, True))])


def main() -> None:
    parts = {"stalls": measure_stalls, "slow": measure_slow, "crowd": measure_crowd}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    sys.exit(0 if all([parts[name]() for name in sys.argv[1:] or parts]) else 1)


if __name__ == "__main__":
    main()
