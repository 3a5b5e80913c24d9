"""What Werewolf adds to the suite for all games."""

import re

from msgspec.structs import replace

from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules import NOBODY, shared_phone
from partynight.games.werewolf.rules.state import PUBLIC
from tests.games.suite.additions import Additions
from tests.games.werewolf.roles.making import build_set, invent_role
from tests.games.werewolf.tours import classic, club_day, crowd, narrated, one_phone

# Between them, every kind of pick, call and change of card.
BUSY_SETS = (
    "alpha_wolf,thief,cupid,piper,gunner,heir",
    "great_wolf,wolf_mystic,witch,jailer,false_mystic,cult_leader,raven",
)

DAYS = {
    "Potions": {"verdict": "trial", "last_words_seconds": "10", "gentle": "y"},
    "Deceit": {"verdict": "most_votes", "tie": "sheriff", "has_sheriff": "y"},
    "Custom": {"talk_minutes": "1", "has_sheriff": "y", "waits_for_shots": "y"},
    "Kin": {"tie": "nobody"},
}


def build_sets(party):
    """Between them they have every way of turning cards up and of voting."""
    owl = invent_role(party, "<i>Owl</i>", text="<i>Hoot</i>", power="look", side="werewolves")
    sly = invent_role(party, "Sly Wolf", power="shoot", side="werewolves", hunts="y")
    for name, reveal, open_votes, roles in (
        ("Potions", "nothing", [], ("witch", "cupid", "doctor", "hunter")),
        ("Deceit", "side", [], ("minion", "lycan", "tanner", owl)),
        ("Custom", "nothing", "y", ("witch", owl, sly)),
        ("Kin", "role", [], ("mason", "mason", "cupid", "hunter")),
    ):
        counts = {"werewolf": 1, **{role: roles.count(role) for role in roles}}
        build_set(party, name, reveal=reveal, open_votes=open_votes, counts=counts, **DAYS[name])


def twin(state, viewer, rng):
    """The same game, but for everything that `viewer` may not know."""
    view = werewolf.view(state, viewer)
    if state.phase == "finished" or view.secrets or (viewer and viewer == state.moderator):
        return state
    # A shared phone may know what its holder does, and between turns nothing.
    viewer = shared_phone.user_of(state, viewer)
    mates = state.pack if viewer in state.pack else ()
    sees_victims = view.task is not None and view.task.victims is not None

    def knows(act, actors, targets):
        mine = viewer is not None and viewer in actors
        is_shown = sees_victims and act in ("attack", "attack_again", "maul", "swap", "block")
        return act in PUBLIC or mine or is_shown or (act == "link" and viewer in targets)

    def feels(mark):
        is_told = mark.kind in ("accuse", "silence", "double_vote", "lose_vote")
        is_mine = viewer is not None and viewer in state.marked(mark.kind)
        role = state.role(viewer) if viewer in state.cards else None
        is_of_pack = mates and mark.kind in ("starve", "enrage")
        is_turned_up = mark.kind == "recruit" and mark.on not in state.living
        return (
            is_told or is_mine or is_of_pack or is_turned_up or (role and role.ability(mark.kind))
        )

    known = {viewer, *mates, *(player.seat for player in view.players if player.side)}
    known |= {*state.pack} if sees_victims else set()
    # Whoever died without being turned up is known to be no Hunter.
    known |= {*state.dead} if state.role_set.has("shoot") else set()
    unknown = [seat for seat in state.players if seat not in known]
    swapped = dict(zip(unknown, rng.sample(unknown, len(unknown)), strict=True))
    hidden_votes = (
        []
        if state.role_set.open_votes or state.day_part == "nomination"
        else state.votes.keys() - {*state.entered, viewer}
    )
    deeds = tuple(each for each in state.deeds if knows(each.act, (each.by,), each.targets))
    return replace(
        state,
        cards={seat: state.cards[swapped.get(seat, seat)] for seat in state.cards},
        changed={seat: role for seat, role in state.changed.items() if seat in known},
        spent={seat: uses for seat, uses in state.spent.items() if seat == viewer},
        marks=tuple(filter(feels, state.marks)),
        story=tuple(each for each in state.story if knows(each.kind, each.actors, each.targets)),
        facts=tuple(each for each in state.facts if viewer in each.to),
        deeds=deeds if state.narrated else (),
        picks={by: pick for by, pick in state.picks.items() if by == viewer or by in mates},
        votes=state.votes | dict.fromkeys(hidden_votes, NOBODY),
        predictions={by: each for by, each in state.predictions.items() if by == viewer},
        seed=0,
        cue=state.cue if state.narrated else 0,
        checkpoints=(),
    )


def check_screen(html, view):
    assert re.findall(r'data-role="(\w+)"', html) == ([view.card.role.key] if view.card else [])


ADDITIONS = Additions(
    prepare=build_sets,
    options=tuple(
        {"moderator": moderator, "werewolves": "", "roles": roles}
        for roles in ("", *BUSY_SETS, "", "")
        for moderator in ("narrator", "dealt")
    ),
    matches=24,
    twin=twin,
    not_secret={"set_seconds"},
    tours=(classic, narrated, crowd, club_day, one_phone),
    check_screen=check_screen,
)
