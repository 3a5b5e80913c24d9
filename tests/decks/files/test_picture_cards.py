from zipfile import ZIP_BZIP2

import pytest

from partynight.decks.files.reader import read_deck, read_files, word_from_file_name
from partynight.files.messages import Unreadable
from tests.files.files import swatch, zipped


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("fire_engine.jpg", "fire engine"),
        ("Heroes/Spider-Man (2).PNG", "Spider-Man"),
        ("C:\\Photos\\Dr. Who.heic", "Dr. Who"),
        ("007.png", "007"),
        ("Picture frame.png", "Picture frame"),
        ("IMG_2041.HEIC", ""),
        ("IMG-20260314-WA0001.jpg", ""),
        ("DSCN0042.JPG", ""),
        ("PXL_20260314_101112345.MP.jpg", ""),
        ("20260314_101112.jpg", ""),
        ("Screenshot 2026-03-14 at 10.11.12.png", ""),
        ("image.jpg", ""),
        ("3F2504E0-4F89-11D3-9A0C-0305E82C3301.jpeg", ""),
    ],
)
def test_a_picture_is_named_from_its_file(name, word):
    assert word_from_file_name(name) == word


def test_a_picture_is_known_by_its_content():
    (card,) = read_deck("owl.txt", swatch()).cards
    assert (card.text, card.picture.width) == ("owl", 12)


def test_a_zip_names_its_bad_picture_and_keeps_the_rest():
    files = {
        "zoo/": b"",
        "zoo/owl.png": swatch(),
        "zoo/cat.png": swatch()[:40],
        "Bär.png": swatch(),
    }
    clutter = {"__MACOSX/zoo/._owl.png": b"x", "zoo/.DS_Store": b"x", "Thumbs.db": b"x"}
    reading = read_deck("zoo.zip", zipped(files | clutter))
    assert [card.text for card in reading.cards] == ["owl", "Bär"]
    assert [skipped.file for skipped in reading.skipped] == ["zoo/cat.png"]


def test_a_repeat_has_the_same_word_and_the_same_picture():
    red, blue = swatch("red"), swatch("blue")
    files = {"owl.png": red, "a/OWL.png": red, "b/owl.png": blue, "cat.png": red}
    reading = read_deck("", zipped(files | {"IMG_001.png": red, "IMG_002.png": blue}))
    assert [card.text for card in reading.cards] == ["owl", "owl", "cat", "", ""]


def test_a_batch_is_merged_and_its_bad_files_are_named():
    batch = {"a.txt": b"owl\ncat", ".hidden": b"x", "b.txt": b"bee\nOWL", "c.jpg": b"not a photo"}
    reading = read_files((batch | {"../up/fox.png": swatch()}).items())
    assert [card.text for card in reading.cards] == ["owl", "cat", "bee", "fox"]
    assert [(skip.file, skip.line) for skip in reading.skipped] == [("b.txt", 2), ("c.jpg", 4)]


@pytest.mark.parametrize("name", ["../a.png", "a/../../a.png", "..\\a.png", "/a.png", "C:\\a.png"])
def test_a_name_that_leaves_the_zip_refuses_it(name):
    with pytest.raises(Unreadable, match="outside this zip"):
        read_deck("", zipped({"owl.png": swatch(), name: swatch()}))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "no cards"),
        (zipped({"notes.txt": "owl"}), "no cards.*notes.txt"),
        (zipped({"owl.png": swatch()})[:-30], "damaged"),
        (zipped({"owl.png": swatch()}, ZIP_BZIP2), "unusual"),
        (zipped({"[Content_Types].xml": "", "word/media/a.png": swatch()}), "document"),
        (zipped({"mimetype": "", "Thumbnails/thumbnail.png": swatch()}), "document"),
        (zipped({"collection.anki2": ""}), "Notes in Plain Text"),
        (zipped({f"{number}.png": "" for number in range(10_001)}), "10,000 cards"),
    ],
    ids=["empty", "no pictures", "truncated", "bzip2", "docx", "ods", "apkg", "too many"],
)
def test_zips_that_are_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_deck("", data)
