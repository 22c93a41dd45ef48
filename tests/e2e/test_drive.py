"""One player drives a train through switches while another, in a second process, watches."""

import bisect
import math
import sys

import harness

TOLERANCE_M = 0.05
SWITCHES = 2
REHEARSAL_S = 45
CANDIDATES = 6


def place(thing):
    return complex(thing["x"], thing["y"])


def vehicles_of(frame, name):
    return next((train["vehicles"] for train in frame["trains"] if train["id"] == name), [])


def switches_passed(frames, name, switches):
    """By switch, the time at which the middle of one of the train's vehicles first went over it."""
    passed = {}
    for before, after in zip(frames, frames[1:]):
        for was, now in zip(vehicles_of(before, name), vehicles_of(after, name)):
            step = place(now) - place(was)
            for switch in switches if step else []:
                # Along the step as a share of it, and to its side.
                offset = (place(switch) - place(was)) / step
                if 0 <= offset.real < 1 and abs(offset.imag * step) < 0.5:
                    passed.setdefault(switch["id"], after["t"])
    return passed


def errors_m(frames, trace):
    """For each vehicle that was drawn, how far it was from the server's at the time shown."""
    times = [frame["t"] for frame in trace]
    truth = [{vehicle["id"]: vehicle for train in frame["trains"] for vehicle in train["vehicles"]}
             for frame in trace]
    for frame in frames:
        index = bisect.bisect_right(times, frame["t"])
        share = (frame["t"] - times[index - 1]) / (times[index] - times[index - 1])
        for vehicle in (vehicle for train in frame["trains"] for vehicle in train["vehicles"]):
            before, after = (truth[i][vehicle["id"]] for i in (index - 1, index))
            yield math.hypot(*(before[axis] + (after[axis] - before[axis]) * share - vehicle[axis]
                               for axis in "xyz"))


class DriveAndWatch(harness.TestCase):
    def simulate(self, world, script, *flags):
        result = self.run_program("railhead-server", "simulate", *world, *flags,
                                  "--script", self.write("script", script))
        return harness.json_lines(result.stdout)

    def choose_train(self, world):
        """Tries a few trains in simulation, for the one that is soonest over its switches.

        Returns its name, the command that drives it and the switches round it."""
        trains, junctions = self.simulate(world, "trains\njunctions\n")[:2]
        switches = [junction for junction in junctions["junctions"]
                    if junction["kind"] not in ("diamond", "turntable")]

        def distances_m(train):
            return sorted(abs(place(switch) - place(train)) for switch in switches)

        drivable = [train for train in trains["trains"]
                    if train["powered"] and train["vehicle_count"] > 1]
        choices = []
        for train in sorted(drivable, key=lambda train: distances_m(train)[SWITCHES])[:CANDIDATES]:
            name, trace = train["id"], self.folder / "rehearsal"
            command = "speed -60" if train["speed_mps"] < 0 else "speed 60"
            near = [switch for switch in switches if abs(place(switch) - place(train)) < 1500]
            self.simulate(world, f'take "{name}"\n{command}\nwait {REHEARSAL_S}\n', "--trace", trace)
            times = sorted(switches_passed(harness.json_lines(trace.read_text()), name, near).values())
            if len(times) >= SWITCHES and times[0] > 2:
                choices.append((times[SWITCHES - 1], name, command, near))
        self.assertTrue(choices, "no train has switches ahead of it")
        return min(choices)[1:]

    def drive_and_watch(self, *world):
        name, command, switches = self.choose_train(world)
        trace_path = self.folder / "trace"
        server = self.serve(*world, "--trace", trace_path, "--trace-hz", "30")
        watcher = server.start_cli("--name", "bob", "--json", "watch", "--follow", name)
        driver = server.session("ada")
        taken_s = driver.do(f'take "{name}"')["t"]
        driver.do(command)

        frames, passed = [], {}
        while len(passed) < SWITCHES:
            frames += harness.json_lines(watcher.read_line())
            self.assertLess(frames[-1]["t"], taken_s + 4 * REHEARSAL_S, f"{name} is held up")
            if frames[-2:][0]["t"] > taken_s:
                passed.update(switches_passed(frames[-2:], name, switches))
        seen = next(train for train in frames[-1]["trains"] if train["id"] == name)
        self.assertEqual(seen["driver"], "ada")
        self.assertEqual(len(seen["vehicles"]), driver.train(name)["vehicle_count"])

        driver.send("wait 1")
        driver.do("leave")
        self.assertEqual((watcher.stop(), driver.finish(), server.stop()), (0, 0, 0))
        trace = harness.json_lines(trace_path.read_text())
        driven = [frame for frame in trace if frame["t"] > taken_s]
        self.assertLessEqual(set(passed), set(switches_passed(driven, name, switches)))

        errors = list(errors_m(frames, trace))
        print(f"\n{name} through {', '.join(passed)}: the worst of {len(errors)} positions is "
              f"{max(errors) * 1000:.1f} mm off", file=sys.stderr)
        self.assertLess(max(errors), TOLERANCE_M)

    def test_built_in_world(self):
        self.drive_and_watch()

    def test_cologne_main_station(self):
        path = harness.reference_data("osm/cologne_hbf.osm.pbf")
        self.drive_and_watch("--world", path, "--traffic", "20")


if __name__ == "__main__":
    harness.main(concurrently=True)
