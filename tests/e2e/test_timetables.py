"""`check` on GTFS feeds as operators publish them, and on broken ones."""

import io
import json
import signal
import zipfile

import harness
from test_worlds import Case, to_xml

SEED = (harness.ROOT / "tests/fuzz/inputs/feed/seed-folder").read_text()
FILES = {name: text.encode() for name, text in (part.split("\n", 1) for part in SEED.split("#")[1:])}
TUESDAY = ("--date", "2024-01-02")
TRIPS = 7  # six starts of a frequency, and one trip back

# Counted outside this project.
PUBLISHED = {
    "feeds/caltrain-2009.zip": ("2009-03-02", 98), "feeds/caltrain-2017.zip": ("2017-07-17", 92),
    "feeds/zug.zip": ("2021-08-30", 518), "feeds/wkd-calendar-dates-only.zip": ("2023-05-02", 170),
    "feeds/reference-sample-feed-1.zip": ("2007-06-05", 0),
    "feeds/folder-in-zip.zip": ("2007-06-05", 0), "feeds/amazon-shuttle.zip": ("2017-08-01", 0),
}
# The map, the date, and the day's trips, those on the map and their calls, also counted outside.
PLACES = {
    "milan": ("places/milan/map.osm.pbf", "2014-10-20", 1957, 1957, 53242),
    "mannheim": ("places/mannheim/map.geojson", "2016-09-23", 3065, 2999, 62251),
    "portland": ("places/portland/map.osm.pbf", "2021-12-31", 315, 298, 4612),
    "helsinki": ("places/helsinki/map.osm.pbf", "2022-02-22", 3548, 2456, 18210),
    "new_york": ("places/new_york/map.geojson", "2018-06-25", 6831, 6831, 188785),
    "cologne": ("osm/cologne.osm.pbf", "2018-12-12", 840, 60, 120),
}


def tramway(*ways):
    """Along the equator past the feed's stops, as longitudes in thousandths of a degree."""
    nodes = [{"type": "node", "id": 100 + n, "lat": 0, "lon": n / 1000, "tags": {}}
             for n in sorted({n for way in ways for n in way})]
    return to_xml(nodes + [{"type": "way", "id": way[0] + 1, "nodes": [100 + n for n in way],
                            "tags": {"railway": "tram"}} for way in ways])


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def within(folder, files):
    return {folder + name: data for name, data in files.items()}


def changed(change):
    return {name: change(data) for name, data in FILES.items()}


def without(*names):
    return {name: data for name, data in FILES.items() if name not in names}


class Feeds(Case):
    def test_every_form_gives_the_same_day(self):
        forms = {
            "plain": FILES,
            "in a folder, from a Mac": {**within("a/b/", FILES), **within("__MACOSX/a/b/._", FILES)},
            "with an old one below": {**within("old/", changed(lambda data: b"")), **FILES},
            "names in capitals": {name.upper(): data for name, data in FILES.items()},
            "Excel": changed(lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b",,\r\n") + b",,"),
            "old Mac": changed(lambda data: data.replace(b"\n", b"\r")),
            "UTF-16": changed(lambda data: data.decode().encode("utf-16")),
            "padded": changed(lambda data: data.replace(b",", b" , ").rstrip()),
        }
        expected = {"timetable": {"date": TUESDAY[1], "trips": TRIPS}, "bad_rows": 0, "warnings": []}
        for name, files in forms.items():
            with self.subTest(name):
                self.assertEqual(self.check(self.save(zipped(files)), *TUESDAY), expected)
        for name, data in FILES.items():
            self.save(data, name)
        self.assertEqual(self.check(self.folder, *TUESDAY), expected)

    def test_several_feeds_may_use_the_same_ids(self):
        path = self.save(zipped(FILES))
        report = self.check(path, "--gtfs", path, "--gtfs", path, *TUESDAY)
        self.assertEqual((report["timetable"]["trips"], report["warnings"]), (3 * TRIPS, []))

    def test_with_no_date_it_is_today_or_the_busiest(self):
        result = self.server("check", self.save(zipped(FILES)))
        self.assertIn(f"{TRIPS} rail trips on 2024-01-02", result.stdout)
        self.assertIn("busiest day", result.stdout)
        lasting = changed(lambda data: data.replace(b"0,0,20240101,20240131", b"1,1,19000101,99991231"))
        report = self.check(self.save(zipped(lasting)))
        self.assertEqual((report["timetable"]["trips"], report["warnings"]), (TRIPS, []))

    def test_a_broken_one_is_refused_with_its_cause(self):
        stored = zipped(FILES, zipfile.ZIP_STORED)
        cases = [
            (zipped(without("stops.txt")), "there is no stops.txt"),
            (zipped(without("calendar.txt", "calendar_dates.txt")), "neither calendar.txt"),
            (zipped({**within("a/", FILES), **within("b/", FILES)}), "it holds 2 feeds"),
            (zipped(FILES, zipfile.ZIP_BZIP2), "other than deflate"),
            (zipped(changed(lambda data: data.decode().encode("utf-16-le"))), "save it as UTF-8"),
            (stored[:-40], "damaged or cut short"),
            (stored.replace(b"Burton", b"Barton"), "stops.txt: the zip archive is damaged"),
            (zipped({**FILES, "stop_times.txt": b"\n" * (40 << 20)}), "more than 200 times"),
            (zipped({**FILES, "trips.txt": b"x" * (2 << 20)}), "trips.txt:1: the row is longer"),
        ]
        for data, cause in cases:
            with self.subTest(cause):
                result = self.server("check", self.save(data))
                self.assertEqual(result.returncode, 2)
                self.assertIn(cause, result.stderr)
        self.assertIn("not a date", self.server("check", self.folder, "--date", "2023-02-29").stderr)

    def test_a_value_stays_text_in_a_warning(self):
        files = changed(lambda data: data.replace(b"24:02:00,24", b"\x1b[2J\xff,24"))
        report = self.check(self.save(zipped(files)), *TUESDAY)
        self.assertIn('stop_times.txt:6: arrival_time "?[2J?"', report["warnings"][0])
        self.assertEqual((report["timetable"]["trips"], report["bad_rows"]), (TRIPS - 1, 1))

    def test_published_feeds_give_their_counts(self):
        for name, (date, trips) in PUBLISHED.items():
            with self.subTest(name):
                report = self.check(harness.reference_data(name), "--date", date)
                self.assertEqual((report["timetable"]["trips"], report["bad_rows"]), (trips, 0))


