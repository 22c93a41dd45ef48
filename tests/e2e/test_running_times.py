"""The AI driver's running times against those of railtoolkit's TrainRuns.jl. Prints the table."""

import csv
import json
import re

import harness

LEAD_M = 1000  # of track before the start and after the finish


def sections_of(path_file):
    """Rows of position in m, speed limit in km/h and rise per mille."""
    table = re.sub("#.*", "", path_file.read_text()).split("characteristic_sections:")[1]
    return [[float(cell) for cell in row.split(",")] for row in re.findall(r"\[(.*?)\]", table)]


def braking_of(train_text):
    """The constant rate at which the reference brakes."""
    if own := re.search(r"a_braking:\s*-?([\d.]+)", train_text):
        return float(own[1])
    return 0.225 if re.search(r"vehicle_type:\s*freight", train_text) else 0.375


def world_of(train_file, sections):
    """One track for each section, with the train's front at the start of the first."""
    start, finish = sections[0][0], sections[-1][0]
    rows = [[start - LEAD_M, *sections[0][1:]], *sections[:-1], [finish, sections[-2][1], 0]]
    ends = [row[0] for row in rows[1:]] + [finish + LEAD_M]
    tracks, height = [], 0
    for (begin, limit, rise), end in zip(rows, ends):
        top = height + rise / 1000 * (end - begin)
        tracks.append({"id": f"s{len(tracks)}", "speed_limit_kmh": limit,
                       "points": [[begin, 0, height], [end, 0, top]]})
        height = top
    last_m = finish - sections[-2][0]
    platform = {"track": tracks[-2]["id"], "from_m": max(last_m - 400, 0), "to_m": last_m}
    text = train_file.read_text()
    return {
        "railhead": 1, "adhesion": "ideal", "tracks": tracks,
        "stations": [{"id": "End", "platforms": [platform]}],
        "stock": [{"include": str(train_file)}],
        "trains": [{"id": "T", "consist": [{"formation": re.search(r"\bid:\s*(\S+)", text)[1]}],
                    "track": "s0", "at_m": LEAD_M,
                    "service": {"stops": ["End"], "braking_mps2": braking_of(text)}}]}


class RunningTimes(harness.TestCase):
    def running_time_s(self, folder, row):
        world = world_of(folder / "trains" / f"{row['train']}.yaml",
                         sections_of(folder / "paths" / f"{row['path']}.yaml"))
        events = self.folder / "events"
        done = self.run_program(
            "railhead-server", "simulate", self.write("world.json", json.dumps(world)),
            "--seconds", float(row["seconds"]) * 1.2, "--events", events)
        self.assertEqual(done.returncode, 0, done.stderr)
        happened = [event for event in harness.json_lines(events.read_text())
                    if event["event"] != "depart"]
        self.assertEqual([event["event"] for event in happened], ["arrive"])
        return happened[0]["t"]

    def test_each_is_within_two_per_cent(self):
        folder = harness.reference_data("running-times")
        rows = list(csv.DictReader((folder / "expected.csv").read_text().splitlines()))
        self.assertTrue(rows)
        print("\n| Train | Path | Reference s | Railhead s | Difference |\n|---|---|---|---|---|")
        for row in rows:
            with self.subTest(**row):
                ours, theirs = self.running_time_s(folder, row), float(row["seconds"])
                print(f"| {row['train']} | {row['path']} | {theirs:.1f} | {ours:.1f} "
                      f"| {ours / theirs - 1:+.2%} |")
                self.assertAlmostEqual(ours / theirs, 1, delta=0.02)


if __name__ == "__main__":
    harness.main()
