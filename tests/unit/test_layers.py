"""Each module includes only the modules that docs/architecture.md allows it."""

import graphlib
import pathlib
import re
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]


def read_table():
    """Maps each module's short name to its folder and the modules in its last column."""
    table = {}
    for line in (ROOT / "docs/architecture.md").read_text().splitlines():
        row = re.fullmatch(r"\| `((?:shared|server|client)/\w+|proto)` \|.*\|(.*)\|", line)
        if row:
            uses = [name.strip() for name in row[2].split(",") if name.strip()]
            table[row[1].split("/")[-1]] = (row[1], uses)
    return table


TABLE = read_table()
RAILWAY = re.findall(r"^\| `railway/(\w+)` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)


def allowed(name):
    return {name, "base"}.union(*(allowed(used) for used in TABLE[name][1]))


def includes(folder):
    for path in sorted((ROOT / folder).rglob("*.[ch]")):
        for header in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE):
            yield path.relative_to(ROOT), header


class Layers(unittest.TestCase):
    def test_every_module_is_in_the_table(self):
        folders = {str(path.parent.relative_to(ROOT))
                   for pattern in ("shared/*", "server/*", "client/*", "proto")
                   for path in ROOT.glob(pattern + "/CMakeLists.txt")}
        self.assertEqual(folders, {folder for folder, _ in TABLE.values()})

    def test_includes_follow_the_table(self):
        wrong = [f"{path} includes {header}"
                 for name, (folder, _) in TABLE.items()
                 for path, header in includes(folder)
                 if header.split("/")[0] in TABLE.keys() - allowed(name) or ".." in header]
        self.assertEqual(wrong, [])

    def test_a_layer_of_the_railway_includes_only_those_before_it(self):
        def rank(path):
            folder = str(path).split("/")[-2]
            return len(RAILWAY) if folder == "railway" else RAILWAY.index(folder)

        wrong = [f"{path} includes {header}" for path, header in includes("server/railway")
                 if header.startswith("railway/") and header != "railway/railway.h"
                 and rank(header) > rank(path)]
        self.assertEqual(wrong, [])

    def test_no_files_of_the_railway_depend_on_one_another(self):
        uses = {}
        for path, header in includes("server/railway"):
            own, used = str(path.with_suffix("")).removeprefix("server/"), header.removesuffix(".h")
            if used not in (own, "railway/railway"):
                uses.setdefault(own, set()).add(used)
        self.assertGreater(len(list(graphlib.TopologicalSorter(uses).static_order())), len(RAILWAY))

    def test_the_simulation_uses_no_inexact_maths_clock_or_log(self):
        banned = re.compile(r"(?<![\w.>])(a?(sin|cos|tan)h?f?|atan2f?|expf?|logf?|powf?|hypotf?|cbrtf?"
                            r"|time|clock_gettime|rand|fopen|log_info|log_warning|log_error)\(")
        wrong = [f"{path.relative_to(ROOT)} calls {call[1]}"
                 for name in allowed("sim") - {"base", "proto"}
                 for path in (ROOT / TABLE[name][0]).rglob("*.[ch]")
                 for call in banned.finditer(re.sub(r"//.*", "", path.read_text()))]
        self.assertEqual(wrong, [])


if __name__ == "__main__":
    unittest.main()
