"""The project's own lists: its dependencies, and its quick tests."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from partynight.games import GAMES

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def package_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_modules():
    for file in (*ROOT.glob("partynight/**/*.py"), *ROOT.glob("migrations/**/*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_declared_packages_are_the_imported_ones():
    modules = {name.partition(".")[0] for name in imported_modules()}
    owners = packages_distributions()
    imported = {
        package_name(owners[module][0])
        for module in modules - sys.stdlib_module_names - {"partynight"}
    }
    required = set(map(package_name, PROJECT["dependencies"]))
    hosting = set(map(package_name, PROJECT["optional-dependencies"]["hosting"]))
    assert imported - required - hosting == set()
    # The standard library imports it, on a system that has no time zones of its own.
    assert required - imported == {"tzdata"}


def test_the_quick_tests_exist_and_reach_every_package_and_game():
    paths = re.findall(r"^tests/.*", (ROOT / "tests/quick.txt").read_text(), re.M)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    packages = [file.parent.name for file in ROOT.glob("partynight/*/__init__.py")]
    # A package with no folder of tests is tested through those that use it.
    folders = [f"tests/{name}" for name in packages if (ROOT / "tests" / name).is_dir()]
    folders += [f"tests/games/{game.key}" for game in GAMES]
    assert [each for each in folders if not any(path.startswith(each) for path in paths)] == []


def test_no_field_hides_a_name_in_its_own_classs_annotations():
    """From Python 3.14 on, `date: date` is read late, and then finds the field."""
    hidden = []
    for file in ROOT.glob("partynight/**/*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef):
                fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
                used = {getattr(part, "id", "") for f in fields for part in ast.walk(f.annotation)}
                hidden += (f"{node.name}.{f.target.id}" for f in fields if f.target.id in used)
    assert hidden == []
