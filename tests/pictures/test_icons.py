import json
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from partynight.pictures.icons import PREFIX, icon_names

ROOT = Path(__file__).parents[2]


@pytest.fixture
def build(monkeypatch):
    """The build hook's functions, without the packages that only a build installs."""
    plugin = SimpleNamespace(NpmVendorBuildHook=object)
    monkeypatch.setitem(sys.modules, "hatch_npm_vendor", SimpleNamespace(plugin=plugin))
    monkeypatch.setitem(sys.modules, "truststore", SimpleNamespace())
    return SimpleNamespace(**runpy.run_path(str(ROOT / "hatch_build.py")))


def test_every_icon_that_the_source_names_is_there(build):
    used = {PREFIX + name for name in build.used_icons(ROOT)}
    assert "game-icons:werewolf" in used
    assert used - icon_names() == set()


def test_a_wheel_gets_only_the_icons_that_the_source_names(build, tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "page.html").write_text('{{ icon("game-icons:owl") }}')
    icons = {"owl": {"body": "<path/>"}, "fox": {"body": "<path/>"}}
    (tmp_path / "icons.json").write_text(json.dumps({"icons": icons}))
    build.pack_icons(tmp_path, build.used_icons(tmp_path))
    with ZipFile(tmp_path / "icons.zip") as archive:
        assert archive.namelist() == ["owl"]


def test_an_icon_is_served_with_its_shape_for_the_macro_to_use(app):
    answer = app.test_client().get("/art/game-icons:werewolf.svg")
    assert ElementTree.fromstring(answer.data).find("*[@id='figure']/*").get("d")


def test_the_credits_name_the_artists_and_the_licence(app):
    page = app.test_client().get("/credits").text
    assert "Delapouite" in page
    assert "creativecommons.org/licenses/by/3.0" in page
