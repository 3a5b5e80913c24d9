"""Whether the next step could end the game, as far as anyone at the table can tell.

The end shows every card and can't be undone, so whoever runs the game is asked first. A question
that came only when the step really would end it would tell a glance at the screen who is a
Werewolf. So this reads nothing but what is public.
"""

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import phases, targets
from partynight.games.werewolf.rules.abilities import Role, What
from partynight.games.werewolf.rules.state import State, without

# With these in the set, nobody can count the sides.
UPSETS: tuple[What, ...] = ("take", "convert", "turn", "inherit", "recruit")
# Each of these can add a death at night.
DEADLY = ("swap", "guard", "visit", "maul", "enrage", "kill", "execute", "poison", "infect")


def may_end(state: State) -> bool:
    """Whether tonight's deaths, today's vote or the Hunter's shot might decide the game."""
    if state.phase in ("deal", "finished"):
        return False
    if state.narrated and phases.is_stalemate(state):
        return True
    if state.day_part in ("election", "nomination", "succession"):
        return False
    wins = {each.when for role in state.hidden_cards if (each := role.ability("win"))}
    if state.turn % 2 == 0 and wins & {"voted_out", "voted_out_first"}:
        return True
    if wins & {"last_standing", "all_charmed"} or any(map(state.role_set.has, UPSETS)):
        return True
    if not state.narrated and any(event.kind == "recast" for event in state.story):
        return True  # the set no longer says who is in play
    fewest, most = _werewolves_alive(state)
    eaten, others = _most_deaths(state)
    return fewest <= others or 2 * most >= len(state.living) - eaten - others


def undo_may_end(state: State) -> bool:
    """Whether an undo goes back to before someone left, and so checks victory without them."""
    since = state.story[state.checkpoints[-1].story_length :] if state.checkpoints else ()
    return any(event.kind == "left" for event in since)


def _most_deaths(state: State) -> tuple[int, int]:
    """How many the pack could kill in this step, and how many could die in other ways."""
    heartbreak = state.role_set.count_ability("link")
    if state.phase != "night":
        return 0, 1 + heartbreak
    cards = state.hidden_cards.items()
    others = sum(n for role, n in cards for each in role.abilities if each.what in DEADLY)
    return int(targets.pack_may_kill(state)), others + heartbreak


def _werewolves_alive(state: State) -> tuple[int, int]:
    """The fewest and the most Werewolves that can be alive."""
    out = [_might_be(state, seat) for seat in without(state.players, *state.living)]
    perhaps = sum(any(role.hunts for role in roles) for roles in out)
    surely = sum(all(role.hunts for role in roles) for roles in out)
    return max(state.role_set.werewolves - perhaps, 1), state.role_set.werewolves - surely


def _might_be(state: State, seat: SeatId) -> list[Role]:
    """The roles that fit what was turned up for someone who is out."""
    if state.turned_up(seat):
        return [state.role(seat)]
    roles = [cards.role for cards in state.role_set.cards]
    if state.role_set.reveal == "side":
        return [role for role in roles if role.side == state.role(seat).side]
    return roles
