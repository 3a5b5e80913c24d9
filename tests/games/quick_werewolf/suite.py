"""What Quick Werewolf adds to the suite for all games."""

from msgspec.structs import replace

from partynight.games.quick_werewolf.rules.night import on_waking
from partynight.games.quick_werewolf.rules.roles import MIDDLE
from partynight.games.quick_werewolf.rules.state import SLEEP
from tests.games.suite.additions import Additions


def twin(state, viewer, rng):
    """Other cards, picks and votes, but for the viewer's own and those of the allies they saw."""
    if state.phase == "finished":
        return state
    me = _player(state, viewer)
    known = {me, *(card.place for card in on_waking(state, me).allies)} if me else set()
    # An ally's card that came out of the middle would have been seen.
    ally = {"werewolf": "werewolf", "minion": "werewolf", "mason": "mason"}.get(state.dealt.get(me))
    known |= {place for place in MIDDLE if state.dealt[place] == ally}
    unknown = {place: role for place, role in state.dealt.items() if place not in known}
    shuffled = dict(zip(unknown, rng.sample(list(unknown.values()), len(unknown)), strict=True))
    picks = {seat: (SLEEP,) * len(picks) for seat, picks in state.picks.items() if seat != me}
    return replace(
        state,
        dealt=state.dealt | shuffled,
        picks=state.picks | picks,
        deeds=tuple(deed for deed in state.deeds if deed.seat == me),
        votes=state.votes | {seat: rng.choice(state.players) for seat in state.votes if seat != me},
    )


def _player(state, viewer):
    if viewer == state.table.host and (state.sharers or state.holder):
        return state.looking
    return viewer if viewer in state.players and viewer not in state.still_lent else None


ADDITIONS = Additions(
    options=({"roles": []}, {"roles": ["werewolf,minion,tanner,hunter,sleepwalker,mystic"]}),
    twin=twin,
    not_secret={"set_seconds"},
)