class OnMaps(Case):
    def setUp(self):
        super().setUp()
        self.feed = ("--gtfs", self.save(zipped(FILES), "feed.zip"), *TUESDAY)

    def test_a_save_keeps_its_trips_through_a_kill_an_edit_and_a_newer_feed(self):
        town = self.save(tramway([0, 1, 9, 17, 19]), "town.osm")

        def host(*commands):
            server = self.serve("--world", town, *self.feed, "--start", "08:00", save=True,
                                data=self.folder / "data")
            session = server.session("ada", admin=True)
            replies = [session.do(command) for command in commands]
            server.stop(signal.SIGKILL)
            return replies[-1]

        def board(*commands):
            return [(row["time"], row["train"]) for row in host(*commands, "departures Burton")["departures"]]

        first = board("build scenery {kind: tree, at: [0, 50]}")
        self.assertEqual(first[:2], [("08:02:00", "1-1"), ("08:12:00", None)])
        self.assertEqual(board(), first)
        self.save(zipped(FILES | {"frequencies.txt": FILES["frequencies.txt"].replace(b"600", b"1200")}), "feed.zip")
        self.assertEqual(board()[:2], [("08:02:00", "1-1"), ("08:22:00", None)])

    def test_a_map_and_its_import_gain_the_stops_and_route_the_trips(self):
        town = self.save(tramway([0, 18]), "town.osm")
        self.assertEqual(self.server("import", town, "-o", self.folder / "town.yaml").returncode, 0)
        for path in town, self.folder / "town.yaml":
            report = self.check(path, *self.feed)
            self.assertEqual(report["timetable"], {"date": TUESDAY[1], "trips": TRIPS,
                                                   "trips_on_map": TRIPS, "trips_routed": TRIPS})
            self.assertEqual((report["stations"], report["warnings"]), (3, []))

    def test_trips_that_cannot_run_are_named_with_the_place(self):
        report = self.check(self.save(tramway([0, 3, 10], [16, 18])), *self.feed)
        self.assertEqual(report["timetable"]["trips_routed"], 0)
        out = next(trip for trip in report["matching"]["unrouted"] if trip["trip"] == "out")
        self.assertRegex(out["reason"], r"no track leads from Burton \(0.00000, 0.00900\) to Colby")
        self.assertIn("cannot run whole: 6, such as out of line 1", "".join(report["warnings"]))

    def test_a_name_finds_its_station_however_its_accents_are_stored(self):
        town = self.save(routes_as_xml(map_with_routes()).replace(b"Burton", "Bürton".encode()))
        self.save(zipped(changed(lambda data: data.replace(b"Burton", "Bu\u0308rton".encode()))), "feed.zip")
        self.assertEqual(self.check(town, *self.feed)["stations"], 3)

    def test_calls_that_are_lost_are_told_of(self):
        town = self.save(tramway([0, 18]), "town.osm")
        slip = FILES["stop_times.txt"].replace(b"out,,,B", b"Out,,,B")
        for files, cause in (({"stop_times.txt": slip}, "stop_times.txt:3: its trip_id is not in trips.txt"),
                             ({"stops.txt": b""}, "none of the day's trips calls on the map")):
            self.save(zipped(FILES | files), "feed.zip")
            self.assertIn(cause, "".join(self.check(town, *self.feed)["warnings"]))

    def test_a_feed_needs_a_place_on_the_earth_and_a_date_needs_a_feed(self):
        for flags, cause in (self.feed, "`origin`"), (TUESDAY, "add --gtfs"):
            result = self.server("check", "default", *flags)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)

    def test_real_places_route_their_trips(self):
        for name, (path, date, trips, on_map, calls) in PLACES.items():
            with self.subTest(name):
                feed = harness.reference_data(f"places/{name}/gtfs.zip")
                report = self.check(harness.reference_data(path), "--gtfs", feed, "--date", date)
                day, matching = report["timetable"], report["matching"]
                self.assertEqual((day["trips"], day["trips_on_map"], matching["calls_on_map"]),
                                 (trips, on_map, calls))
                self.assertGreaterEqual(day["trips_routed"], 0.99 * on_map)
                self.assertGreaterEqual(matching["calls_routed"], 0.99 * calls)


