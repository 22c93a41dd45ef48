"""Worlds that change, as a host and a builder meet them."""

import json
import shutil
import signal

import harness
from test_saves import Case, town

SPUR = "build pieces {id: spur, kind: straight, from: main.end, length_m: 200}"


def station(title):
    return [{"id": "S", "name": title, "platforms": [{"track": "main", "from_m": 100, "to_m": 300}]}]


def without_trains(text):
    return [part for part in text.split("\n\n") if not part.startswith("trains:")]


class Building(Case):
    def export(self, *flags):
        return self.tool("export", "-o", "-", *flags).stdout

    def title(self, server):
        return self.admin(server, "stations")["stations"][0]["name"]

    def test_a_changed_file_is_taken_up_at_the_start_and_the_state_before_is_kept(self):
        self.world.write_text(town(stations=station("Ashbey")))
        server = self.host()
        before = self.admin(server, "remove B", SPUR, "trains")["trains"]
        server.stop()
        self.world.write_text(town(stations=station("Ashby")))
        server = self.host()
        self.assertEqual(self.title(server), "Ashby")
        self.assertEqual(self.admin(server, "trains")["trains"], before)
        self.assertIn("stations changed: S", server.log)
        server.stop(signal.SIGKILL)
        self.assertIn("id: spur", self.export())
        self.assertTrue(self.save.with_name("Town.db.reload-1").exists())
        self.tool("replay", "--verify")
        server = self.host()
        server.stop()
        self.assertNotIn("has changed", server.log)

    def test_reload_takes_up_a_file_and_a_broken_one_changes_nothing(self):
        self.world.write_text(town(stations=station("Ashbey")))
        server = self.host()
        admin = server.session("ada", admin=True)
        self.world.write_text("railhead: 1\ntracks: [")
        self.assertEqual(admin.ask("reload")["error"], "truncated_file")
        self.world.write_text(town(name="City"))
        self.assertEqual(admin.ask("reload")["error"], "other_railway")
        self.world.write_text(town(stations=station("Ashby")))
        self.assertEqual(admin.do("reload")["changes"], ["stations changed: S"])
        admin.finish()
        server.stop()
        self.world.write_text(town(stations=station("Ashbey")))  # as the save began
        self.assertEqual(self.title(self.host()), "Ashbey")

    def test_a_change_to_an_included_file_counts(self):
        wagon = "schema: rolling-stock\nvehicles: [{id: w, length: 10, mass: %d, vehicle_type: freight}]\n"
        self.write("wagon.yaml", wagon % 20)
        self.world.write_text(town(stock=[{"include": "wagon.yaml"}]))
        self.host().stop()
        self.write("wagon.yaml", wagon % 30)
        self.host().wait_for_log("stock changed: w")

    def test_two_railways_under_one_file_name_each_have_their_save(self):
        maps = {}
        for folder, name in ("a", "helsinki"), ("b", "traisen_single_track"):
            (self.folder / folder).mkdir()
            maps[folder] = shutil.copy(harness.reference_data(f"osm/{name}.osm.pbf"),
                                       self.folder / folder / "map.osm")
        seen = []
        for folder in "abab":
            server = self.serve(maps[folder], data=self.data, save=True)
            seen.append([each["id"] for each in self.admin(server, "stations")["stations"]])
            server.stop()
            self.assertEqual("began the save" in server.log, len(seen) <= 2)
        self.assertNotEqual(seen[0], seen[1])
        self.assertEqual(seen[:2], seen[2:])
        self.assertIn("map.osm (2).db.reset-1", self.tool("reset", maps["b"]).stdout)

    def test_a_kill_loses_no_edit_and_each_is_audited_and_replayed(self):
        server = self.host("--default-role", "builder")
        bob = server.session("bob")
        bob.do(SPUR)
        bob.do("terrain raise 0 50 40 3")
        server.stop(signal.SIGKILL)
        bob.stop(signal.SIGKILL)
        self.assertIn(SPUR, (self.data / "audit.log").read_text())
        replayed = harness.json_lines(self.tool("replay", "--verify").stdout)
        self.assertEqual((replayed[0]["player"], replayed[0]["command"]), ("bob", SPUR))
        self.admin(self.host(), "spawn spur 100 diesel")

    def test_an_export_loads_as_the_same_layout(self):
        for world in "default", "victorian", "sandbox":
            server = self.serve(world, data=self.data, save=True)
            questions = ["junctions", "stations", "ground 5000 5050"]
            self.admin(server, "build pieces {id: a, kind: turnout, turn: left, at: [5000, 5000]}",
                       "build pieces {kind: level_crossing}", "terrain raise 5000 5050 40",
                       "build stock {id: heavy, like: hopper, mass_t: 120}")
            text = self.export(world)
            copy = self.serve(self.write("copy.yaml", text), data=self.folder / world, save=True)
            for question in questions:
                key = question.split()[0]
                answers = [self.admin(each, question)[key] for each in (server, copy)]
                if key == "junctions":
                    answers = [[(j["id"], j["kind"], j["x"], j["y"]) for j in each] for each in answers]
                self.assertEqual(*answers)
            again = self.tool("export", "-o", "-", data=self.folder / world).stdout
            self.assertEqual(*(without_trains(each) for each in (again, text)))
            server.stop()
            copy.stop()

    def test_an_export_has_the_trains_where_they_are_and_their_services(self):
        server = self.serve("default", data=self.data, save=True)
        self.admin(server, "pause", "service stopper Burton Carlton", "remove spare", "save")
        copy = self.serve(self.write("copy.yaml", self.export("default")), "--pause-when-empty")
        trains = [{train["id"]: train for train in self.admin(each, "pause", "trains")["trains"]}
                  for each in (server, copy)]
        self.assertEqual(trains[0].keys(), trains[1].keys())
        for name, train in trains[0].items():
            for key in "x", "y", "vehicle_count":
                self.assertAlmostEqual(train[key], trains[1][name][key], delta=0.5)
        self.assertEqual(trains[1]["stopper"]["next_stop"], "Burton")

    def test_a_save_of_the_first_release_is_built_on(self):
        shutil.copytree(harness.ROOT / "tests/data/format-1/data", self.data)
        self.assertIn("id: crash", self.export())
        server = self.serve("--world", "Format 1", data=self.data, save=True)
        admin = server.session("host", admin=True)
        admin.do(SPUR)
        admin.do("spawn spur 100 diesel")
        self.assertEqual(admin.ask("demolish tracks crash")["error"], "track_occupied")
        server.stop(signal.SIGKILL)
        admin.stop(signal.SIGKILL)
        admin = self.serve(data=self.data, save=True).session("host", admin=True)
        self.assertEqual(admin.train("T2")["track"], "spur")

    def test_the_guide_leads_to_two_trains_that_run(self):
        script = (harness.ROOT / "docs/building.md").read_text().split("```railhead")[1].split("```")[0]
        result = self.run_program("railhead-server", "simulate", "sandbox", "--script", "-",
                                  "--seconds", "900", "--events", "-", stdin=script)
        self.assertEqual(result.returncode, 0, result.stdout)
        arrivals = {(line["train"], line["station"]) for line in harness.json_lines(result.stdout)
                    if line.get("event") == "arrive"}
        self.assertEqual(len(arrivals), 4)

    def test_a_script_builds_offline(self):
        result = self.run_program("railhead-server", "simulate", self.world, "--script", "-",
                                  stdin=f"{SPUR}\nspawn spur 100 diesel\nundo\n")
        self.assertEqual([json.loads(line).get("error") for line in result.stdout.splitlines()[:3]],
                         [None, None, "track_occupied"])


del Case

if __name__ == "__main__":
    harness.main()
