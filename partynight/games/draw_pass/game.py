"""Draw and Pass in an evening: its options, its words, and the drawings that outlast it."""

from collections.abc import Iterator, Sequence

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import lazy_pgettext
from msgspec import Struct
from msgspec.structs import replace

from partynight.common.limits import CARD_TEXT_LENGTH
from partynight.decks.builtin import DEFAULT_DECK, built_in_cards
from partynight.decks.faces import Face, face
from partynight.engine.game import PAD_SCRIPTS, PAD_STYLES, Fields
from partynight.engine.moments import Moment, win
from partynight.engine.protocol import IllegalMove, MatchCard, Table, View
from partynight.evenings.card_game import CardGame
from partynight.evenings.dealing import CardSource, DeckOptionsForm
from partynight.evenings.models import Evening
from partynight.games.draw_pass import chain_views
from partynight.games.draw_pass import rules as draw_pass
from partynight.games.draw_pass.rules import Options, State
from partynight.games.draw_pass.rules.passing import NotAPhrase
from partynight.games.draw_pass.rules.seating import require_table, with_phones_only
from partynight.pictures.references import bundled_reference
from partynight.web.forms import CountField, SwitchField

USUAL = Options()


class OptionsForm(DeckOptionsForm):
    use = "draw"

    seconds = CountField(_l("Seconds for each step"), 5, 600, default=USUAL.seconds)
    leave_out = SwitchField(_l("Let players with no phone watch"))

    def cards_needed(self, table: Table) -> int:
        return len(with_phones_only(table).players)

    def options(self, table: Table) -> Options:
        first_words = built_in_cards(DEFAULT_DECK, self.languages)
        return Options(
            seconds=self.seconds.data or USUAL.seconds,
            party_pile=self.party_pile.data,
            leave_out=self.leave_out.data,
            spare_pictures=tuple(
                MatchCard(card_id, card_id, bundled_reference(card.picture), built_in=True)
                for card_id, card in first_words.items()
                if card.picture
            ),
        )


class Summary(Struct, frozen=True):
    cards: CardSource
    seconds: int
    # How many watch because they have no phone.
    left_out: int


class DrawAndPass(CardGame[State, OptionsForm]):
    key = "draw_pass"
    title = lazy_pgettext("game", "Draw and Pass")
    tagline = _l("Draw it, guess it, and watch it change.")
    picture = "incoming-envelope"
    from_age = 5
    minutes = (10, 20)
    on_leaving = _l(
        "If someone leaves, the next player takes over their step. Anyone who leaves gets no "
        "result, unless they come back."
    )
    fewest_players = draw_pass.FEWEST_PLAYERS
    needs_phone_each = True
    instead = "draw_guess"
    rules = draw_pass
    state_type = State
    form = OptionsForm
    blueprints = (chain_views.blueprint,)
    made_deck_name = _l("Drawings")
    in_menu = ("skip", "undo", "back")
    style_sheets = (*PAD_STYLES, "css/scenery.css", "css/draw_pass.css")
    scripts = (*PAD_SCRIPTS, "js/draw-pass.js")
    longest_phrase = CARD_TEXT_LENGTH

    def check_table(self, table: Table, form: OptionsForm) -> None:
        require_table(table, leave_out=form.leave_out.data)
        form.require_cards(table)

    def other_ways(self, table: Table) -> Sequence[Fields]:
        return [*super().other_ways(table), {"leave_out": ["y"]}]

    def explain_move(self, evening: Evening, error: IllegalMove) -> str | None:
        if isinstance(error, NotAPhrase):
            return _("Type a few words, of %(limit)d characters at most.", limit=CARD_TEXT_LENGTH)
        return super().explain_move(evening, error)

    def summary(self, table: Table, form: OptionsForm) -> Summary:
        left_out = len(table.players) - form.cards_needed(table) if form.leave_out.data else 0
        return Summary(form.source(table), form.seconds.data or USUAL.seconds, left_out)

    def recorded_as(self, state: State) -> str:
        return "Draw and Pass"

    def moments(self, before: draw_pass.View, after: draw_pass.View) -> Iterator[Moment]:
        was, chain = before.on_show, after.on_show
        if was and chain and was.number == chain.number and chain.is_whole and not was.is_whole:
            first, last = chain.links[0], chain.links[-1]
            survived = bool(first.text) and first.text.casefold() == last.text.casefold()
            facts = {"first": first, "last": last, "survived": survived}
            if len(chain.links) > 2:
                yield Moment("chain.survived" if survived else "chain.changed", 6, facts)
        if after.phase == "finished" != before.phase:
            top = [each for each in after.favourites if each.votes == after.favourites[0].votes]
            if len(top) == 1:
                yield Moment("favourite", 5, {"drawing": top[0].drawing})
            yield win(each.seat for each in after.placings if each.won)

    def pictures(self, state: State) -> set[str]:
        tasks = (*state.tasks, *(state.past.tasks if state.past else ()))
        links = (link for task in tasks for link in (task.answer, *task.choices) if link)
        cards = (*state.stock, *state.drawn, *state.decoys, *state.pile.cards)
        pictures = (*(link.picture for link in links), *(card.picture for card in cards))
        return self.story_pictures(state) | set(filter(None, pictures))

    def story_pictures(self, state: State) -> set[str]:
        return {link.picture for chain in state.chains for link in chain.links if link.picture}

    def made_cards(self, state: State) -> list[Face]:
        """Each drawing under the phrase that it was drawn from, even if its step never ended."""
        pairs = [(each.link, each.phrase) for each in state.drawings]
        pairs += [
            (task.answer, state.chains[task.chain].links[-1])
            for task in state.tasks
            if task.answer and task.answer.is_drawing
        ]
        drawings = (
            replace(
                face(phrase.text, drawing.picture, drawing.artist),
                built_in_id=phrase.text if phrase.built_in else "",
            )
            for drawing, phrase in pairs
        )
        return [*drawings, *super().made_cards(state)]

    def refresh_seconds(self, view: View) -> int | None:
        """Never while someone types, since a reload would empty the field."""
        return None if view.offer("write") else super().refresh_seconds(view)
