"""What each phone may know, and the moves that are open to it."""

from collections.abc import Iterator

from msgspec import Struct

from partynight.engine import protocol
from partynight.engine.parts.ballot import Tally, tallies
from partynight.engine.parts.timer import SET_LENGTH, ShownTimer
from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.quick_werewolf.rules.night import cards_after, on_waking
from partynight.games.quick_werewolf.rules.roles import MIDDLE, ROLES, Role
from partynight.games.quick_werewolf.rules.state import SLEEP, Card, Deed, Place, State
from partynight.games.quick_werewolf.rules.verdict import Verdict, verdict


class Replayed(Struct, frozen=True):
    deed: Deed
    # The two swapped cards, where they came to lie.
    moved: tuple[Card, ...]


class Ending(Struct, frozen=True):
    verdict: Verdict
    dealt: dict[Place, Role]
    morning: dict[Place, Role]
    replay: tuple[Replayed, ...]
    votes: tuple[Tally, ...]


class View(protocol.View, frozen=True, kw_only=True):
    roles: tuple[Role, ...]
    players: tuple[SeatId, ...]
    done: tuple[SeatId, ...]
    picks_each: int
    timer: ShownTimer | None
    # The length of the talk.
    seconds: int
    # Who has the shared phone, and who gets it next.
    holder: SeatId | None
    following: SeatId | None
    # The rest is about whoever is looking at this phone.
    is_lent: bool
    secret: Deed | None
    picks: tuple[Place, ...]
    my_vote: SeatId | None
    ending: Ending | None


def view(state: State, viewer: SeatId | None) -> View:
    is_host, is_over = viewer == state.table.host, state.phase == "finished"
    is_lent = viewer in state.still_lent or (is_host and state.holder is not None)
    player = None if is_over else state.player_on(viewer)
    return View(
        phase=state.phase,
        step=f"{state.step}.{state.taps.get(viewer or '', 0)}.{state.cue if is_host else 0}",
        moves=() if is_over else tuple(_moves(state, viewer, player)),
        controls=_controls(state) if is_host and not (is_lent or is_over) else (),
        roles=tuple(sorted(state.dealt.values(), key=ROLES.index)),
        players=state.players,
        done=state.done,
        picks_each=state.picks_each,
        timer=state.timer.shown,
        seconds=state.options.day_seconds,
        holder=state.looking,
        following=state.next_holder(state.waiting_for_phone) if is_host else None,
        is_lent=is_lent,
        secret=_secret(state, player) if player else None,
        picks=state.picks.get(player, ()) if player and state.phase == "night" else (),
        my_vote=state.votes.get(player) if player and not is_lent else None,
        ending=_ending(state) if is_over else None,
    )


def _secret(state: State, player: SeatId) -> Deed:
    return next((deed for deed in state.deeds if deed.seat == player), on_waking(state, player))


def _moves(state: State, phone: SeatId | None, player: SeatId | None) -> Iterator[OpenMove]:
    if phone in state.still_lent:
        yield OpenMove("take_back")
        return
    if player:
        yield from _task(state, player)
    if phone != state.table.host:
        return
    # At night and in the vote, it is a holder's task that ends their turn.
    has_task = state.phase in ("night", "vote")
    for offer in state.passing_moves(state.sharers):
        if not (has_task and offer.name == "seen"):
            yield offer
    if state.phase == "day" and not state.holder:
        yield OpenMove("open_vote")
    if state.timer.last_call_ends and not state.holder:
        yield OpenMove("count_votes")


def _task(state: State, player: SeatId) -> Iterator[OpenMove]:
    """It never depends on the player's role."""
    others = tuple(seat for seat in state.players if seat != player)
    if state.phase == "night":
        picks = state.picks.get(player, ())
        if len(picks) < state.picks_each:
            places = (place for place in (*others, *MIDDLE) if place not in picks)
            yield OpenMove("pick", ((*places, SLEEP),))
        if picks:
            yield OpenMove("pick_again")
    elif state.phase == "vote":
        yield OpenMove("vote", (others,))


def _controls(state: State) -> tuple[OpenMove, ...]:
    if state.phase == "day":
        return (*state.timer.controls, SET_LENGTH)
    is_waiting = state.done != state.players
    return (*state.timer.controls, *([OpenMove("skip")] if is_waiting else []))


def _ending(state: State) -> Ending:
    replay = []
    for number, deed in enumerate(state.deeds, start=1):
        cards = cards_after(state, state.deeds[:number])
        if deed.swapped or deed.saw:
            replay.append(Replayed(deed, tuple(Card(each, cards[each]) for each in deed.swapped)))
    voters = [seat for seat in state.players if seat in state.votes]
    return Ending(
        verdict(state),
        state.dealt,
        cards_after(state, state.deeds),
        tuple(replay),
        tallies(state.votes, voters, state.players),
    )
