#!/usr/bin/env python3
"""1,000 trains on signalled lines in SUMO's Rail model, beside Railhead's 1,000 of 21 vehicles.

usage: sumo.py PATH/TO/bench.scale
"""

import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TRAINS = 1000
LINE_TRAINS = 25
BLOCK_M = 1400
TRAIN_BLOCKS = 3  # from one train to the next: 4.2 km, as in bench.scale
SPARE_BLOCKS = 4
SPEED_MPS = 22
STEP_S = 0.1
SHORT_S, LONG_S = 2, 42  # the difference leaves out loading
OFFLINE = ["--xml-validation", "never"]  # or SUMO would look for its schemas on the web


def write_network(folder: Path) -> None:
    blocks = LINE_TRAINS * TRAIN_BLOCKS + SPARE_BLOCKS
    nodes, edges, trains = [], [], []
    for line in range(TRAINS // LINE_TRAINS):
        for i in range(blocks + 1):
            kind = "rail_signal" if 0 < i < blocks else "dead_end"
            nodes.append(f'<node id="{line}n{i}" x="{i * BLOCK_M}" y="{line * 50}" type="{kind}"/>')
        for i in range(blocks):
            edges.append(f'<edge id="{line}e{i}" from="{line}n{i}" to="{line}n{i + 1}" '
                         f'allow="rail" speed="{SPEED_MPS}"/>')
        for first in range(0, LINE_TRAINS * TRAIN_BLOCKS, TRAIN_BLOCKS):
            route = " ".join(f"{line}e{i}" for i in range(first, first + SPARE_BLOCKS))
            trains.append(f'<vehicle id="{line}t{first}" type="goods" depart="0" departPos="400" '
                          f'departSpeed="15"><route edges="{route}"/></vehicle>')
    goods = ('<vType id="goods" vClass="rail" carFollowModel="Rail" trainType="Freight" '
             'length="330"/>')
    for name, tag, items in (("nod", "nodes", nodes), ("edg", "edges", edges),
                             ("rou", "routes", [goods, *trains])):
        (folder / f"{name}.xml").write_text("\n".join([f"<{tag}>", *items, f"</{tag}>"]))
    subprocess.run(["netconvert", *OFFLINE, "-n", "nod.xml", "-e", "edg.xml", "-o", "net.xml"],
                   cwd=folder, check=True, capture_output=True)


def sumo_cpu_s(folder: Path, seconds: int) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    report = subprocess.run(
        ["sumo", *OFFLINE, "--xml-validation.net", "never", "--xml-validation.routes", "never",
         "-n", "net.xml", "-r", "rou.xml", "--step-length", str(STEP_S), "--end", str(seconds),
         "--no-step-log", "--duration-log.statistics"],
        cwd=folder, check=True, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if f"Running: {TRAINS}" not in report:
        sys.exit(f"SUMO did not run all {TRAINS} trains:\n{report}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def railhead_steps_per_s(bench: str) -> float:
    table = subprocess.run([bench, "network", str(TRAINS), "120"], check=True, capture_output=True,
                           text=True).stdout.splitlines()
    row = dict(zip(*([cell.strip() for cell in table[i].split("|")] for i in (-3, -1))))
    return TRAINS / (float(row["Tick"]) / 1e6)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if not (shutil.which("sumo") and shutil.which("netconvert")):
        print("SUMO is not installed, so there is no comparison with it.")
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_network(folder)
        cpu_s = sumo_cpu_s(folder, LONG_S) - sumo_cpu_s(folder, SHORT_S)
    sumo = TRAINS * (LONG_S - SHORT_S) / STEP_S / cpu_s
    railhead = railhead_steps_per_s(sys.argv[1])
    print(f"Train-steps a processor second, {TRAINS} trains: SUMO {sumo:,.0f}, "
          f"Railhead {railhead:,.0f}: {railhead / sumo:.0f} times as many.")
    print("Debian builds SUMO with assertions on. It moves a train as one body, Railhead as 21.")


if __name__ == "__main__":
    main()
