"""Physics as a user sees it: world files and scripts in, traces and events out."""

import json
import math

import harness

MODELS = ("realistic", "arcade")
LINE = [{"id": "line", "points": [[0, 0], [20000, 0]], "speed_limit_kmh": 200}]
ELEVEN = ["loco", {"stock": "wagon", "count": 11}]


def stock(slack_m=0.05, **wagon):
    return [{"id": "loco", "length_m": 15, "mass_t": 80, "coupler": {"slack_m": slack_m},
             "tractive_effort_kn": [[0, 240], [20, 240], [100, 60]]},
            {"id": "wagon", "length_m": 12, "mass_t": 40, "coupler": {"slack_m": slack_m, **wagon}}]


def train(name, consist, at_m, track="line", **more):
    return {"id": name, "consist": consist, "track": track, "at_m": at_m, **more}


def speeds(frame, index=0):
    return [vehicle["speed_mps"] for vehicle in frame["trains"][index]["vehicles"]]


def gaps(frame):
    vehicles = frame["trains"][0]["vehicles"]
    return [math.hypot(a["x"] - b["x"], a["y"] - b["y"]) - (a["length_m"] + b["length_m"]) / 2
            for a, b in zip(vehicles, vehicles[1:])]


class Driving(harness.TestCase):
    def drive(self, script, hz=1, **world):
        """Every command must be accepted. Sets `replies`, `frames` and `events`."""
        world = {"railhead": 1, "protection": False, "tracks": LINE, "stock": stock(), **world}
        trace, events = self.folder / "trace", self.folder / "events"
        done = self.run_program(
            "railhead-server", "simulate", self.write("world.json", json.dumps(world)),
            "--script", self.write("script", script.replace("; ", "\n") + "\n"),
            "--trace", trace, "--trace-hz", hz, "--events", events)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.replies = harness.json_lines(done.stdout)[:-1]
        self.frames = harness.json_lines(trace.read_text())
        self.events = harness.json_lines(events.read_text())

    def assert_events(self, *expected):
        self.assertEqual([(event["event"], event.get("cause")) for event in self.events],
                         list(expected))


class Arcade(Driving):
    def test_it_starts_and_stops_as_asked(self):
        for slack_m, sign in ((0.05, 1), (0.05, -1), (0.3, 1)):
            with self.subTest(slack_m=slack_m, sign=sign):
                self.drive(f"take A; speed {54 * sign} 30; wait 32; speed 0 15; wait 20", hz=60,
                           physics="arcade", stock=stock(slack_m), trains=[train("A", ELEVEN, 5000)])
                at_speed, last = self.frames[32 * 60], self.frames[-1]
                for speed in speeds(at_speed):
                    self.assertAlmostEqual(speed, 15 * sign, delta=0.15)
                self.assertLess(max(max(gaps(frame)) for frame in self.frames), slack_m + 0.01)
                self.assertEqual(speeds(last), [0] * 12)
                self.assertAlmostEqual(
                    last["trains"][0]["odometer_m"] - at_speed["trains"][0]["odometer_m"],
                    112, delta=11.2)

    def test_start_up_follows_the_mass_ratio(self):
        self.drive("take A; speed 54 30; wait 10", hz=60, physics="arcade", stock=stock(0.5),
                   trains=[train("A", ELEVEN, 5000)])
        for wagon in range(1, 12):
            tick = next(i for i, frame in enumerate(self.frames) if speeds(frame)[wagon] > 0)
            moving_t = 80 + 40 * (wagon - 1)
            self.assertAlmostEqual(
                speeds(self.frames[tick])[wagon] / speeds(self.frames[tick - 1])[0],
                moving_t / (moving_t + 40), delta=0.005)

    def test_neighbours_rebound_when_the_slack_runs_in(self):
        """The front wagon of a free pair meets a third; the rear one then runs into it."""
        self.drive("wait 2.9", hz=60, physics="arcade", stock=stock(1),
                   trains=[train("A", ["wagon", "wagon"], 100, speed_kmh=7.2),
                           train("B", ["wagon"], 112.5, brakes="released")])
        tick = next(i for i, frame in enumerate(self.frames) if speeds(frame)[1] != 2)
        before, after = speeds(self.frames[tick - 1]), speeds(self.frames[tick + 1])
        self.assertAlmostEqual((after[0] - after[1]) / (before[1] - before[0]), 0.35, delta=0.001)
        self.assertAlmostEqual(sum(after), sum(before), delta=0.001)

    def test_a_detached_wagon_keeps_its_speed_and_later_stops(self):
        self.drive("take A; speed 54 30; wait 40; uncouple A 11; wait 120", physics="arcade",
                   trains=[train("A", ELEVEN, 5000)])
        self.assertAlmostEqual(speeds(self.frames[43], 1)[0], speeds(self.frames[40])[11])
        self.assertEqual(speeds(self.frames[-1], 1), [0])


class Shunting(Driving):
    def test_wagons_are_fetched_and_kicked(self):
        for model in MODELS:
            with self.subTest(model):
                self.drive("take A; shunt on; speed -3; wait 40; couple A B; speed 15; wait 40; "
                           "speed -15; wait 30; uncouple A 2; speed 0; wait stopped; trains",
                           physics=model, trains=[train("A", ["loco"], 5000),
                                                  train("B", ["wagon", "wagon"], 4965)])
                engine, kicked = self.replies[-1]["trains"]
                self.assertEqual(engine["speed_mps"], 0)
                self.assertLess(kicked["speed_mps"], -3)
                self.assert_events()

    def test_the_driver_kicks_from_the_rear_too(self):
        for model in MODELS:
            with self.subTest(model):
                self.drive("take A; speed 15; wait 30; uncouple A 1; speed 0; wait stopped; trains",
                           physics=model, trains=[train("A", ["wagon", "wagon", "loco"], 5000)])
                kicked, engine = self.replies[-1]["trains"]
                self.assertEqual(engine["speed_mps"], 0)
                self.assertGreater(kicked["speed_mps"], 3)


class Accidents(Driving):
    def test_a_wreck_is_cleared_by_rerail_and_remove(self):
        for model in MODELS:
            with self.subTest(model):
                self.drive("take A; speed 60; wait 90; remove B; rerail A; speed 30; wait 60",
                           physics=model, trains=[train("A", ELEVEN, 5000),
                                                  train("B", ["loco"], 5600, facing="backward")])
                self.assert_events(("collision", "head_on"))
                self.assertEqual(speeds(self.frames[89]), [0] * 12)
                self.assertGreater(self.frames[89]["trains"][0]["vehicles"][0]["damage"], 0.3)
                self.assertAlmostEqual(speeds(self.frames[-1])[0], 30 / 3.6, delta=0.1)

    def test_a_weak_coupler_snaps_and_both_parts_stop(self):
        self.drive("take A; throttle 1; wait 40", stock=stock(breaking_kn=120),
                   trains=[train("A", ELEVEN, 5000, speed_kmh=10)])
        self.assert_events(("coupler_break", None))
        self.assertEqual(speeds(self.frames[-1], 0) + speeds(self.frames[-1], 1), [0] * 12)

    def test_wagons_on_a_slope_run_away_when_let_off(self):
        self.drive("wait 60; handbrake A off; wait 60",
                   tracks=[{"id": "line", "points": [[0, 0, 0], [2000, 0, 40]]}],
                   trains=[train("A", ["wagon", "wagon"], 200)])
        self.assertEqual(self.frames[60]["trains"][0]["odometer_m"], 0)
        self.assert_events(("collision", "buffer_stop"))


if __name__ == "__main__":
    harness.main()
