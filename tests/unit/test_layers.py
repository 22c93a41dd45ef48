"""Modules and folders use only what docs/architecture.md allows them, and nothing forms a ring."""

import graphlib
import pathlib
import posixpath
import re
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text()


def read_table():
    """Maps each module's short name to its folder and the modules in its last column."""
    table = {}
    for line in ARCHITECTURE.splitlines():
        row = re.fullmatch(r"\| `((?:shared|server|client)/\w+|proto)` \|.*\|(.*)\|", line)
        if row:
            uses = [name.strip() for name in row[2].split(",") if name.strip()]
            table[row[1].split("/")[-1]] = (row[1], uses)
    return table


TABLE = read_table()


def allowed(name):
    return {name, "base"}.union(*(allowed(used) for used in TABLE[name][1]))


def includes(folder):
    for path in sorted((ROOT / folder).rglob("*.[ch]")):
        for header in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE):
            yield path.relative_to(ROOT), header


def code_of(path):
    return re.sub(r'"(?:\\.|[^"\\\n])*"|//.*', "", path.read_text())


def unit(path):
    """A source and its header count as one, wherever each build keeps its own source."""
    return "/".join(part for part in path.with_suffix("").parts if part not in ("native", "browser"))


def read_uses():
    """Maps each unit to those that it includes or calls. Calls count since one header can declare many files."""
    sources = {name: sorted(path.relative_to(ROOT) for path in (ROOT / folder).rglob("*.[ch]"))
               for name, (folder, _) in TABLE.items()}
    code = {path: code_of(ROOT / path) for paths in sources.values() for path in paths}
    definition = r"^(static )?\w[\w *]*?\b(\w+)\([^;{]*\{"
    homes = {}
    for name, paths in sources.items():
        for path in paths:
            for static, function in re.findall(definition, code[path], re.MULTILINE):
                if not static:
                    homes.setdefault(function, set()).add((name, unit(path)))
    uses = {}
    for name, (folder, _) in TABLE.items():
        reach = allowed(name)
        for path, header in includes(folder):
            module, _, rest = header.partition("/")
            # A module's own header is its face to the others, and declares what its top files define.
            if module in TABLE and rest != module + ".h":
                uses.setdefault(unit(path), set()).add(unit(pathlib.Path(TABLE[module][0], rest)))
        for path in sources[name]:
            own = {function for _, function in re.findall(definition, code[path], re.MULTILINE)}
            bodies = "\n".join(re.findall(r"^ .*", code[path], re.MULTILINE))
            for function in set(re.findall(r"(?<![\w.>])(\w+)\(", bodies)) - own:
                uses.setdefault(unit(path), set()).update(
                    home for module, home in homes.get(function, ()) if module in reach)
    return {user: used - {user} for user, used in uses.items()}


def by_folder(uses):
    folders = {}
    for user, used in uses.items():
        own = posixpath.dirname(user)
        folders.setdefault(own, set()).update({posixpath.dirname(other) for other in used} - {own})
    return folders


def ring(uses):
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


USES = read_uses()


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

    def test_a_listed_folder_uses_only_those_above_it(self):
        listed = [f"{TABLE[module][0]}/{folder}"
                  for module, folder in re.findall(r"^\| `(\w+)/(\w+)` \|", ARCHITECTURE, re.MULTILINE)
                  if module in TABLE]
        self.assertIn("server/railway/driver", listed)
        folders = by_folder(USES)
        wrong = [f"{folder} uses {later}" for index, folder in enumerate(listed) for later in listed[index + 1:]
                 if later in folders[folder] and posixpath.dirname(later) == posixpath.dirname(folder)]
        self.assertEqual(wrong, [])

    def test_no_files_form_a_ring(self):
        self.assertEqual(ring(USES), [])

    def test_no_folders_form_a_ring(self):
        self.assertEqual(ring(by_folder(USES)), [])

    def test_a_call_back_up_would_be_found(self):
        low, high = "shared/track/cursor", "server/host/main"
        self.assertLessEqual({low, high}, set(ring({**USES, low: USES[low] | {high}})))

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
