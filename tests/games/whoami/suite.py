"""What Who Am I? adds to the suite for all games."""

from msgspec.structs import replace

from partynight.engine.parts.pile import PILE_MOVES
from partynight.engine.protocol import MatchCard
from tests.games.suite.additions import Additions
from tests.games.whoami.tours import rounds


def with_another_card(state):
    other = MatchCard("other", "Other", "bundled:wolf", "Zed", "zed", times_seen=9)
    stock = tuple(replace(card, text="Hidden") for card in reversed(state.stock))
    return replace(state.with_round(card=other), drawn=(*state.drawn[:-1], other), stock=stock)


def with_others_writing_the_same_word(state, viewer):
    pile = tuple(
        each if each.seat == viewer and not each.sealed else replace(each, card=MatchCard("word"))
        for each in state.pile.contributions
    )
    return replace(state, pile=replace(state.pile, contributions=pile))


def twin(state, viewer, rng):
    if state.phase == "pile":
        return with_others_writing_the_same_word(state, viewer)
    if not state.in_round:
        return state
    is_blind = (
        viewer == state.round.owl != state.headband if viewer else not state.options.back_to_tv
    )
    is_hidden = state.phase == "pass" or state.hidden_until
    return with_another_card(state) if is_blind or is_hidden else state


ADDITIONS = Additions(
    matches=18,
    twin=twin,
    not_secret={"headband_phone", "set_seconds"},
    without_forms={"headband_on", "headband_off", "headband_phone", *PILE_MOVES},
    tours=(rounds,),
)
