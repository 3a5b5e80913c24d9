"""Fetch the pinned browser packages, keep only what pages use, and compile the catalogues."""

import json
import re
import zipfile
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import truststore
from hatch_npm_vendor import plugin

VENDOR = "partynight/static/vendor"
TRANSLATIONS = "partynight/translations"
KEEP = (
    "*/LICENSE",
    "htmx/dist/htmx.min.js",
    "game-icons/icons.zip",
    "nunito/wght.css",
    "nunito/files/*-normal.woff2",
    "noto/chars.json",
    "noto/pictures.zip",
)


class BrowserPackages(plugin.NpmVendorBuildHook):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Some Pythons have no certificate store of their own.
        truststore.inject_into_ssl()
        super().initialize(version, {})
        vendor = Path(self.root, VENDOR)
        pack_pictures(vendor / "noto")
        # A checkout keeps every icon, so that using a new one needs no new install.
        used = None if version == "editable" else used_icons(Path(self.root))
        pack_icons(vendor / "game-icons", used)
        prune(vendor)
        compile_catalogues(Path(self.root))
        build_data["artifacts"] += [f"/{VENDOR}", f"/{TRANSLATIONS}/compiled/*.mo"]


def compile_catalogues(root: Path) -> None:
    """The app's own compiler is loaded by its path, since the app is not installed yet."""
    spec = spec_from_file_location("catalogues", root / "partynight/common/catalogues.py")
    catalogues = module_from_spec(spec)
    spec.loader.exec_module(catalogues)
    catalogues.compile_all(root / TRANSLATIONS)


def pack_pictures(folder: Path) -> None:
    """Turn the 25 MB icon set into a zip, from which one picture can be read alone."""
    icons = json.loads((folder / "icons.json").read_bytes())
    with zipfile.ZipFile(folder / "pictures.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, icon in icons["icons"].items():
            if "skin-tone" in name:
                continue
            box = {"left": 0, "top": 0} | icons | icon
            view_box = " ".join(str(box[side]) for side in ("left", "top", "width", "height"))
            archive.writestr(
                zipfile.ZipInfo(f"{name}.svg"),
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}">'
                f"{icon['body']}</svg>",
                zipfile.ZIP_DEFLATED,
            )


def used_icons(root: Path) -> set[str]:
    sources = [*root.glob("partynight/**/*.py"), *root.glob("templates/**/*.html")]
    return {
        name
        for source in sources
        for name in re.findall(r"game-icons:([a-z0-9-]+)", source.read_text("utf-8"))
    }


def pack_icons(folder: Path, used: set[str] | None) -> None:
    """Keep the shapes of the icons that are used, or of all. An unknown name stops the build."""
    icons = json.loads((folder / "icons.json").read_bytes())["icons"]
    with zipfile.ZipFile(folder / "icons.zip", "w") as archive:
        for name in sorted(icons if used is None else used):
            archive.writestr(zipfile.ZipInfo(name), icons[name]["body"], zipfile.ZIP_DEFLATED)


def prune(vendor: Path) -> None:
    kept = {path for pattern in KEEP for path in vendor.glob(pattern)}
    for path in sorted(vendor.rglob("*"), reverse=True):
        if path.is_file() and path not in kept:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()
