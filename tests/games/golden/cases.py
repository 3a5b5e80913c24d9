"""The golden games: who sits down, with which options, and the seed of the deal."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from partynight.games.charades import rules as charades
from partynight.games.deal_only import rules as deal_only
from partynight.games.draw_guess import rules as draw_guess
from partynight.games.impostor import rules as impostor
from partynight.games.quick_werewolf import rules as quick_werewolf
from partynight.games.score_pad import rules as score_pad
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules.role_sets import RoleCount, RoleSet
from partynight.games.werewolf.rules.roles import BUILT_IN, Role
from partynight.games.werewolf.rules.upgrade import POWERS
from partynight.games.whoami import rules as whoami

CUSTOM_ROLES = (
    Role(
        "sly_wolf",
        side="werewolves",
        hunts=True,
        abilities=POWERS["shoot"].abilities,
        name="Sly Wolf",
    ),
    Role("sorcerer", side="werewolves", abilities=POWERS["look"].abilities, name="Sorcerer"),
    Role("guard", looks_like_werewolf=True, abilities=POWERS["protect"].abilities, name="Guard"),
    Role("baker", name="Baker", text="Smells of bread."),
)
ROLES = BUILT_IN | {role.key: role for role in CUSTOM_ROLES}
WORDS = ("cat", "boat", "frog", "plum", "kite", "drum", "moon", "sock", "bee", "tent", "egg", "map")


@dataclass
class Case:
    game: str
    seed: int
    people: int
    # Takes the table, the time and the generator, and returns the first state.
    start: Callable
    # How many, at the end of the table, have no phone.
    phoneless: int = 0
    # The chance at each step that someone comes or goes.
    unrest: float = 0


def role_set(roles, **options):
    keys = roles.split()
    cards = (RoleCount(ROLES[key], keys.count(key)) for key in dict.fromkeys(keys))
    return RoleSet(tuple(cards), **options)


def village(moderator, seed, people, roles=None, phoneless=0, unrest=0, **set_options):
    options = werewolf.Options(moderator, roles and role_set(roles, **set_options))

    def start(table, now, rng):
        # With no seed, two who have one ability are called in seat order, as in the records.
        return replace(werewolf.start(table, options, (), now, rng), seed=0)

    return Case("werewolf", seed, people, start, phoneless, unrest)


def owls(seed, people, phoneless=0, unrest=0, **options):
    cards = [whoami.MatchCard(word, word, artist="Cy", artist_seat="cy") for word in WORDS[:3]]
    cards += [whoami.MatchCard(word, word, times_seen=len(word) % 2) for word in WORDS[3:]]

    def start(table, now, rng):
        return whoami.start(table, whoami.Options(**options), cards, now, rng)

    return Case("whoami", seed, people, start, phoneless, unrest)


def mime(seed, people, **table):
    cards = [whoami.MatchCard(word, word) for word in WORDS]

    def start(table, now, rng):
        return charades.start(table, charades.Options(), cards, now, rng)

    return Case("charades", seed, people, start, **table)


def artists(seed, people, **table):
    def start(table, now, rng):
        cards = [whoami.MatchCard(word, word) for word in WORDS]
        return draw_guess.start(table, draw_guess.Options(), cards, now, rng)

    return Case("draw_guess", seed, people, start, **table)


def bluff(seed, people, **table):
    def start(table, now, rng):
        cards = [whoami.MatchCard(word, word) for word in WORDS]
        return impostor.start(table, impostor.Options(rounds=1), cards, now, rng)

    return Case("impostor", seed, people, start, **table)


def one_night(seed, people, **table):
    def start(table, now, rng):
        return quick_werewolf.start(table, quick_werewolf.Options(), (), now, rng)

    return Case("quick_werewolf", seed, people, start, **table)


def deal(seed, people, roles, filler="villager", **table):
    options = deal_only.Options(role_set(roles), "Mafia", ROLES[filler])

    def start(table, now, rng):
        return deal_only.start(table, options, (), now, rng)

    return Case("deal_only", seed, people, start, **table)


def pad(seed, people, wins, **table):
    def start(table, now, rng):
        return score_pad.start(table, score_pad.Options("Rummy", wins), (), now, rng)

    return Case("score_pad", seed, people, start, **table)


POTIONS = "werewolf werewolf mystic doctor witch hunter cupid"
DECEIT = "werewolf minion lycan tanner mason mason mystic"
LOVE = "werewolf cupid hunter"
CUSTOM = "werewolf sly_wolf sorcerer guard baker mystic"
HIDDEN = {"reveal": "nothing", "open_votes": False}
GENTLE = {"reveal": "side", "first_night_victim": False}

CASES = {
    "moderator-classic": village("dealt", 23, 8, phoneless=2),
    "moderator-potions": village("ana", 0, 10, POTIONS),
    "moderator-potions-hidden": village("ana", 2, 9, POTIONS, **HIDDEN),
    "moderator-deceit": village("ana", 1, 8, DECEIT, **GENTLE),
    "moderator-love": village("ben", 6, 6, LOVE),
    "moderator-lovers-win": village("ana", 49, 6, "werewolf cupid"),
    "moderator-tanner-wins": village("ana", 76, 7, "werewolf tanner minion mystic"),
    "moderator-custom": village("ana", 10, 9, CUSTOM),
    "moderator-comings-and-goings": village("ana", 5, 9, POTIONS, unrest=0.08),
    # In these, the Moderator hands over to the Narrator on the way.
    "handover-classic": village("dealt", 2, 8, phoneless=2),
    "handover-potions": village("ana", 0, 10, POTIONS),
    "handover-potions-hidden": village("ana", 6, 9, POTIONS, **HIDDEN),
    "handover-deceit": village("ana", 10, 8, DECEIT, **GENTLE),
    "handover-love": village("ben", 34, 6, LOVE),
    "handover-custom": village("ana", 11, 9, CUSTOM),
    "narrator-suggested": village("narrator", 5, 5),
    "narrator-potions": village("narrator", 0, 9, POTIONS),
    "narrator-potions-hidden": village("narrator", 1, 8, POTIONS, **HIDDEN),
    "narrator-deceit": village("narrator", 1, 7, DECEIT, **GENTLE),
    "narrator-love": village("narrator", 29, 5, LOVE),
    "narrator-custom": village("narrator", 1, 8, CUSTOM),
    "narrator-comings-and-goings": village("narrator", 5, 8, POTIONS, unrest=0.05),
    "whoami-printed": owls(1, 3),
    "whoami-timed": owls(10, 3, phoneless=1, dice=2, extra_dice={"cy": 2}, seconds=30, turns=2),
    "whoami-headband": owls(11, 3, phoneless=2, dice=3),
    "whoami-party-pile": owls(5, 3, party_pile=True, back_to_tv=True, dice=3),
    "whoami-comings-and-goings": owls(4, 4, unrest=0.2, dice=3),
    "charades-teams": mime(1, 4, phoneless=1),
    "draw-and-guess-shared-phone": artists(1, 3, phoneless=1),
    "impostor-shared-phone": bluff(2, 4, phoneless=1),
    "quick-werewolf-shared-phone": one_night(9, 7, phoneless=1),
    "deal-only-spare-cards": deal(6, 3, "werewolf mystic baker tanner"),
    "deal-only-passed-phone": deal(4, 5, "werewolf mystic", "baker", phoneless=2, unrest=0.1),
    "score-pad-highest": pad(3, 3, "highest"),
    "score-pad-lowest": pad(4, 4, "lowest", phoneless=1, unrest=0.15),
}