def map_with_routes():
    """A double-track tramway of 2.2 km with three stops, whose east end the extract has cut off."""
    def node(id_, thousandths, north, **tags):
        return {"type": "node", "id": id_, "lat": north * 4e-5, "lon": thousandths / 1000, "tags": tags}

    def route(id_, stops, ways, **tags):
        members = [{"type": kind, "ref": ref, "role": ""}
                   for kind, refs in (("node", stops), ("way", ways)) for ref in refs]
        return {"type": "relation", "id": id_, "members": members,
                "tags": {"type": "route", "route": "tram", "ref": "7", "colour": "#f80", **tags}}

    elements = []
    for north, first in (0, 10), (1, 20):
        elements += [node(first + n, 1 + 6 * n, north, railway="tram_stop", name=name)
                     for n, name in enumerate(("Ashby", "Burton", "Colby"))]
        elements += [node(first + 5, 0, north), node(first + 6, 20, north)]
    for first in 10, 20:
        elements += [{"type": "way", "id": id_, "nodes": [first + n for n in nodes], "tags": {"railway": "tram"}}
                     for id_, nodes in ((first, (1, 0, 5)), (first + 1, (1, 2, 6)))]
    return elements + [
        route(1, [10, 11, 12, 99], [10, 11, 98], to="Denby"),
        route(2, [99, 22, 21, 20], [98, 21, 20], to="Ashby"),
        route(3, [11, 10, 12, 11], [10, 11], ref="8"),
        route(4, [10, 11], [10], route="bus"),
    ]


def routes_as_xml(elements):
    relations = "".join(
        f'<relation id="{e["id"]}">'
        + "".join(f'<member type="{m["type"]}" ref="{m["ref"]}" role=""/>' for m in e["members"])
        + "".join(f'<tag k="{key}" v="{value}"/>' for key, value in e["tags"].items()) + "</relation>"
        for e in elements if e["type"] == "relation")
    others = to_xml([e for e in elements if e["type"] != "relation"])
    return others.replace(b"</osm>", relations.encode() + b"</osm>")


