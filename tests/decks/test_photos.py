"""Drawings and photos: uploading, naming, cropping and cutting apart."""

import json

import pytest
from PIL import ExifTags, Image

from partynight.decks.models import Card
from partynight.groups.uploads import Upload
from partynight.pictures.models import Picture
from tests.decks.maker import rows, upload, words_on
from tests.files.files import saved, swatch

LEFT = {"left": 0, "top": 0, "right": 0.5, "bottom": 1}
RIGHT = {"left": 0.5, "top": 0, "right": 1, "bottom": 1}


def red_and_blue(size=(400, 200)):
    image = Image.new("RGB", size, "red")
    image.paste("blue", (size[0] // 2, 0, *size))
    return image


def colour_of(picture):
    red, _, blue = picture.getpixel((picture.width // 4, picture.height // 4))[:3]
    return "red" if red > blue else "blue"


def send_photos(deck, files):
    form = deck.phone.get(f"{deck.url}/photos").select_one("#photos")
    return deck.phone.submit(form, photos=[upload(data, name) for name, data in files.items()])


def cut(deck, page, *boxes, turn=0):
    cuts = json.dumps({"turn": turn, "boxes": boxes})
    return deck.phone.submit(page.select_one("#cropper"), cuts=cuts)


def test_a_stored_photo_is_upright_and_says_nothing_of_where_it_was_taken(deck):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    deck.draw("Flag", saved(red_and_blue(), "JPEG", exif=exif))
    stored = deck.picture("Flag")
    assert (stored.size, colour_of(stored), dict(stored.getexif())) == ((200, 400), "red", {})


def test_a_file_that_is_no_picture_keeps_what_was_typed(deck, app):
    page = deck.draw("Gran", b"hello", artist="Cy")
    assert "not a picture" in page.words
    assert [page.select_one(field)["value"] for field in ("#text", "#artist")] == ["Gran", "Cy"]
    assert rows(app, Card) == 0


def test_a_bad_file_in_a_batch_is_named_and_the_rest_are_kept(deck):
    files = {"fire_engine.png": swatch(), "notes.jpg": b"%PDF-1.7", "IMG_2041.png": swatch("blue")}
    assert "notes.jpg: This is a PDF" in send_photos(deck, files).words
    assert deck.words() == ["fire engine", ""]


def test_a_batch_is_named_a_picture_at_a_time_and_the_artist_carries_over(deck):
    deck.draw("", swatch("green"))
    page = send_photos(deck, {"IMG_0001.png": swatch(), "IMG_0002.png": swatch("blue")})
    assert "2 pictures left" in page.words
    page = deck.phone.submit(page.form("Next"), text="Gran", artist="Cy")
    page = deck.phone.submit(page.form("Done"))
    assert words_on(page) == ["Gran", "", ""]
    assert page.words.count("by Cy") == 2
    assert "Name 2 pictures" in page.words


def test_a_photo_sent_again_is_not_added_again_even_once_named(deck):
    page = send_photos(deck, {"IMG_0001.png": swatch()})
    deck.phone.submit(page.form("Done"), text="Gran")
    assert words_on(send_photos(deck, {"IMG_0001.png": swatch()})) == ["Gran"]


def test_a_heic_sheet_is_shown_as_webp_and_cut_from_the_original(deck, app):
    original = saved(red_and_blue((1600, 400)), "HEIF")
    cropper = deck.phone.post(f"{deck.url}/sheets", sheet=upload(original, "sheet.heic"))
    shown = deck.phone.client.get(cropper.select_one("#cropper")["data-source"])
    assert shown.mimetype == "image/webp"
    naming = cut(deck, cropper, LEFT, RIGHT)
    deck.phone.submit(deck.phone.submit(naming.form("Next"), text="A").form("Done"), text="B")
    cut(deck, cropper, LEFT, RIGHT)
    assert deck.words() == ["A", "B"]
    assert [colour_of(deck.picture(word)) for word in "AB"] == ["red", "blue"]
    assert deck.picture("A").size == (800, 400)
    assert deck.phone.client.get(shown.request.path).status_code == 409


def test_a_sheet_that_nobody_cuts_expires(deck, clock, app):
    cropper = deck.phone.post(f"{deck.url}/sheets", sheet=upload(swatch()))
    clock.advance(minutes=61)
    assert "has expired" in cut(deck, cropper, LEFT).words
    assert rows(app, Upload) == 0


def test_a_resent_rotation_turns_a_card_once(deck):
    deck.draw("Flag", saved(red_and_blue()))
    cropper = deck.phone.get(deck.tile("Flag").a["href"] + "/crop")
    for _ in range(2):
        cut(deck, cropper, LEFT | {"right": 1}, turn=3)
    assert (deck.picture("Flag").size, colour_of(deck.picture("Flag"))) == ((200, 400), "blue")


def test_a_cards_picture_is_cut_into_several_cards(deck):
    deck.draw("Flag", saved(red_and_blue()), artist="Cy")
    cut(deck, deck.phone.get(deck.tile("Flag").a["href"] + "/crop"), LEFT, RIGHT)
    assert [colour_of(deck.picture(word)) for word in ("Flag", "")] == ["red", "blue"]
    assert "by Cy" in deck.tile("").text


@pytest.mark.parametrize("boxes", [[], [LEFT] * 37, [LEFT | {"right": 2}], [{"left": "x"}]])
def test_senseless_cuts_are_refused(deck, app, boxes):
    cropper = deck.phone.post(f"{deck.url}/sheets", sheet=upload(swatch()))
    assert "to cut out" in cut(deck, cropper, *boxes).select_one(".is-error").text
    assert rows(app, Picture) == 0
