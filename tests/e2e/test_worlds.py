"""`check` and `import` on files as people have them: every form, every encoding, and bad ones."""

import bz2
import gzip
import json
import os
import pty
import shutil
import subprocess
import xml.etree.ElementTree as xml
import zlib

import harness

WORLD = {
    "railhead": 1,
    "name": "Köln <b>&\"'</b> 東京 🚂",
    "tracks": [
        {"id": "west", "points": [[0, 0], [2000, 0]], "speed_limit_kmh": 80},
        {"id": "<script>", "points": [[2000, 0], [2800, 0]]},
        {"id": "петля", "points": [[2000, 0], [2100, 5], [2700, 5], [2800, 0]]},
        {"id": "east", "points": [[2800, 0, 0], [5000, 0, 22]]},
    ],
    "signals": [{"id": "]]>", "track": "west", "at_m": 1900}],
    "stations": [{"id": "A", "name": "A & <B>", "platforms": [{"track": "west", "to_m": 300}]}],
}

TRACK_KM = {
    "cologne.osm.pbf": 1935, "cologne_hbf.osm.pbf": 156, "cologne_gremberg_yard.osm.pbf": 217,
    "helsinki.osm.pbf": 31, "london.osm.pbf": 163, "bremen_trams.osm.pbf": 181,
    "baltimore.osm.pbf": 307, "st_poelten.overpass.json": 402, "traisen_single_track.osm.pbf": 55,
}


def small_map():
    """A line with a loop, a bridge over a tramway, a signal and two stops, beside a road."""
    nodes = {
        1: (50.0, 7.0, {"railway": "buffer_stop"}),
        2: (50.0, 7.005, {"railway": "stop", "name": "Süd"}),
        3: (50.0, 7.01, {}), 4: (50.0, 7.02, {}),
        5: (50.00005, 7.011, {}), 6: (50.00005, 7.019, {}),
        7: (50.0, 7.025, {"railway:signal:main": "x", "railway:signal:direction": "backward"}),
        8: (50.0, 7.03, {}), 9: (50.0, 7.031, {}), 10: (50.001, 7.05, {}),
        11: (49.99, 7.0305, {}), 12: (50.01, 7.0305, {}),
        13: (50.0008, 7.045, {"railway": "station", "name": 'No: "End" #1'}),
    }
    ways = {
        1: ([1, 2, 3, 4, 7, 8], {"railway": "rail", "maxspeed:forward": "60 mph"}),
        2: ([3, 5, 6, 4], {"railway": "rail", "service": "siding"}),
        3: ([8, 9], {"railway": "rail", "bridge": "yes"}),
        4: ([10, 9], {"railway": "rail", "railway:preferred_direction": "forward"}),
        5: ([11, 12], {"railway": "tram", "oneway": "-1", "gauge": "1000"}),
        6: ([1, 11], {"highway": "primary"}),
    }
    return ([{"type": "node", "id": id_, "lat": lat, "lon": lon, "tags": tags}
             for id_, (lat, lon, tags) in nodes.items()] +
            [{"type": "way", "id": id_, "nodes": refs, "tags": tags}
             for id_, (refs, tags) in ways.items()])


def from_xml(path):
    elements = []
    for part in xml.parse(path).getroot():
        if part.tag in ("node", "way"):
            shape = ({"lat": float(part.get("lat")), "lon": float(part.get("lon"))}
                     if part.tag == "node"
                     else {"nodes": [int(nd.get("ref")) for nd in part.iter("nd")]})
            elements.append({"type": part.tag, "id": int(part.get("id")), **shape,
                             "tags": {tag.get("k"): tag.get("v") for tag in part.iter("tag")}})
    return elements


def to_xml(elements, encoding="utf-8"):
    root = xml.Element("osm", version="0.6")
    for element in elements:
        part = xml.SubElement(root, element["type"], {
            key: str(element[key]).lower()
            for key in ("id", "version", "visible", "lat", "lon", "action") if key in element})
        for i, ref in enumerate(element.get("nodes", [])):
            place = (element["geometry"][i] if "geometry" in element else None) or {}
            xml.SubElement(part, "nd", {key: str(place[key]) for key in place}, ref=str(ref))
        for member in element.get("members", []):
            xml.SubElement(part, "member", {key: str(member[key]) for key in member})
        for key, value in element["tags"].items():
            xml.SubElement(part, "tag", k=key, v=value)
    return xml.tostring(root, encoding, xml_declaration=True)


