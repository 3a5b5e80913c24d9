"""What one viewer may know. Nothing leaves the state unless it is named here."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from partynight.common.remembering import remember_last
from partynight.engine import protocol
from partynight.engine.parts import ballot
from partynight.engine.parts.timer import ShownTimer
from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import (
    changes,
    end_warning,
    moderator_view,
    narrator,
    offers,
    own_secrets,
    passing_order,
    phases,
    predictions,
    story,
    targets,
    victory,
    voting,
)
from partynight.games.werewolf.rules.abilities import NightPart, Role, Side
from partynight.games.werewolf.rules.day_rules import ACQUITTALS_IN_A_DAY, DayPart
from partynight.games.werewolf.rules.own_secrets import Call, Note, OwnCard, Task
from partynight.games.werewolf.rules.role_sets import RoleSet
from partynight.games.werewolf.rules.state import NOBODY, Event, Round, State, Winner, without
from partynight.games.werewolf.rules.story import Chapter


class ShownPlayer(Struct, frozen=True):
    """A player as everyone sees them."""

    seat: SeatId
    status: Literal["alive", "dead", "gone"]
    role: Role | None = None
    side: Side | None = None
    changed_sides: bool = False  # so the card alone would mislead


class Ballot(Struct, frozen=True):
    talk_began: datetime
    needed: int
    voters: tuple[SeatId, ...]
    yet_to_vote: tuple[SeatId, ...]
    tallies: tuple[ballot.Tally, ...]  # only the votes that the viewer may see
    totals: tuple[tuple[str, int], ...]  # the same, with weights and votes against
    my_vote: str | None
    entered: tuple[SeatId, ...]
    runoff: tuple[SeatId, ...]
    last_call: bool
    part: DayPart
    goes_by_most_votes: bool  # and then `needed` is one more than the runner-up has
    acquittals: int  # today

    @property
    def without_own_vote(self) -> "Ballot":
        return replace(self, my_vote=None)

    @property
    def accused(self) -> SeatId | None:
        """Who has enough of the votes that the viewer may see."""
        chosen = (choice for choice, votes in self.totals if votes >= self.needed)
        return next((choice for choice in chosen if choice != NOBODY), None)

    @property
    def trials_left(self) -> int:
        return ACQUITTALS_IN_A_DAY - self.acquittals

    def votes_for(self, choice: str) -> int:
        return dict(self.totals).get(choice, 0)


class Secrets(Struct, frozen=True):
    """Every secret, for the Moderator and for the dead who have lifted their cover."""

    roles: dict[SeatId, Role]
    lovers: tuple[SeatId, ...]
    night: tuple[Event, ...]
    turned: tuple[SeatId, ...] = ()
    charmed: tuple[SeatId, ...] = ()
    cult: tuple[SeatId, ...] = ()


class Ending(Struct, frozen=True):
    winner: Winner
    winners: tuple[SeatId, ...]
    lovers: tuple[SeatId, ...]
    # Mixed Lovers who were not the last two alive, and so lost whichever side won.
    star_crossed: tuple[SeatId, ...]
    story: tuple[Chapter, ...]
    goals: tuple[tuple[SeatId, victory.Goal], ...]  # of all who have a result
    saw_best: tuple[predictions.Foresight, ...]


class Sharing(Struct, frozen=True):
    """Where the Narrator's shared phone is."""

    borrowers: tuple[SeatId, ...]
    round: Round | None
    holder: SeatId | None
    # On that phone only, during a turn: whose screen this is.
    user: SeatId | None


class View(protocol.View, frozen=True, kw_only=True):
    number: int  # of the night or the day
    role_set: RoleSet
    players: tuple[ShownPlayer, ...]
    narrated: bool
    moderator: SeatId | None
    needs_moderator: bool
    in_charge: SeatId
    yet_to_look: tuple[SeatId, ...]
    night_part: NightPart | None = field(name="stage")
    slots: tuple[narrator.Slot, ...]  # of everyone's pick in this part of the night
    takes_last_two: bool
    hunter: SeatId | None
    ballot: Ballot | None
    day_part: DayPart | None
    accused: tuple[SeatId, ...]
    sheriff: SeatId | None
    timer: ShownTimer | None
    seconds: int | None  # the step's length, where the menu can change it
    paused: bool
    awaits_real_cards: bool
    news: tuple[Event, ...]
    just_undone: bool
    ending: Ending | None
    # For whoever runs the game: these steps ask first.
    may_end: bool = False
    undo_may_end: bool = False

    sharing: Sharing | None = None
    following: SeatId | None = None  # who next sees their card on this phone, at the deal

    card: OwnCard | None = None
    handed_card: OwnCard | None = None
    call: Call | None = None
    task: Task | None = None
    note: Note | None = None
    secrets: Secrets | None = None
    tools: moderator_view.Tools | None = None
    predicted: tuple[SeatId, ...] = ()

    @property
    def living(self) -> list[SeatId]:
        return [player.seat for player in self.players if player.status == "alive"]


def view(state: State, viewer: SeatId | None) -> View:
    if viewer is None:
        return _public_view(state)
    shared = _with_offers(_public_view(state), state, viewer)
    if viewer == state.moderator:
        return _for_moderator(shared, state, viewer)
    if viewer in state.cards and viewer not in state.gone and not shared.awaits_real_cards:
        return _for_player(shared, state, viewer)
    return shared


