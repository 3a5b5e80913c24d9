"""Photos of drawings: uploading them, cropping or cutting them apart, and naming them."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, flash, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from partynight.common.limits import ARCHIVE_BYTES, PICTURE_BYTES
from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.decks.access import any_deck, card_in, changing_card, changing_deck, deck_in
from partynight.decks.cards import count_cards, select_cards
from partynight.decks.files.readings import ImportedCard
from partynight.decks.forms import EditForm, id_from_token
from partynight.decks.importing import SheetUpload, add_photos, convert_photos, recut_card
from partynight.decks.models import Card
from partynight.decks.views.cards import save, to_cropper
from partynight.decks.views.editor import report_repeats
from partynight.files.pictures import Converted, CropBox, convert, cut
from partynight.groups import uploads
from partynight.groups.views import webp_response
from partynight.pictures.models import Picture
from partynight.pictures.references import picture_url
from partynight.web.protection.sizes import accepts
from partynight.web.responses import (
    empty_response,
    form_page,
    is_htmx,
    local_path,
    notice_response,
    redirect_303,
)

blueprint = Blueprint("photos", __name__)

MOST_PARTS = 36


class Cuts(msgspec.Struct, frozen=True):
    """What the cropper sends: quarter turns clockwise, and then the parts to cut out."""

    turn: Annotated[int, msgspec.Meta(ge=0, le=3)]
    boxes: Annotated[list[CropBox], msgspec.Meta(min_length=1, max_length=MOST_PARTS)]


@blueprint.get("/<deck_id>/photos")
def choose(group_id: str, deck_id: str) -> str:
    return render_template("decks/photos.html", deck=deck_in(group_id, deck_id))


@blueprint.post("/<deck_id>/photos/<string(length=16):batch>")
@accepts(ARCHIVE_BYTES)
def upload(group_id: str, deck_id: str, batch: str) -> ResponseReturnValue:
    """Add photos. The page's script sends them singly, for progress; without it, all at once."""
    photos, problems = convert_photos(uploads.chosen_files("photos"))
    if not photos and not problems:
        raise Refusal(_("Choose at least one photo."))
    with changing_deck(group_id, deck_id) as deck:
        repeats = add_photos(deck, photos, batch)
    if is_htmx():
        if problems:
            return notice_response(" ".join(problems), 422)
        if repeats:
            return notice_response(_("This deck has this photo already."), 200)
        return empty_response()
    report_repeats(repeats)
    if problems:
        added = len(photos) - repeats
        return form_page(
            "decks/photo_problems.html", deck=deck, problems=problems, batch=batch, added=added
        )
    return redirect_303(url_for(".name_next", batch=batch))


@blueprint.get("/<deck_id>/naming")
def name_next(group_id: str, deck_id: str) -> ResponseReturnValue:
    """Ask for the word of a batch's next card, or else of the next card that has none."""
    after = card_in(group_id, request.args["after"]) if "after" in request.args else None
    deck, batch = deck_in(group_id, deck_id), request.args.get("batch")
    waiting = Card.batch == batch if batch else Card.text_key == ""
    if after:
        waiting &= Card.position > after.position
    card = db.session.scalar(select_cards(deck, waiting).limit(1))
    if card is None:
        if after is None:
            flash(_("There are no new pictures to name."))
        return redirect_303(url_for("decks.editor.deck"))
    form = EditForm.of(card)
    # One child's drawings usually come in a row.
    form.artist.data = card.artist or request.args.get("artist", "")
    return render_template(
        "decks/naming.html", card=card, left=count_cards(deck, waiting), form=form
    )


@blueprint.post("/<deck_id>/naming/<card_id>")
def name(group_id: str, deck_id: str, card_id: str) -> ResponseReturnValue:
    any_deck(group_id, deck_id)
    card = card_in(group_id, card_id)
    form = EditForm.of(card)
    if form.validate() and save(group_id, card_id, form):
        batch, artist = request.args.get("batch"), form.artist.data or None
        if "crop" in request.form:
            here = url_for(".name_next", batch=batch, after=request.args.get("after"))
            return to_cropper(card, then=here)
        return redirect_303(url_for(".name_next", batch=batch, after=card_id, artist=artist))
    return form_page("decks/naming.html", card=card, left=None, form=form)


