"""The page on which cards are made for a party pile. It keeps the drawing pad off the stage."""

from contextlib import suppress

from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l

from partynight.common.limits import CARD_TEXT_LENGTH, PICTURE_BYTES
from partynight.common.refusal import NotAllowed, Refusal
from partynight.engine.parts.pile import Pile, PileView
from partynight.engine.protocol import Move, View
from partynight.engine.registry import games_by_key
from partynight.evenings.access import changing_evening, my_seat, seat_in, visit
from partynight.evenings.card_game import CardGame
from partynight.evenings.match_models import Match
from partynight.evenings.matches import make_move, running_match, stage_step
from partynight.evenings.models import Evening, Seat
from partynight.evenings.views.back import evening_url
from partynight.files.pictures import Converted
from partynight.groups.models import Player
from partynight.groups.uploads import picture_from
from partynight.web.forms import LineField, PageForm, refusals_on
from partynight.web.protection.sizes import accepts
from partynight.web.responses import form_page, redirect_303, refuse

blueprint = Blueprint("pile", __name__, url_prefix="/evenings/<evening_id>/pile")


class PileCardForm(PageForm):
    text = LineField(_l("A word"), longest=CARD_TEXT_LENGTH, required=False)


class NoPile(Refusal):
    def __init__(self) -> None:
        super().__init__(_("It is too late to add cards to the party pile."))


@blueprint.route("", methods=["GET", "POST"])
@accepts(PICTURE_BYTES)
def make(evening_id: str) -> ResponseReturnValue:
    evening, me = visit(evening_id)
    maker = _maker(evening, me)
    form = PileCardForm()
    if form.validate_on_submit():
        with refusals_on(form.text):
            return _submit(evening_id, form.text.data, is_done="done" in request.form)
    pile = _open_pile(evening, maker)
    return form_page(
        "evenings/pile.html",
        evening=evening,
        match=running_match(evening),
        maker=maker,
        form=form,
        made=sum(each.cards for each in pile.counts if each.seat == maker.id),
        mine=pile.mine if maker.player is me else (),
        is_lent=maker.player is not me,
        way_back=_way_back(evening, me),
    )


@blueprint.post("/resume")
def resume(evening_id: str) -> Response:
    """Someone who was done makes more cards, and the host sees that."""
    with changing_evening(evening_id) as (evening, me):
        _move_if_open(evening, _maker(evening, me), "not_done")
    return redirect_303(_page_url(evening_id))


@blueprint.get("/pass-back")
def pass_back(evening_id: str) -> str:
    evening, me = visit(evening_id)
    return render_template("evenings/pass_back.html", evening=evening, lender=me)


@blueprint.post("/remove")
def remove(evening_id: str) -> Response:
    with changing_evening(evening_id) as (evening, me):
        maker, key = my_seat(evening, me), request.form.get("card", "")
        if any(card.key == key for card in _open_pile(evening, maker).mine):
            _move_if_open(evening, maker, "remove_card", key)
    return redirect_303(url_for(".make", evening_id=evening_id))


@blueprint.errorhandler(NoPile)
def too_late(refusal: NoPile) -> Response:
    return refuse(refusal, _way_back(*visit((request.view_args or {})["evening_id"])))


def _submit(evening_id: str, text: str, *, is_done: bool) -> Response:
    drawing = picture_from(request.files.get("picture"))
    if not (drawing or text or is_done):
        raise Refusal(_("A card needs a word, a drawing or both."))
    with changing_evening(evening_id) as (evening, me):
        maker = _maker(evening, me)
        is_late = bool(drawing or text) and not _add_card(evening, maker, text, drawing)
        _move_if_open(evening, maker, "done" if is_done else "not_done")
    if is_late:
        flash(
            _("Your last card came too late for this game. It will be saved with the other cards.")
        )
    return redirect_303(_way_back(evening, me) if is_done or is_late else _page_url(evening_id))


def _add_card(evening: Evening, maker: Seat, text: str, drawing: Converted | None) -> bool:
    """Return whether the card came in time to be played. A later one is only kept."""
    match, view, pile = _pile_game(evening, maker)
    move = Move("add_card", stage_step(match.number, view.step), typed={"text": text})
    make_move(match, maker.id, move, picture=drawing)
    return pile.is_open


def _move_if_open(evening: Evening, maker: Seat, name: str, *targets: str) -> None:
    """Make a move at the current step, since this page is drawn once for many steps."""
    with suppress(NoPile):
        match, view, _pile = _pile_game(evening, maker)
        if view.offer(name):
            make_move(match, maker.id, Move(name, stage_step(match.number, view.step), targets))


def _open_pile(evening: Evening, maker: Seat) -> PileView:
    if pile := _pile_game(evening, maker)[2].view(maker.id):
        return pile
    raise NoPile


def _pile_game(evening: Evening, maker: Seat) -> tuple[Match, View, Pile]:
    """The running match, the maker's view of it and its pile, if that takes cards from them."""
    if match := running_match(evening):
        game = games_by_key()[match.game]
        state = game.decode(match.state)
        view = game.rules.view(state, maker.id)
        if isinstance(game, CardGame) and view.offer("add_card"):
            return match, view, state.pile
    raise NoPile


def _maker(evening: Evening, me: Player) -> Seat:
    """The visitor, or someone with no phone who has borrowed theirs."""
    mine = my_seat(evening, me)
    maker = seat_in(evening, request.args.get("seat") or mine.id)
    if maker is not mine and maker.has_phone:
        raise NotAllowed(_("%(name)s makes cards on their own phone.", name=maker.player.name))
    return maker


def _page_url(evening_id: str) -> str:
    return url_for(".make", evening_id=evening_id, seat=request.args.get("seat"))


def _way_back(evening: Evening, me: Player) -> str:
    """A borrower never lands on the lender's own screen, which holds or leads to secrets."""
    seat, mine = request.args.get("seat"), evening.seat_of(me)
    if seat and not (mine and seat == mine.id):
        return url_for(".pass_back", evening_id=evening.id)
    return evening_url(evening.id)