@remember_last
def _public_view(state: State) -> View:
    return View(
        phase=state.phase,
        step=offers.step(state, None),
        number=state.number,
        role_set=state.role_set,
        players=tuple([_player(state, seat) for seat in state.players]),
        narrated=state.narrated,
        moderator=state.moderator,
        needs_moderator=state.vacant and state.phase != "finished",
        in_charge=state.in_charge,
        yet_to_look=without(state.living, *state.seen) if state.phase == "deal" else (),
        night_part=state.night_part,
        slots=narrator.slots(state) if state.night_part else (),
        takes_last_two=narrator.takes_last_two(state),
        hunter=state.hunters[0] if state.phase == "shot" else None,
        ballot=_ballot(state, sees_all=False) if voting.is_open(state) else None,
        day_part=state.day_part if state.phase == "day" else None,
        accused=state.accused,
        sheriff=state.sheriff,
        timer=state.timer.shown,
        seconds=phases.adjustable_seconds(state),
        paused=state.timer.paused_at is not None,
        awaits_real_cards=state.real_cards is not None,
        news=story.news(state),
        just_undone=state.just_undone,
        ending=_ending(state, state.winner) if state.winner else None,
    )


def _with_offers(public: View, state: State, viewer: SeatId) -> View:
    runs_table = offers.runs_table(state, viewer)
    seen = public.ballot
    if seen and viewer == state.moderator:
        seen = _ballot(state, sees_all=True)
    return replace(
        public,
        step=offers.step(state, viewer),
        moves=tuple(offers.moves(state, viewer)),
        controls=tuple(offers.controls(state, viewer)),
        ballot=seen and replace(seen, my_vote=state.votes.get(viewer)),
        following=passing_order.next_to_look(state) if runs_table else None,
        may_end=runs_table and end_warning.may_end(state),
        undo_may_end=runs_table and end_warning.undo_may_end(state),
    )


def _for_moderator(shared: View, state: State, moderator: SeatId) -> View:
    if state.holder:
        card = own_secrets.card(state, state.looking) if state.looking else None
        if card and state.phase == "deal":
            card = OwnCard(card.seat, card.role)
        return replace(shared, handed_card=card)
    return replace(
        shared,
        card=OwnCard(moderator, own_secrets.MODERATOR),
        call=own_secrets.call(state) if state.phase == "night" else None,
        # During the deal this phone is passed around.
        secrets=None if state.phase == "deal" else _secrets(state),
        tools=None if state.phase == "finished" else moderator_view.tools(state),
    )


def _for_player(shared: View, state: State, seat: SeatId) -> View:
    narrated = state.narrated and seat in state.living
    has_note = narrated or (seat in state.living and state.role_set.changes_players)
    return replace(
        shared,
        card=own_secrets.card(state, seat),
        task=own_secrets.task(state, seat) if narrated and state.phase == "night" else None,
        note=own_secrets.note(state, seat) if has_note and state.phase in ("shot", "day") else None,
        secrets=_secrets(state) if seat in state.watching else None,
        predicted=state.predictions.get(seat, ()),
    )


def _player(state: State, seat: SeatId) -> ShownPlayer:
    status: Literal["alive", "dead", "gone"]
    status = "gone" if seat in state.gone else "dead" if seat in state.dead else "alive"
    if state.winner or (status != "alive" and state.turned_up(seat)):
        role = state.role_set.printed(state.role(seat))
        return ShownPlayer(seat, status, role, state.side(seat), _has_changed_sides(state, seat))
    shown = state.shown.get(seat)
    if status != "alive" and state.role_set.reveal == "side":
        side = state.side(seat)
        return ShownPlayer(seat, status, shown, side, shown is not None and shown.side != side)
    return ShownPlayer(seat, status, shown, shown.side if shown else None)


def _has_changed_sides(state: State, seat: SeatId) -> bool:
    return state.side(seat) != state.role_set.printed(state.role(seat)).side


def _ballot(state: State, *, sees_all: bool) -> Ballot:
    is_open = state.role_set.open_votes or state.day_part == "nomination"
    shown = state.in_seat_order(state.votes if is_open or sees_all else state.entered)
    voters = voting.voters(state)
    return Ballot(
        talk_began=state.timer.began,
        needed=voting.needed(state, shown),
        voters=voters,
        yet_to_vote=tuple(seat for seat in voters if seat not in state.votes),
        tallies=ballot.tallies(state.votes, shown, (*state.living, NOBODY)),
        totals=tuple(voting.totals(state, shown).items()),
        my_vote=None,
        entered=state.entered,
        runoff=without(state.runoff, *state.gone),
        last_call=state.timer.last_call_ends is not None,
        part=state.day_part,
        goes_by_most_votes=voting.goes_by_most_votes(state),
        acquittals=state.acquittals,
    )


def _secrets(state: State) -> Secrets:
    return Secrets(
        roles={seat: state.role(seat) for seat in state.players},
        lovers=state.lovers or targets.picked(state, "link"),
        night=story.latest_night(state),
        turned=tuple(seat for seat in state.pack if _has_changed_sides(state, seat)),
        charmed=state.in_seat_order(state.marked("charm")),
        cult=changes.cult(state),
    )


def _ending(state: State, winner: Winner) -> Ending:
    star_crossed = victory.mixed_lovers(state) if winner in ("town", "werewolves") else ()
    goals = tuple((s, victory.goal(state, s)) for s in without(state.players, *state.left_alive))
    winners = victory.winners(state)
    chapters, saw_best = story.chapters(state), predictions.saw_best(state)
    return Ending(winner, winners, state.lovers, star_crossed, chapters, goals, saw_best)
