"""Two real windows build one railway by mouse, on the map, where a pixel is 2.5 m."""

import json
import math
import signal
import time

import harness
from test_window import WIDTH, WithDisplay

TOOLS = ("Track Turnout Crossing Slip Turntable Shed Road Buffers Signal Platform Stops Rename "
         "Close Demolish Trees House Footbridge Lorry Raise Lower Level Smooth Undo Redo Structure "
         "Downhill Uphill").split()


class Building(WithDisplay):
    def setUp(self):
        super().setUp()
        self.data = self.folder / "data"
        self.server = self.serve("sandbox", "--default-role", "builder", data=self.data, save=True)
        self.checker = self.server.session("checker", "--events")
        self.windows = {}

    def join(self, name):
        self.new_display()
        self.open_window("Sandbox", self.server.address, "--name", name, "--view", "map")
        self.windows[name] = self.display
        self.xdotool("key", "F6")
        self.drag(100, 100, 140, 100)  # which stops the map from following a train
        self.xdotool("mousemove", 100, 100, "mouseup", 1)

    def use(self, name, tool):
        self.display = self.windows[name]
        row, column = divmod(TOOLS.index(tool), 3)
        self.tap(WIDTH - 240 + 88 * column, 99 + 24 * row)

    def tap(self, x, y):
        time.sleep(0.7)  # for the last edit to come, and a frame to be drawn
        self.click(x, y)

    def export(self):
        return self.run_program("railhead-server", "export", "sandbox", "--data", self.data,
                                "-o", "-").stdout

    def edit(self, x, y):
        before = self.export()
        self.tap(x, y)
        harness.wait_for(lambda: self.export() != before, f"the edit at {x}, {y}")

    def edit_by_drag(self, *spots):
        before = self.export()
        time.sleep(0.7)
        self.drag(*spots)
        self.xdotool("mouseup", 1)
        harness.wait_for(lambda: self.export() != before, "the edit by a drag")

    def survey(self):
        return json.loads(self.run_program("railhead-server", "check", "--json",
                                           self.write("built.yaml", self.export())).stdout)

    def test_an_oval_with_a_loop_and_stations(self):
        self.join("bob")
        self.join("ada")
        self.tap(200, 330)
        self.edit(400, 330)
        self.edit(400, 130)
        self.use("bob", "Track")
        self.tap(400, 130)
        self.xdotool("mousemove", 200, 130)

        def sees_ghost():
            lines = {each["name"]: each["points"] for each in self.checker.do("sketch")["sketches"]}
            return [round(x) for x, _, _ in lines.get("bob", [])] == [-200, -700]

        harness.wait_for(sees_ghost, "bob's ghost")
        self.edit(200, 130)
        self.use("bob", "Track")
        self.edit_by_drag(200, 130, 200, 330)
        self.assertAlmostEqual(self.survey()["track_km"], 1 + 0.5 * math.pi, delta=0.01)

        self.use("ada", "Track")
        self.tap(220, 330)
        self.edit(270, 342)
        self.edit(385, 330)
        self.assertEqual([self.survey()[key] for key in ("parts", "junctions", "buffer_stops")],
                         [1, 2, 0])
        self.use("bob", "Platform")
        for name, y in ("Town", 330), ("Halt", 130):
            self.tap(280, y)
            self.tap(330, y)
            time.sleep(0.7)
            self.enter(name)
            harness.wait_for(lambda: name in self.export(), name)
        self.use("bob", "Raise")
        self.edit(300, 230)
        self.use("bob", "Undo")
        harness.wait_for(lambda: "raise" not in self.export(), "the undoing")

        self.checker.do("spawn straight_3 100 multiple_unit")
        self.use("ada", "Stops")
        self.await_title("Following T1")
        self.tap(300, 330)
        self.tap(300, 130)
        harness.wait_for(lambda: self.checker.train("T1")["speed_mps"] != 0, "the train to start")
        self.assertEqual(self.checker.train("T1")["next_stop"], "Town")

        built = self.survey()
        self.server.stop(signal.SIGKILL)
        self.checker.stop(signal.SIGKILL)
        late = self.serve("sandbox", data=self.data, save=True).session("late")
        self.assertEqual([each["id"] for each in late.do("stations")["stations"]], ["Town", "Halt"])
        self.assertEqual(self.survey()["track_km"], built["track_km"])

    def test_ready_made_pieces_and_the_lineside(self):
        self.join("ada")
        self.tap(100, 200)
        self.edit(200, 200)
        end = 200
        for tool, length_m in (("Turnout", 34), ("Road", 10), ("Shed", 40), ("Slip", 32),
                               ("Crossing", 32), ("Turntable", 26)):
            self.use("ada", tool)
            self.edit(end + 3, 202)
            end += length_m / 2.5
        self.use("ada", "Structure")
        self.use("ada", "Uphill")
        self.use("ada", "Track")
        self.tap(end - 5.2, 190)  # the north of the rim
        self.edit(end - 5.2, 115)
        for tool, x, y in (("Buffers", end - 5.2, 115), ("Signal", 150, 204), ("Trees", 400, 300),
                           ("House", 500, 300)):
            self.use("ada", tool)
            self.edit(x, y)
        world = self.export()
        for part in ("double_slip", "diamond", "turntable", "shed", "bridge", "building", "ada1"):
            self.assertIn(part, world)
        survey = self.survey()
        # The line's two ends, the turnout's branch, and two each of the slip and the crossing.
        self.assertEqual(survey["buffer_stops"], 7)
        self.assertEqual((survey["level_crossings"], survey["scenery"]), (1, 22))
        self.use("ada", "Demolish")
        self.edit(120, 200)
        self.edit(500, 300)
        self.assertEqual(self.survey()["scenery"], 21)
        self.assertAlmostEqual(survey["track_km"] - self.survey()["track_km"], 0.25, delta=0.001)


if __name__ == "__main__":
    harness.main()
