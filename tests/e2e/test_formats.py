"""What each release stored still opens. The make.py beside a fixture says what was done to it."""

import shutil

import harness
from test_land import Case, slope
from test_saves import run_sql

FIXTURES = harness.ROOT / "tests/data"
COVERS = {"-1300 300": "water", "110 30": "building", "1000 -500": "wood", "500 -50": "road"}


class Formats(Case):
    def resume(self, fixture, world):
        data = shutil.copytree(FIXTURES / fixture / "data", self.folder / "data")
        return self.serve("--world", world, data=data, save=True)

    def test_format_1_still_opens(self):
        server = self.resume("format-1", "Format 1")
        admin = server.session("host", admin=True)
        trains = {train["id"]: train for train in admin.do("trains")["trains"]}
        self.assertEqual(set(trains), {"service", "rammer", "target", "T1"})
        self.assertEqual(trains["service"]["driver"], "ai")
        self.assertTrue(trains["rammer"]["wrecked"])
        self.assertGreater(admin.train("target")["vehicles"][0]["damage"], 0)
        sky = admin.do("sky")["sky"]
        self.assertEqual((sky["time"][:4], sky["rain"]), ("18:3", 0.5))
        start_m = trains["service"]["odometer_m"]
        harness.wait_for(lambda: admin.train("service")["odometer_m"] > start_m + 1, "the service")
        self.assertIn("your address is banned", server.cli("--name", "new", "run", "-").stderr)
        admin.do("unban eve")
        self.assertEqual(run_sql(server.data / "players.db", "SELECT * FROM roles"), [("bob", "dispatcher")])

    def assert_has_the_land(self, ground):
        self.assertEqual({place: ground(place)["cover"] for place in COVERS}, COVERS)
        self.assertAlmostEqual(ground("1000 -500")["z"], slope(1000, -500), delta=1)

    def test_format_2_still_opens(self):
        server = self.resume("format-2", "town.json")
        admin = server.session("host", admin=True)
        self.assert_has_the_land(lambda place: admin.do(f"ground {place}")["ground"])
        self.assertAlmostEqual(admin.do("ground -1000 -400")["ground"]["z"], 250, delta=0.01)
        self.assertEqual([station["id"] for station in admin.do("stations")["stations"]], ["West", "East", "Yard"])
        self.assertEqual([(row["time"], row["line"]) for row in admin.do("departures West")["departures"][:2]],
                         [("08:05:00", "RB 2"), ("08:35:00", "RB 2")])
        train = admin.train("T1")
        self.assertEqual(train["track"], "spur")
        self.assertAlmostEqual(admin.do("logbook ada")["logbook"]["distance_km"], train["odometer_m"] / 1000, delta=0.01)
        self.assertGreater(train["odometer_m"], 200)
        self.assertEqual([(ban["name"], ban["reason"], ban["by"]) for ban in admin.do("bans")["bans"]],
                         [("eve", "wrecked the yard", "ada")])
        self.assertEqual(run_sql(server.data / "players.db", "SELECT * FROM roles"), [("bob", "builder")])
        self.assertEqual(run_sql(server.data / "players.db", "SELECT name FROM players JOIN mutes USING (key)"), [("max",)])

    def test_a_world_file_with_the_land_of_format_2_still_opens(self):
        world = FIXTURES / "format-2/imported.yaml"
        self.assert_has_the_land(lambda place: self.ask(world, f"ground {place}")[0]["ground"])


if __name__ == "__main__":
    harness.main()
