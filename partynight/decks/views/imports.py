"""Importing: paste a list or choose files, correct the preview's guesses, and confirm."""

import base64
from collections.abc import Iterator, Sequence
from operator import ne

from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import ngettext
from msgspec import Struct
from wtforms import BooleanField, SelectField

from partynight.common.limits import ARCHIVE_BYTES
from partynight.common.refusal import Refusal
from partynight.db.jobs import run_large_job
from partynight.decks.access import deck_in
from partynight.decks.cards import add_faces
from partynight.decks.files.reader import read_deck, why_no_cards
from partynight.decks.files.readings import Column, ImportedCard, ParsedDeck, ParseOptions
from partynight.decks.forms import ImportForm
from partynight.decks.illustrations import illustrated, picture_search
from partynight.decks.importing import (
    DeckUpload,
    bundled_picture,
    store_faces,
    suggested_name,
    upload_from_files,
    without_known_words,
)
from partynight.decks.models import Deck
from partynight.decks.store import decks_of, save_as_deck
from partynight.decks.views.editor import report_repeats
from partynight.files.decoding import ENCODINGS
from partynight.files.messages import Message, Unreadable
from partynight.files.pictures import Converted
from partynight.groups import uploads
from partynight.groups.access import changing_group
from partynight.pictures.search import PictureSearch
from partynight.web.forms import LineField, PageForm, refusals_on
from partynight.web.languages import current_language
from partynight.web.protection.sizes import accepts
from partynight.web.responses import form_page, redirect_303

AUTOMATIC = ""
NO_SEPARATOR = "none"

_YES_NO = {"yes": True, "no": False}
_SEPARATORS = {
    "": _l("None: one card a line"),
    "\t": _l("Tab"),
    ";": _l("Semicolon"),
    ",": _l("Comma"),
    "|": _l("Vertical bar"),
    " - ": _l("Dash"),
    " ": _l("Space"),
}

blueprint = Blueprint("imports", __name__, url_prefix="/import")


def _guess(label: str) -> SelectField:
    # Its choices depend on the reading, which depends on it. The readers check what they get.
    return SelectField(label, choices=[], default=AUTOMATIC, validate_choice=False)


class PreviewForm(PageForm):
    deck = SelectField(_l("Put the cards in"), default="")
    name = LineField(_l("Name of the new deck"), required=False)
    illustrate = BooleanField()

    worksheet = _guess(_l("Worksheet"))
    separator = _guess(_l("Separator"))
    column = _guess(_l("Column with the words"))
    header = _guess(_l("The first row is a header"))
    drop_bullets = _guess(_l("Drop bullets and list numbers"))
    encoding = _guess(_l("Encoding"))

    @classmethod
    def of(cls, decks: Sequence[Deck], chosen_id: str) -> "PreviewForm":
        form = cls(deck=chosen_id)
        form.deck.choices = [("", _("A new deck")), *((deck.id, deck.name) for deck in decks)]
        return form

    def options(self) -> ParseOptions:
        separator = self.separator.data[:20] or None
        return ParseOptions(
            encoding=self.encoding.data or None,
            language=current_language(),
            separator="" if separator == NO_SEPARATOR else separator,
            header=_YES_NO.get(self.header.data),
            column=_column(self.column.data),
            worksheet=self.worksheet.data or None,
            drop_bullets=_YES_NO.get(self.drop_bullets.data),
        )

    def guesses(self, reading: ParsedDeck) -> Iterator[SelectField]:
        """The fields that apply to this reading, each with its choices."""
        for name, (choices, used) in _choices(reading).items():
            field = getattr(self, name)
            if used is not None and (len(choices) > 1 or field.data):
                automatic = _("Automatic")
                if not field.data and used in choices:
                    automatic = _("%(choice)s (guessed)", choice=choices[used])
                field.choices = [(AUTOMATIC, automatic), *choices.items()]
                yield field


class DeckPreview(Struct, frozen=True):
    """What an import's preview shows: the `cards` that it would add, or else the `problem`."""

    reading: ParsedDeck
    cards: Sequence[ImportedCard] = ()
    matches: int = 0  # bare words that the library can illustrate
    problem: Message | None = None


def _preview(
    source: DeckUpload, options: ParseOptions, pictures: PictureSearch, illustrate: bool
) -> DeckPreview:
    try:
        reading = source.read(options)
    except Unreadable as error:
        # The guessed reading still supplies the choices, so that this one can be taken back.
        return DeckPreview(
            source.read(ParseOptions(language=options.language)), problem=error.message
        )
    if not reading.cards:
        return DeckPreview(reading, problem=why_no_cards(reading))
    pictured = illustrated(reading.cards, pictures)
    matches = sum(map(ne, pictured, reading.cards))
    return DeckPreview(reading, pictured if illustrate else reading.cards, matches)