class Lines(Case):
    def test_a_maps_routes_run_unless_a_number_of_trains_is_asked_for(self):
        path = self.save(routes_as_xml(map_with_routes()), "town.osm")
        for flags, lines in ((), {"7"}), (("--traffic", "1"), {None}):
            result = self.server("simulate", path, *flags, "--seconds", "1800", "--events", "-")
            self.assertEqual({event.get("line") for event in map(json.loads, result.stdout.splitlines())
                              if event.get("event") == "arrive"}, lines)

    def test_a_maps_routes_are_its_lines_in_every_form(self):
        elements = map_with_routes()
        xml = self.save(routes_as_xml(elements), "town.osm")
        report = self.check(xml, "--lines")
        (line,) = report["lines"]
        self.assertEqual((line["name"], line["kind"], line["colour"]), ("7", "tram", "#FF8800"))
        patterns = {p["destination"]: (p["entry"], p["stations"], p["exit"]) for p in line["patterns"]}
        self.assertEqual(patterns, {"Denby": ("terminus", ["Ashby", "Burton", "Colby"], "edge"),
                                    "Ashby": ("edge", ["Colby", "Burton", "Ashby"], "terminus")})
        for pattern in line["patterns"]:
            self.assertAlmostEqual(pattern["length_km"], 19 * 0.1113, delta=0.03)
        self.assertIn("relation/3, of line 8, is left out", "".join(report["warnings"]))
        self.assertIn("7 (tram): from ", self.server("check", xml, "--lines").stdout)
        self.assertNotIn("lines", self.check(xml))
        piped = self.run_program("railhead-server", "check", "/dev/stdin", "--json", "--lines",
                                 stdin=xml.read_text())
        self.assertEqual(json.loads(piped.stdout)["lines"], [line])
        overpass = self.save(json.dumps({"elements": elements[::-1]}).encode())
        self.assertEqual(self.check(overpass, "--lines")["lines"], [line])
        self.assertEqual(self.check(self.save(self.osmium(xml, "pbf")), "--lines")["lines"], [line])

    def test_a_feeds_lines_are_listed_in_place_of_the_maps(self):
        report = self.check(self.save(routes_as_xml(map_with_routes()), "town.osm"), "--lines",
                            "--gtfs", self.save(zipped(FILES)))
        self.assertEqual([(line["name"], line["colour"]) for line in report["lines"]], [("1", "#C81E1E")])


WRITTEN = """
railhead: 1
tracks:
  - {id: main, points: [[0, 0], [5000, 0]]}
  - {id: island, points: [[0, 900], [1000, 900]]}
stations:
  - {id: A, name: Ashby, platforms: [{track: main, from_m: 100, to_m: 400}]}
  - {id: B, platforms: [{track: main, from_m: 1100, to_m: 1300}]}
  - {id: C, name: Colby, platforms: [{track: main, from_m: 4100, to_m: 4400}]}
  - {id: D, name: Denby, platforms: [{track: island}]}
lines:
  - id: S1
    colour: C81E1E
    trips:
      - {stops: [{station: A, depart: 6:00}, B, {station: C, arrive: 6:08}], every_s: 1200, until: 7:00}
      - {stops: [{station: C, depart: "23:55"}, {station: D, arrive: "24:02"}], days: [Fri, sat]}
"""


class WrittenLines(Case):
    def test_they_are_counted_by_day_and_matched(self):
        path = self.save(WRITTEN.encode(), "w.yaml")
        report = self.check(path, "--lines", *TUESDAY)
        self.assertEqual((report["timetable"]["trips"], report["timetable"]["trips_routed"]), (4, 4))
        (line,) = report["lines"]
        self.assertEqual((line["name"], line["kind"], line["colour"]), ("S1", "rail", "#C81E1E"))
        self.assertEqual(line["patterns"][0], {
            "destination": "Colby", "stations": ["A", "B", "C"], "entry": "terminus",
            "exit": "terminus", "length_km": 4, "longest_train_m": 200, "electrified": False})
        friday = self.check(path, "--date", "2024-01-05")
        self.assertEqual((friday["timetable"]["trips"], friday["tracks"], friday["platforms"]), (5, 2, 4))
        self.assertEqual([trip["trip"] for trip in friday["matching"]["unrouted"]], ["S1-2"])

    def test_mistakes_are_refused_with_their_place(self):
        for old, new, cause in [("6:08", "5:59", "w.yaml:15:49: the trip's times go back"),
                                ("6:08", "8 am", "must be a time"),
                                (", until: 7:00", "", "until"), ("7:00", "5:00", "before the first"),
                                ("A, depart: 6:00", "A", "first and last stops need a time"),
                                ("station: D", "station: Z", "station"), ("C81E1E", "red", "hexadecimal")]:
            with self.subTest(cause):
                result = self.server("check", self.save(WRITTEN.replace(old, new).encode(), "w.yaml"))
                self.assertEqual(result.returncode, 2)
                self.assertIn(cause, result.stderr)

    def test_they_run_from_the_time_that_is_given(self):
        result = self.server("simulate", self.save(WRITTEN.encode(), "w.yaml"), "--start", "05:59",
                             "--seconds", "70", "--events", "-")
        (departure,) = [event for event in map(json.loads, result.stdout.splitlines())
                        if event.get("event") == "depart"]
        self.assertEqual((departure["line"], departure["station"]), ("S1", "A"))
        self.assertAlmostEqual(departure["t"], 62, delta=2)


if __name__ == "__main__":
    harness.main()
