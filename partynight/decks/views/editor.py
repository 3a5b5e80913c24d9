"""A deck's grid of cards: typing words into it, and acting on a selection."""

from flask import Blueprint, Response, flash, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import ngettext

from partynight.common.paging import Paging
from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.decks.access import changing_deck, deck_in
from partynight.decks.builtin import built_in_decks
from partynight.decks.cards import add_card, add_faces, count_cards, delete_cards, select_cards
from partynight.decks.forms import WordForm, id_from_token, searched, sent_selection
from partynight.decks.illustrations import picture_for, suggestions_for
from partynight.decks.models import Deck
from partynight.decks.selections import (
    faces_matching,
    find_cards,
    illustrate_cards,
    matching,
    move_cards,
)
from partynight.decks.store import built_in_summary, decks_of, faces_of, save_as_deck
from partynight.decks.undo import changes_context, undo_change
from partynight.groups.access import changing_group
from partynight.web.forms import refusals_on
from partynight.web.responses import form_page, is_htmx, notice_response, redirect_303

blueprint = Blueprint("editor", __name__)

PAGE_SIZE = 48


@blueprint.get("/<deck_id>")
def deck(group_id: str, deck_id: str) -> ResponseReturnValue:
    if deck_id in built_in_decks():
        return render_template(
            "decks/built_in.html",
            deck=built_in_summary(deck_id),
            search=searched(),
            faces=faces_matching(faces_of(group_id, [deck_id]), searched()),
            targets=decks_of(group_id),
        )
    return _own_page(deck_in(group_id, deck_id), WordForm(illustrate="plain" not in request.args))


@blueprint.post("/<deck_id>")
def add_word(group_id: str, deck_id: str) -> ResponseReturnValue:
    form = WordForm()
    if form.validate():
        wanted = form.wanted(picture_for(form.text.data) if form.illustrate.data else None)
        with refusals_on(form.text):
            with changing_deck(group_id, deck_id) as deck:
                card = add_card(deck, wanted)
            if is_htmx():
                found = find_cards(deck, searched())
                return render_template("decks/_added.html", card=card, form=form, found=found)
            if card is None:
                flash(_("This deck already has that card."))
            return redirect_303(url_for(".deck", plain=None if form.illustrate.data else 1))
    if is_htmx():
        return notice_response(next(error for field in form for error in field.errors), 422)
    return _own_page(deck_in(group_id, deck_id), form)


@blueprint.get("/suggestions")
def suggestions(group_id: str) -> str:
    pictures = suggestions_for(request.args.get("text", ""))
    return render_template("decks/_suggestions.html", suggestions=pictures)


@blueprint.post("/<deck_id>/selection/delete")
def delete(group_id: str, deck_id: str) -> ResponseReturnValue:
    with changing_deck(group_id, deck_id) as deck:
        count = delete_cards(deck, sent_selection(group_id).condition(), g.me.id)
    if is_htmx():
        found = find_cards(deck, searched())
        return render_template("decks/_deleted.html", found=found, **changes_context(deck, g.me))
    if count == 0:
        flash(_("Nothing more was deleted. Those cards are no longer in this deck."))
    return _back_to_the_grid()


@blueprint.post("/<deck_id>/undo")
def undo(group_id: str, deck_id: str) -> Response:
    with changing_deck(group_id, deck_id) as deck:
        outcome = undo_change(deck, request.form.get("batch", ""))
    flash(outcome)
    return _back_to_the_grid()


@blueprint.post("/<deck_id>/selection/illustrate")
def illustrate(group_id: str, deck_id: str) -> Response:
    with changing_deck(group_id, deck_id) as deck:
        count = illustrate_cards(deck, sent_selection(group_id))
    if count == 0:
        raise Refusal(_("No picture clearly matches these words. Tap a card to pick one yourself."))
    flash(ngettext("%(num)d card got a picture.", "%(num)d cards got a picture.", count))
    return _back_to_the_grid()


@blueprint.post("/<deck_id>/selection/move")
def move(group_id: str, deck_id: str) -> Response:
    with changing_deck(group_id, deck_id) as deck:
        target, selection = _target(group_id), sent_selection(group_id)
        selected = count_cards(deck, selection.condition())
        count = move_cards(deck, selection, target)
        _require_some(count, target)
    flash(
        ngettext(
            "%(num)d card moved to %(name)s.",
            "%(num)d cards moved to %(name)s.",
            count,
            name=target.name,
        )
    )
    _report_left_out(selected - count, target)
    return _back_to_the_grid()


@blueprint.post("/<deck_id>/selection/copy")
def copy(group_id: str, deck_id: str) -> Response:
    selection = sent_selection(group_id)
    with changing_group(group_id):
        faces = selection.faces(group_id, deck_id)
        target = _target(group_id)
        count = len(add_faces(target, faces))
        _require_some(count, target)
    flash(
        ngettext(
            "%(num)d card copied to %(name)s.",
            "%(num)d cards copied to %(name)s.",
            count,
            name=target.name,
        )
    )
    _report_left_out(len(faces) - count, target)
    return _back_to_the_grid()


def _own_page(deck: Deck, form: WordForm) -> ResponseReturnValue:
    found = find_cards(deck, searched())
    paging = Paging.of(found.total, request.args.get("page", 1, int), PAGE_SIZE)
    query = select_cards(deck, matching(searched())).slice(paging.span.start, paging.span.stop)
    return form_page(
        "decks/deck.html",
        form=form,
        search=searched(),
        found=found,
        paging=paging,
        cards=db.session.scalars(query).all(),
        targets=[other for other in decks_of(deck.group_id) if other is not deck],
        **changes_context(deck, g.me),
    )


def _target(group_id: str) -> Deck:
    if target_id := request.form.get("target"):
        return deck_in(group_id, target_id)
    return save_as_deck(group_id, _("New deck"), [], id_from_token())


def _require_some(count: int, target: Deck) -> None:
    """Refuse if no card arrived, which also takes back a deck that was made just for them."""
    if count == 0:
        raise Refusal(
            _("Nothing changed. Select cards that aren't in %(name)s already.", name=target.name)
        )


def _report_left_out(count: int, target: Deck) -> None:
    if count:
        flash(
            ngettext(
                "%(num)d card was left out, since %(name)s has it already.",
                "%(num)d cards were left out, since %(name)s has them already.",
                count,
                name=target.name,
            )
        )


def _back_to_the_grid() -> Response:
    return redirect_303(
        url_for(".deck", q=searched() or None, page=request.form.get("page", type=int))
    )


def report_repeats(count: int) -> None:
    """Say how many cards were left out because the deck that they were meant for has them."""
    if count:
        flash(
            ngettext(
                "%(num)d card was in the deck already.",
                "%(num)d cards were in the deck already.",
                count,
            )
        )