def _data_url(picture: Converted) -> str:
    """A thumbnail as a `data:` address, since a preview's pictures aren't stored yet."""
    return "data:image/webp;base64," + base64.b64encode(picture.thumbnail).decode()


def _column(value: str) -> Column | None:
    if value == "all":
        return "all"
    return int(value) if value.isdecimal() and len(value) < 4 else None


def _choices(reading: ParsedDeck) -> dict[str, tuple[dict[str, str], str | None]]:
    """For each guess: its labels by value, and the value that was used, if it applies at all."""
    offered, used = reading.alternatives, reading.used
    separators = {mark or NO_SEPARATOR: _SEPARATORS.get(mark, mark) for mark in offered.separators}
    yes_no = {"yes": _("Yes"), "no": _("No")}
    return {
        "worksheet": ({name: name for name in offered.worksheets}, used.worksheet),
        "separator": (separators, NO_SEPARATOR if used.separator == "" else used.separator),
        "column": (_columns(offered.columns), None if used.column is None else str(used.column)),
        "header": (yes_no, _yes_or_no(used.header)),
        "drop_bullets": (yes_no, _yes_or_no(used.drop_bullets)),
        "encoding": ({key: ENCODINGS[key] for key in offered.encodings}, used.encoding),
    }


def _columns(labels: tuple[str, ...]) -> dict[str, str]:
    columns = {
        str(index): _("%(number)d: %(example)s", number=index + 1, example=label)
        for index, label in enumerate(labels)
    }
    return columns | {"all": _("Every column")} if len(columns) > 1 else columns


def _yes_or_no(answer: bool | None) -> str | None:
    return next((value for value, meaning in _YES_NO.items() if meaning is answer), None)


@blueprint.route("", methods=["GET", "POST"])
@accepts(ARCHIVE_BYTES)
def bring(group_id: str) -> ResponseReturnValue:
    form = ImportForm()
    if form.validate_on_submit():
        with refusals_on(form.words):
            source = _posted_source(form.words.data or "")
            with changing_group(group_id):
                upload = uploads.store_upload(group_id, source)
            return redirect_303(
                url_for(".preview", upload_id=upload.id, deck=request.args.get("deck"))
            )
    return form_page("decks/import.html", form=form)


@blueprint.route("/<upload_id>", methods=["GET", "POST"])
def preview(group_id: str, upload_id: str) -> ResponseReturnValue:
    upload = uploads.upload_in(group_id, upload_id)
    if upload.outcome_id:
        return _already_imported(upload.outcome_id)
    source = uploads.content_of(upload, DeckUpload)
    form = PreviewForm.of(decks_of(group_id), request.args.get("deck", ""))
    shown = run_large_job(_preview, source, form.options(), picture_search(), form.illustrate.data)
    form.name.data = form.name.data or suggested_name(source.file_name, shown.reading)
    confirmed = "confirm" in request.form
    if confirmed and form.validate() and shown.cards:
        with refusals_on(form.deck):
            return _import(group_id, upload_id, form, shown)
    return render_template("decks/preview.html", form=form, shown=shown), 422 if confirmed else 200


@blueprint.context_processor
def _for_the_preview() -> dict[str, object]:
    return {"say": uploads.translated, "thumbnail": _data_url, "bundled_picture": bundled_picture}


def _posted_source(text: str) -> DeckUpload:
    files = [(file.filename or "", file.read()) for file in uploads.chosen_files("files")]
    if files and text.strip():
        raise Refusal(_("Paste a list or choose files, not both at once."))
    if files:
        options = ParseOptions(language=current_language())
        return uploads.read_file(upload_from_files, files, options)
    uploads.read_file(read_deck, "", text)  # Refuse now, while the form still has the text.
    return DeckUpload(text=text)


def _import(group_id: str, upload_id: str, form: PreviewForm, shown: DeckPreview) -> Response:
    with changing_group(group_id):
        upload = uploads.upload_in(group_id, upload_id)
        # A second tap may have been waiting for the lock.
        if upload.outcome_id:
            return _already_imported(upload.outcome_id)
        if form.deck.data:
            deck = deck_in(group_id, form.deck.data)
        else:
            deck = save_as_deck(group_id, form.name.data, [])
        cards = without_known_words(deck, shown.cards, shown.reading.cards)
        added = len(add_faces(deck, store_faces(group_id, cards)))
        if added == 0:
            raise Refusal(_("That deck has all of these cards already."))
        uploads.mark_used(upload, deck)
    flash(ngettext("%(num)d card was added.", "%(num)d cards were added.", added))
    report_repeats(len(shown.cards) - added)
    return redirect_303(url_for("decks.editor.deck", deck_id=deck.id))


def _already_imported(deck_id: str) -> Response:
    """Go to the deck that has the cards. A used upload is erased, so it can't be read again."""
    flash(_("Those cards were already imported into this deck. You can move or copy them here."))
    return redirect_303(url_for("decks.editor.deck", deck_id=deck_id))