def to_json(elements):
    return json.dumps({"version": 0.6, "elements": elements}, indent="\t").encode()


def with_geometry(elements):
    """As `out geom` gives them: places within the ways, and only the nodes that have tags."""
    places = {e["id"]: {"lat": e["lat"], "lon": e["lon"]} for e in elements if e["type"] == "node"}
    return [{**e, "geometry": [places.get(ref) for ref in e["nodes"]]} if e["type"] == "way" else e
            for e in elements if e["tags"]]


def as_josm_saves(elements):
    """With new, negative ids in another order, and a deleted way and stop."""
    def renumber(id_):
        return id_ - 10**11
    saved = [{**e, "id": renumber(e["id"]), "nodes": [renumber(ref) for ref in e.get("nodes", [])]}
             for e in reversed(elements)]
    nodes = [e for e in saved if e["type"] == "node"]
    return saved + [
        {"type": "way", "id": -1, "action": "delete", "nodes": [nodes[0]["id"], nodes[-1]["id"]],
         "tags": {"railway": "rail"}},
        {**nodes[1], "id": -2, "action": "delete", "tags": {"railway": "halt", "name": "Gone"}}]


def with_history(elements):
    """Each was once elsewhere and otherwise. A way and a halt have gone, and a way is disused."""
    def versions(*states):
        return [{**state, "version": i + 1, "visible": "tags" in state,
                 "tags": state.get("tags", {})} for i, state in enumerate(states)]

    def once(e):
        return ({**e, "lat": e["lat"] + 0.0001, "tags": {"railway": "halt"}} if e["type"] == "node"
                else {**e, "tags": {"railway": "subway"}})
    way = {"type": "way", "id": 98, "nodes": [1, 12], "tags": {"railway": "rail"}}
    halt = {"type": "node", "id": 99, "lat": 50.0, "lon": 7.027, "tags": {"railway": "halt"}}
    return sorted([state for e in elements for state in versions(once(e), e)] +
                  versions(way, {"type": "way", "id": 98}) +
                  versions({**way, "id": 99}, {**way, "id": 99, "tags": {"railway": "disused"}}) +
                  versions(halt, {"type": "node", "id": 99}), key=lambda e: (e["type"], e["id"]))


