"""What each role does with its picks. All pick at once, and the night resolves in order."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from partynight.engine.protocol import SeatId
from partynight.games.quick_werewolf.rules.roles import MIDDLE, ROLES, Role
from partynight.games.quick_werewolf.rules.state import SLEEP, Card, Deed, Place, State

_ALLY_OF = {"werewolf": "werewolf", "minion": "werewolf", "mason": "mason"}


def on_waking(state: State, seat: SeatId) -> Deed:
    """What a player knows before picking. Allies see each other before any card has moved."""
    role = state.dealt[seat]
    allies = (
        Card(place, other)
        for place, other in state.dealt.items()
        if other == _ALLY_OF.get(role) and place not in (seat, *MIDDLE)
    )
    return Deed(seat, role, tuple(allies))


def resolve(state: State, rng: Random) -> tuple[Deed, ...]:
    deeds: list[Deed] = []
    for seat in sorted(state.players, key=lambda seat: ROLES.index(state.dealt[seat])):
        picks = [pick for pick in state.picks.get(seat, ()) if pick != SLEEP]
        deeds.append(_act(on_waking(state, seat), picks, cards_after(state, deeds), rng))
    return tuple(deeds)


def cards_after(state: State, deeds: Iterable[Deed]) -> dict[Place, Role]:
    cards = dict(state.dealt)
    for one, other in (deed.swapped for deed in deeds if deed.swapped):
        cards[one], cards[other] = cards[other], cards[one]
    return cards


def _act(deed: Deed, picks: list[Place], cards: dict[Place, Role], rng: Random) -> Deed:
    """A role takes the first picks that suit it. The rest were decoys."""
    middle = [pick for pick in picks if pick in MIDDLE]
    players = [pick for pick in picks if pick not in MIDDLE]

    def look_at(*places: Place) -> Deed:
        return replace(deed, saw=tuple(Card(place, cards[place]) for place in places))

    match deed.role:
        case "werewolf" if middle and not deed.allies:
            return look_at(middle[0])
        case "mystic" if picks and picks[0] in MIDDLE:
            beside = MIDDLE[(MIDDLE.index(middle[0]) + 1) % len(MIDDLE)]
            return look_at(*(*middle, beside)[:2])
        case "mystic" if players:
            return look_at(players[0])
        case "robber" if players:
            loot = Card(deed.seat, cards[players[0]])
            return replace(deed, swapped=(deed.seat, players[0]), saw=(loot,))
        case "switcher" if len(players) == 2:
            return replace(deed, swapped=tuple(players))
        case "sleepwalker":
            return replace(deed, swapped=(deed.seat, middle[0] if middle else rng.choice(MIDDLE)))
        case "night_owl":
            return look_at(deed.seat)
    return deed
