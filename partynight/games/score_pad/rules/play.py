"""Rounds, comings and goings, and the finish. There is no clock."""

from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.engine.parts.teams import Teams
from partynight.engine.protocol import Move, Placing, SeatId, Table, TableSeat
from partynight.games.score_pad.rules.state import MOST_ROUNDS, Round, State, players_among
from partynight.games.score_pad.rules.visibility import view
from partynight.games.score_pad.rules.writing import write


def apply(state: State, actor: SeatId, move: Move, now: datetime, rng: Random) -> State:
    view(state, actor).require_open(move)
    match move.name:
        case "write":
            after = write(state, actor, move.typed)
            return _next_round(after) if state.awaited and not after.awaited else after
        case "begin_round":
            return _next_round(state)
        case "highest_wins":
            return replace(state, wins="highest")
        case "lowest_wins":
            return replace(state, wins="lowest")
        case "add_player":
            return _with_chosen(state, (*state.chosen, move.targets[0]))
        case "remove_player":
            chosen = state.chosen or state.players
            return _with_chosen(state, tuple(s for s in chosen if s != move.targets[0]))
        case "switch_team" if state.teams:
            return _with_teams(state, state.teams.after(move, rng))
        case "finish":
            return _finish(state, leave_out=move.typed.get("unscored") == "out")
        case "undo":
            return replace(state, finished=False, left_out=(), undos=state.undos + 1)
    raise AssertionError(f"{move.name} is offered, but has no rule")


def reseat(state: State, table: Table, now: datetime, rng: Random) -> State:
    """Follow the table. A leaver's scores are kept out of sight, in case they come back."""
    if state.finished:
        return state
    returned = table.returned
    chosen = tuple(returned.get(seat, seat) for seat in state.chosen)
    players = players_among(table, chosen)
    playing = replace(table, seats=tuple(seat for seat in table.seats if seat.id in players))
    return replace(
        state,
        chosen=chosen,
        present=table.players if chosen else (),
        teams=state.teams and state.teams.following(playing),
        starters=tuple(returned.get(seat, seat) for seat in state.starters),
        players=players,
        host=table.host,
        rounds=tuple(_handed_on(each, returned) for each in state.rounds),
        correction=state.correction if players == state.players else None,
    )


def outcome(state: State) -> tuple[Placing, ...] | None:
    if not state.finished:
        return None
    places = state.places
    return tuple(
        Placing(seat, places[scorer] == 1, float(total), side=scorer if state.teams else None)
        for scorer, total in state.totals.items()
        for seat in state.members(scorer) or (scorer,)
    )


def _with_chosen(state: State, chosen: tuple[SeatId, ...]) -> State:
    """As for a leaver, the scores of someone who is taken out are kept out of sight."""
    present = state.present or state.players
    players = tuple(seat for seat in present if seat in chosen)
    table = Table(tuple(map(TableSeat, players)), state.host)
    return replace(
        state,
        chosen=chosen,
        present=present,
        players=players,
        correction=None,
        teams=state.teams and state.teams.following(table),
    )


def _with_teams(state: State, teams: Teams) -> State:
    """A correction may name a team that now has nobody, and so no line."""
    return replace(state, teams=teams, correction=None)


def _finish(state: State, *, leave_out: bool) -> State:
    """`leave_out` is for everyone with no score. Without it, those whom the pad has at 0 stay."""
    left_out = tuple(seat for seat in state.unscored if leave_out or seat not in state.at_zero)
    return replace(state, finished=True, left_out=left_out)


def _next_round(state: State) -> State:
    if state.categories or len(state.rounds) == MOST_ROUNDS:
        return state
    # A correction made by the save that filled the round has yet to be seen.
    entry = state.entry(state.correction) if state.correction else None
    is_fresh = entry and entry.save_number == state.save_number
    correction = state.correction if is_fresh else None
    return replace(state, rounds=(*state.rounds, {}), correction=correction)


def _handed_on(entries: Round, returned: dict[SeatId, SeatId]) -> Round:
    return {returned.get(seat, seat): entry for seat, entry in entries.items()}
