"""A good file of every kind that partynight reads, by name."""

from pathlib import Path

from PIL import ExifTags, Image

from partynight.decks.files.archive import write_archive
from partynight.decks.files.readings import ImportedCard
from partynight.files.pictures import convert
from partynight.scores.files import records
from partynight.scores.files.exports import write_group_json, write_plays_csv
from partynight.scores.files.history import read_history
from tests.files.files import saved, swatch, zipped

FOLDER = Path(__file__).parents[1] / "samples"
KEPT = Path(__file__).parents[1] / "releases" / "kept" / "0.1.0"


def _files_in(folder):
    files = sorted((FOLDER / folder).iterdir())
    return {file.name: file.read_bytes() for file in files if file.name != "expected.json"}


def _pictures():
    image = Image.radial_gradient("L").resize((24, 16)).convert("RGB")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    frames = {"save_all": True, "append_images": [image.rotate(180)]}
    formats = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")
    return {
        f"turned.{each.lower()}": saved(image, each, exif=exif.tobytes()) for each in formats
    } | {
        "moving.gif": saved(image, "GIF", transparency=0, **frames),
        "moving.png": saved(image.convert("RGBA"), **frames),
        "clean.webp": saved(image, "WEBP"),
    }


def _decks():
    cards = [
        ImportedCard("Moon", convert(swatch()), artist="Di"),
        ImportedCard("Cat", bundled="cat"),
        ImportedCard("Yeti"),
    ]
    return _files_in("decks") | {
        "nested.json": b'{"name": "Ours", "decks": {"easy": [{"word": "Owl", "tags": ["a"]}]}}',
        "nested.yaml": b"---\nname: Ours\neasy:\n  - &a Owl\n  - Yeti\nhard: [*a, 007, null]\n",
        "archive.zip": write_archive("Ours", cards),
        "pictures.zip": zipped({"cat.png": swatch(), "pets/dog.png": swatch("blue")}),
    }


def _histories():
    files = _files_in("scores")
    plays = read_history(files["bgstats.json"]).plays
    first = plays[0]
    group = records.ImportedGroup(
        (
            records.ImportedProfile(first.players[0].name, 1, "fox"),
            records.ImportedProfile("Zed", 2, "owl", True),
        ),
        (records.ImportedGame(first.game, "highest", ("rummy",)),),
        (records.ImportedSeason("Winter", first.date, first.date, (first.game,), "average", 3),),
    )
    return files | {"ours.json": write_group_json(group, plays), "ours.csv": write_plays_csv(plays)}


GROUP, BACKUP = ((KEPT / name).read_bytes() for name in ("group.zip", "backup.zip"))
PICTURES, DECKS, HISTORIES = _pictures(), _decks(), _histories()
