"""`check` on GTFS feeds as operators publish them, and on broken ones."""

import io
import zipfile

import harness
from test_worlds import Case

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


if __name__ == "__main__":
    harness.main()
