"""Choosing, starting and leaving a game."""

from urllib.parse import parse_qs, urlencode

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from wtforms import Form

from partynight.common.refusal import Refusal
from partynight.engine.game import AnyGame, CannotDeal, Fields, as_posted
from partynight.engine.registry import games_by_key
from partynight.evenings import matches
from partynight.evenings.access import changing_evening, hosting, my_seat, require_host, visit
from partynight.evenings.models import Evening
from partynight.evenings.offers import offer, promised_options, with_picks
from partynight.evenings.views.back import back_to_the_evening, evening_url
from partynight.web.responses import acknowledge, form_page, is_htmx, notice_response, previous_page
from partynight.web.rewording import using

blueprint = Blueprint("games", __name__)
blueprint.register_error_handler(Refusal, back_to_the_evening)


@blueprint.get("/how-to-play/<game>")
def how_to_play(game: str) -> str:
    chosen = games_by_key().get(game) or abort(404)
    wanted = (each for each in chosen.rewordings if each.key == request.args.get("words"))
    with using(next(wanted, None)):
        return render_template(
            f"games/{chosen.key}/how_to_play.html", game=chosen, back=previous_page()
        )


@blueprint.get("/evenings/<evening_id>/games/<game>")
def options(evening_id: str, game: str) -> ResponseReturnValue:
    """Starts from what the lobby's box would play, so that changing one option keeps the rest.

    With `only=summary`, it answers the page's script with what the given options would play.
    """
    evening, me = visit(evening_id)
    require_host(evening, me)
    chosen = games_by_key().get(game) or abort(404)
    asked = request.args.to_dict(flat=False)
    if request.args.get("only") == "summary":
        summary = offer(evening, chosen, asked).summary
        return render_template(
            "evenings/_summary.html", game=chosen, summary=summary, on_options_page=True
        )
    fields = with_picks(chosen, promised_options(evening, chosen), asked)
    return _options_page(evening, chosen, fields, chosen.form(evening, as_posted(fields)), None)


@blueprint.post("/evenings/<evening_id>/games")
def start(evening_id: str) -> ResponseReturnValue:
    try:
        with hosting(evening_id) as evening:
            chosen = _chosen_game()
            matches.require_free_table(evening, request.form.get("after", type=int))
            fields = _sent_options(chosen)
            form = chosen.form(evening, as_posted(fields))
            if not form.validate():
                raise CannotDeal(_first_error(form))
            matches.start_match(evening, chosen, form)
    except CannotDeal as refusal:
        if is_htmx():
            return notice_response(refusal.message, 422)
        return _options_page(evening, chosen, fields, form, refusal)
    return acknowledge(evening_url(evening_id))


@blueprint.post("/evenings/<evening_id>/wish")
def wish(evening_id: str) -> Response:
    """Say what one would like to play. With no `game`, it only puts the shelf on one's screen."""
    with changing_evening(evening_id) as (evening, me):
        seat = my_seat(evening, me)
        seat.sees_shelf = True
        seat.wish = _chosen_game().key if request.form.get("game") else None
    return acknowledge(evening_url(evening_id))


@blueprint.post("/evenings/<evening_id>/abandon")
def abandon(evening_id: str) -> Response:
    with hosting(evening_id) as evening:
        matches.abandon_match(evening, request.form.get("match", type=int))
    return acknowledge(evening_url(evening_id))


@blueprint.post("/evenings/<evening_id>/show")
def show(evening_id: str) -> Response:
    """Between games, the host switches every screen between the last result and the lobby."""
    with hosting(evening_id) as evening:
        match = matches.latest_match(evening)
        if match and match.status in ("finished", "past"):
            match.on_stage = request.form.get("show") == "result"
    return acknowledge(evening_url(evening_id))


def _chosen_game() -> AnyGame:
    if chosen := games_by_key().get(request.form.get("game", "")):
        return chosen
    raise Refusal(_("partynight doesn't know that game. Pick one in the lobby."))


def _sent_options(game: AnyGame) -> Fields:
    """Without JavaScript, the options page also sends the options that it was drawn with."""
    sent = request.form.to_dict(flat=False)
    shown = request.form.get("shown")
    return sent if shown is None else _without_leftovers(game, parse_qs(shown), sent)


def _without_leftovers(game: AnyGame, shown: Fields, sent: Fields) -> Fields:
    """Where the host changed a pick on the options page, drop what went with the old one, unless
    they changed that too. In a browser with JavaScript, game-options.js does this as they tap."""

    def is_changed(name: str) -> bool:
        return set(shown.get(name, ())) - {""} != set(sent.get(name, ())) - {""}

    leftovers = {
        name
        for pick, names in game.belongs_to.items()
        for name in names
        if is_changed(pick) and not is_changed(name)
    }
    return {name: values for name, values in sent.items() if name not in leftovers}


def _first_error(form: Form) -> str:
    field = next(field for field in form if field.errors)
    return _("%(option)s: %(error)s", option=field.label.text, error=field.errors[0])


def _options_page(
    evening: Evening, game: AnyGame, fields: Fields, form: Form, refusal: CannotDeal | None
) -> ResponseReturnValue:
    match = matches.latest_match(evening)
    shown = {field.name: fields.get(field.name, []) for field in form}
    return form_page(
        f"games/{game.key}/options.html",
        evening=evening,
        game=game,
        form=form,
        refusal=refusal,
        summary=offer(evening, game, fields).summary,
        on_options_page=True,
        shown=urlencode(shown, doseq=True),
        after=match.number if match else 0,
    )