class Case(harness.TestCase):
    def server(self, *arguments):
        return self.run_program("railhead-server", *arguments)

    def save(self, data, name="input"):
        path = self.folder / name
        path.write_bytes(data)
        return path

    def check(self, path, *flags):
        result = self.server("check", path, "--json", *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def imported(self, data):
        result = self.server("import", self.save(data), "-o", "-")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def osmium(self, path, form):
        if not shutil.which("osmium"):
            self.skipTest("osmium is missing")
        return subprocess.run(["osmium", "cat", path, "-f", form], capture_output=True,
                              check=True).stdout


class WorldFiles(Case):
    def test_every_encoding_gives_the_same_world(self):
        text = json.dumps(WORLD, indent="\t", ensure_ascii=False)
        expected = self.check(self.save(text.encode()))
        self.assertEqual((expected["name"], expected["junctions"], expected["signals"],
                          expected["warnings"]),
                         (WORLD["name"], 2, 1, []))
        self.assertAlmostEqual(expected["track_km"], 5.8, 2)
        forms = {encoding: ("\ufeff" + text).encode(encoding)
                 for encoding in ("utf-8", "utf-16-be", "utf-16-le")}
        forms.update(crlf=text.replace("\n", "\r\n").encode(), escaped=json.dumps(WORLD).encode(),
                     gzip=gzip.compress(text.encode()))
        for name, data in forms.items():
            with self.subTest(name):
                self.assertEqual(self.check(self.save(data)), expected)

    def test_names_stay_text_in_the_plan(self):
        plan = self.folder / "plan.svg"
        self.check(self.save(json.dumps(WORLD).encode()), "--svg", plan)
        parts = list(xml.parse(plan).iter())
        self.assertLessEqual({WORLD["name"], "<script>", "петля", "]]>", "A & <B>"},
                             {part.text for part in parts})
        self.assertLessEqual({part.tag.split("}")[1] for part in parts},
                             {"svg", "g", "path", "rect", "circle", "text", "title"})

    def test_real_rolling_stock_is_included_as_it_is(self):
        files = sorted(harness.reference_data("rolling-stock").glob("*.yaml"))
        files.append(harness.reference_data("running-times/trains/freight.yaml"))
        world = {**WORLD,
                 "stock": [{"include": os.path.relpath(file, self.folder)} for file in files],
                 "trains": [{"id": "T", "track": "west", "at_m": 900,
                             "consist": ["DB_BR_642", "Sggrs(s)_80_I71", {"formation": "Fr100"}]}]}
        self.assertEqual(self.check(self.save(json.dumps(world).encode()))["vehicles"], 13)

    def test_a_train_that_starts_too_fast_to_stop_is_named(self):
        """At 0.9 m/s² it needs 154 m from 60 km/h, and 617 m from 120."""
        for speed_kmh, count in ((60, 0), (120, 1)):
            world = {"railhead": 1, "tracks": [{"id": "line", "points": [[0, 0], [3000, 0]]}], "trains": [
                {"id": "hasty", "consist": ["diesel"], "track": "line", "at_m": 500, "speed_kmh": speed_kmh},
                {"id": "parked", "consist": ["van"], "track": "line", "at_m": 900}]}
            warnings = self.check(self.save(json.dumps(world).encode()))["warnings"]
            self.assertEqual(["hasty" in warning for warning in warnings], [True] * count)

    def test_the_examples_in_the_manual_have_no_mistakes(self):
        manual = (harness.ROOT / "docs/worlds.md").read_text(encoding="utf-8")
        blocks = manual.split("```yaml\n")[1:]
        worlds = [block.split("```")[0] for block in blocks if block.startswith("railhead:")]
        self.assertGreaterEqual(len(worlds), 2)
        for world in worlds:
            self.assertEqual(self.check(self.save(world.encode()))["warnings"], [])


class Maps(Case):
    def assert_every_form_agrees(self, elements):
        plain = to_xml(elements)
        path = self.save(plain, "map.osm")
        middle = len(plain) // 2
        forms = {
            "gzip": gzip.compress(plain, 1),
            "bzip2, two streams": bz2.compress(plain[:middle]) + bz2.compress(plain[middle:]),
            "UTF-16": to_xml(elements, "utf-16"),
            "Latin-1": to_xml(elements, "iso-8859-1"),
            "JSON, ways first": to_json(elements[::-1]),
            "JSON, nodes twice": to_json(elements + [{**e, "tags": {}} for e in elements
                                                     if e["type"] == "node"]),
            "JSON with geometry": to_json(with_geometry(elements)),
            "XML with geometry": to_xml(with_geometry(elements)),
            "JOSM": to_xml(as_josm_saves(elements)),
            "PBF": self.osmium(path, "pbf"),
            "sparse, raw PBF": self.osmium(path, "pbf,pbf_dense_nodes=false,pbf_compression=none"),
            "gzip PBF": gzip.compress(self.osmium(path, "pbf")),
        }
        expected = self.imported(plain)
        for name, data in forms.items():
            with self.subTest(name):
                self.assertTrue(self.imported(data) == expected)
        return expected

    def test_every_form_gives_the_same_world(self):
        world = self.assert_every_form_agrees(small_map())
        self.assertIn("speed_limit_kmh: [96.56, 80]", world)
        features = [{"properties": e["tags"], "geometry": {"coordinates": (
            [[p["lon"], p["lat"]] for p in e["geometry"]] if e["type"] == "way"
            else [e["lon"], e["lat"]])}}
            for e in with_geometry(small_map())]
        self.assertEqual(self.imported(json.dumps({"features": features}).encode()), world)

    def test_a_history_gives_the_map_as_it_last_was(self):
        history = with_history(small_map())
        path = self.save(to_xml(history), "map.osh")
        expected = self.imported(to_xml(small_map()))
        for name, data in {"XML": to_xml(history), "JSON, newest first": to_json(history[::-1]),
                           "PBF": self.osmium(path, "osh.pbf"),
                           "sparse": self.osmium(path, "osh.pbf,pbf_dense_nodes=false")}.items():
            with self.subTest(name):
                self.assertEqual(self.imported(data), expected)

    def test_every_form_of_a_real_map_does_too(self):
        source = self.save(self.osmium(harness.reference_data("osm/helsinki.osm.pbf"), "osm"))
        self.assert_every_form_agrees(from_xml(source))

    def test_real_maps_have_their_published_length(self):
        for name, km in TRACK_KM.items():
            with self.subTest(name):
                report = self.check(harness.reference_data(f"osm/{name}"))
                self.assertAlmostEqual(report["track_km"], km, delta=0.02 * km)
                self.assertIn("OpenStreetMap", report["credit"])

    def assert_import_runs_the_same(self, source):
        world = self.folder / "world.yaml"
        self.assertEqual(self.server("import", source, "-o", world).returncode, 0)
        outcomes = []
        for path in (source, world):
            plan = self.folder / "plan.svg"
            report = self.check(path, "--svg", plan)
            run = self.server("simulate", "--world", path, "--seconds", "20")
            self.assertEqual(run.returncode, 0, run.stderr)
            outcomes.append(({**report, "warnings": []}, plan.read_bytes(),
                             json.loads(run.stdout.splitlines()[-1])))
        self.assertTrue(outcomes[0] == outcomes[1])
        self.assertGreater(outcomes[0][2]["trains"], 0)

    def test_an_imported_map_runs_the_same(self):
        self.assert_import_runs_the_same(self.save(to_xml(small_map())))

    def test_an_imported_real_map_does_too(self):
        self.assert_import_runs_the_same(harness.reference_data("osm/cologne_hbf.osm.pbf"))

    def test_import_cuts_an_area_and_loses_nothing_on_failure(self):
        source = self.save(to_xml(small_map()))
        world = self.folder / "world.yaml"
        result = self.server("import", source, "-o", world, "--bbox", "7,49,7.01,51")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertAlmostEqual(self.check(world)["track_km"], 0.717, 3)  # 0.01° at 50° north
        before = (source.read_bytes(), world.read_bytes())
        for flags, cause in ((["-o", world, "--bbox", "49,7,51,8"], "longitude 7.0"),
                             (["-o", world, "--bbox", "7,49"], "four numbers"),
                             (["-o", source], "is being read"),
                             (["-o", self.folder / "no/such"], "cannot write"), ([], "-o")):
            result = self.server("import", source, "--force", *flags)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
        self.assertEqual((source.read_bytes(), world.read_bytes()), before)

    def test_a_slow_load_shows_progress_on_a_terminal(self):
        terminal, far_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with subprocess.Popen([harness.BIN / "railhead-server", "check", pipe], stderr=far_end,
                              stdout=subprocess.DEVNULL, env=self.environment()) as program:
            os.close(far_end)
            with open(pipe, "wb") as stream:
                # Longer than a load may take in silence.
                self.assertRaises(subprocess.TimeoutExpired, program.wait, 0.6)
                stream.write(to_xml(small_map()))
            self.assertIn(b"Loading: ", os.read(terminal, 1000))
        self.assertEqual(program.returncode, 0)


def packed_without_end(start, filler, megabytes):
    packer = zlib.compressobj(9, wbits=31)
    block = filler * (2**20 // len(filler))
    return b"".join([packer.compress(start), *(packer.compress(block) for _ in range(megabytes)),
                     packer.flush()])


def pbf_without_end():
    """Blocks of 30 MiB, each an empty table of strings and a field that no reader knows."""
    def varint(number):
        rest = number >> 7
        return bytes([number % 128 + 128]) + varint(rest) if rest else bytes([number])

    def field(key, data):
        return bytes([key]) + varint(len(data)) + data

    def blob(kind, data):
        body = b"\x10" + varint(len(data)) + field(0x1A, zlib.compress(data))
        header = field(0x0A, kind) + b"\x18" + varint(len(body))
        return len(header).to_bytes(4, "big") + header + body

    block = blob(b"OSMData", field(0x0A, b"") + field(0x7A, bytes(30 * 2**20)))
    return blob(b"OSMHeader", b"") + block * 40


class BadFiles(Case):
    def assert_refused(self, cases):
        for data, cause in cases:
            with self.subTest(cause):
                path = self.save(data)
                result = self.server("check", path)
                self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
                self.assertTrue(result.stderr.startswith(f"{path}:"), result.stderr)
                self.assertIn(cause, result.stderr)

    def test_wrong_files(self):
        ways = [e for e in small_map() if e["type"] == "way"]
        self.assert_refused([
            (b"", "empty"),
            (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither a world file nor"),
            (json.dumps(WORLD).encode("utf-16-le"), "save it as UTF-8"),
            (json.dumps(WORLD).encode("utf-32"), "save it as UTF-8"),
            (to_xml(small_map(), "windows-1252"), "declares an encoding other than"),
            (b"PK\x03\x04", "zip archive"),
            (b"<!DOCTYPE html><html><body>Too many requests", "web page"),
            (b"<gpx/>", "<gpx>"),
            (b'{"hello": 1}', "not a world file"),
            (to_xml([e for e in small_map() if e["tags"].get("railway") not in ("rail", "tram")]),
             "no railway"),
            (to_json(ways), "not their nodes"),
            (b'{"elements": [], "remark": "runtime error: Query timed out"}', "Query timed out"),
            (b'<osm>\n<node id="1" lat="NaN" lon="7"/></osm>', ":2:1: `lat` must be a number"),
            (b'<osm><node id="1" lat="91" lon="7"/></osm>', "not a place on Earth"),
            (to_xml(small_map() + [{**small_map()[0], "lat": 51}]), "node 1 is repeated"),
        ])

    def test_files_that_are_cut_short(self):
        plain = to_xml(small_map())
        forms = [plain, to_json(small_map()), gzip.compress(plain), bz2.compress(plain),
                 self.osmium(self.save(plain, "map.osm"), "pbf"),
                 json.dumps(WORLD).encode("utf-16")]
        self.assert_refused([(data[:-cut], "cut short") for data in forms
                             for cut in (3, len(data) // 2)])

    def test_files_that_expand_or_nest_without_bound(self):
        aliases = "railhead: 1\nx-0: &a0 [0, 0]\n" + "".join(
            f"x-{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, 30))
        zigzag = [[i % 2 * 10**7, i % 10 * 10**6] for i in range(300)]
        merges = "railhead: 1\nx-0: &a0 {id: a}\n" + "".join(
            f"x-{i}: &a{i} {{<<: [*a{i - 1}, *a{i - 1}]}}\n" for i in range(1, 60))
        self.assert_refused([
            (aliases.encode(), "aliases expand"),
            (merges.encode(), "aliases expand"),
            (b"railhead: 1\ntracks: " + b"[" * 10**6, "nested deeper"),
            (b"<osm>" + b"<a>" * 10**6, "nested deeper"),
            (b'{"elements": ' + b"[" * 10**6, "nested deeper"),
            (b'<!DOCTYPE osm [<!ENTITY a "aaaa">]><osm>&a;</osm>', "entities"),
            (packed_without_end(b"railhead: 1\n", b"#", 64), "expands to more than"),
            (packed_without_end(b"<osm>", b" ", 64), "expands to more than"),
            (pbf_without_end(), "PBF data expands"),
            (json.dumps({**WORLD, "tracks": [{"id": "a", "points": zigzag}], "signals": "auto",
                         "stations": []}).encode(), "more track than the limit"),
            (packed_without_end(b"<osm><node id='", b"1", 16), "longer than the limit"),
        ])


if __name__ == "__main__":
    harness.main()