@blueprint.post("/<deck_id>/sheets")
@accepts(PICTURE_BYTES)
def upload_sheet(group_id: str, deck_id: str) -> Response:
    if not request.files.get("sheet"):
        raise Refusal(_("Choose a photo of the sheet."))
    original = request.files["sheet"].read()
    waiting = SheetUpload(original, uploads.read_file(convert, original).webp)
    with changing_deck(group_id, deck_id):
        upload = uploads.store_upload(group_id, waiting)
    return redirect_303(url_for(".sheet", upload_id=upload.id))


@blueprint.get("/<deck_id>/sheets/<upload_id>")
def sheet(group_id: str, deck_id: str, upload_id: str) -> str | Response:
    if uploads.upload_in(group_id, upload_id).outcome_id:
        _say_already_cut()
        return redirect_303(url_for("decks.editor.deck"))
    source = url_for(".sheet_picture", upload_id=upload_id)
    return render_template("decks/crop.html", deck=deck_in(group_id, deck_id), source=source)


@blueprint.get("/sheets/<upload_id>.webp")
def sheet_picture(group_id: str, upload_id: str) -> Response:
    upload = uploads.upload_in(group_id, upload_id)
    return webp_response(uploads.content_of(upload, SheetUpload).shown)


@blueprint.post("/<deck_id>/sheets/<upload_id>")
def cut_sheet(group_id: str, deck_id: str, upload_id: str) -> Response:
    upload = uploads.upload_in(group_id, upload_id)
    if upload.outcome_id:
        _say_already_cut()
    else:
        parts = _parts_of(uploads.content_of(upload, SheetUpload).original)
        with changing_deck(group_id, deck_id) as deck:
            repeats = add_photos(deck, [ImportedCard(picture=part) for part in parts], upload_id)
            uploads.mark_used(upload, deck)
        report_repeats(repeats)
    return redirect_303(url_for(".name_next", batch=upload_id))


@blueprint.get("/cards/<card_id>/crop")
def crop_card(group_id: str, card_id: str) -> str:
    card = card_in(group_id, card_id)
    source = picture_url(card.picture_id or abort(404))
    return render_template("decks/crop.html", deck=card.deck, card=card, source=source)


@blueprint.post("/cards/<card_id>/crop")
def cut_card(group_id: str, card_id: str) -> Response:
    card = card_in(group_id, card_id)
    seen, batch = request.form.get("seen_picture", ""), id_from_token()
    grid = url_for("decks.editor.deck", deck_id=card.deck_id)
    if card.picture_id != seen:
        return _not_cut(grid)
    parts = _parts_of(db.get_or_404(Picture, seen).image)
    with changing_card(group_id, card_id) as card:
        if card.picture_id != seen:
            return _not_cut(grid)
        repeats = recut_card(card, parts, batch, g.me.id)
    report_repeats(repeats)
    if len(parts) > 1:
        return redirect_303(url_for(".name_next", deck_id=card.deck_id, batch=batch))
    return redirect_303(local_path(request.args.get("next"), grid))


def _not_cut(grid: str) -> Response:
    flash(_("Someone has just changed this picture, so it was not cropped. Open it and try again."))
    return redirect_303(grid)


def _say_already_cut() -> None:
    flash(_("This sheet was cut up already. To cut it differently, choose its photo again."))


def _parts_of(picture: bytes) -> list[Converted]:
    try:
        cuts = msgspec.json.decode(request.form.get("cuts", ""), type=Cuts)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            _("Mark between 1 and %(most)d parts to cut out.", most=MOST_PARTS)
        ) from error
    return uploads.read_file(cut, picture, cuts.boxes, turn=cuts.turn)
