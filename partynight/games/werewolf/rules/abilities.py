"""The parts that every role is made of: when an ability acts, on whom, and what it does."""

from functools import cached_property
from typing import Literal, NamedTuple, cast

from msgspec import Struct

Side = Literal["town", "werewolves", "alone", "cult"]
When = Literal[
    "first_night",
    "each_night",
    "even_nights",
    "pack_is_whole",  # each night, until any of the pack has died
    "dawn",
    "day",  # when its holder likes, by turning up their card
    "day_ends",
    "attacked",  # by the pack
    "killed_by_pack",
    "dying",
    "voted_out",
    "voted_out_first",  # on the first day
    "tie",
    "chosen_dies",  # the player whom its holder picked with "choose"
    "mystic_dies",
    "pack_dies",  # the last of it
    "last_standing",  # alone, or with one other
    "all_charmed",
    "alive_at_end",
]
Whom = Literal[
    "self", "other", "anyone", "outsider", "packmate", "victim", "spare_card", "neighbours", "pack"
]
# fmt: off
What = Literal[
    "take", "link", "choose", "swap", "block", "protect", "guard", "visit", "attack",
    "attack_again", "maul", "convert", "know_pack", "know_kin", "kill", "execute", "look",
    "compare", "sniff", "unmask", "seek", "suspect", "heal", "poison", "charm", "recruit",
    "accuse", "silence", "prompt", "growl", "shoot", "double_vote", "survive", "lose_vote",
    "take_blame", "starve", "enrage", "infect", "turn", "inherit", "retire", "win",
]
# fmt: on
# The Narrator's night: first-night choices, everyone's picks, and answers to the pack's attack.
NightPart = Literal["choices", "picks", "answers"]
RoleFlaw = Literal[
    "pack_wins_together",
    "only_martyr_wins_alone",
    "repeated_ability",
    "incomplete_ability",
    "needs_choice",
    "idle_choice",
    "needs_charm",
    "needs_pardon",
    "needs_words",
    "needs_limit",
    "needs_pack",
    "needs_cult",
    "already_in_pack",
    "pardon_spoils_win",
    "turns_before_surviving",
]

NIGHTS: tuple[When, ...] = ("each_night", "first_night", "even_nights")
ANY_NIGHT: tuple[When, ...] = (*NIGHTS, "pack_is_whole")
FIRST: tuple[When, ...] = ("first_night",)
OTHER: tuple[Whom, ...] = ("other",)
PLAYERS: tuple[Whom, ...] = ("other", "anyone")
WINS: tuple[When, ...] = (
    "voted_out",
    "voted_out_first",
    "last_standing",
    "all_charmed",
    "alive_at_end",
)


class Effect(NamedTuple):
    """What the rules know of one thing that abilities do."""

    # What an ability may combine it with, the usual first. With no `whens`, no card has it.
    whens: tuple[When, ...]
    whoms: tuple[Whom, ...] = ("self",)
    # The part of the Narrator's night that asks for it, and how many names it takes.
    part: NightPart | None = None
    picks: int = 1
    # Whom a sensible player aims it at. A "stranger" is asked about, and brings an answer.
    aim: Literal["anyone", "friend", "foe", "stranger"] = "anyone"


# The order of the night, for the Moderator's calls, the Narrator's questions and the story.
# A swap or a block affects what comes after it.
NIGHT_ORDER: dict[What, Effect] = {
    "take": Effect(FIRST, ("spare_card",), "choices"),
    "link": Effect(FIRST, ("anyone", "other"), "choices", picks=2),
    "choose": Effect(FIRST, OTHER, "choices"),
    "swap": Effect(NIGHTS, ("anyone", "other"), "picks", picks=2),
    "block": Effect(NIGHTS, OTHER, "picks", aim="foe"),
    "protect": Effect(NIGHTS, ("anyone", "other"), "picks", aim="friend"),
    "guard": Effect(NIGHTS, OTHER, "picks", aim="friend"),
    "visit": Effect(NIGHTS, OTHER, "picks", aim="friend"),
    "attack": Effect((), ("outsider",), "picks", aim="foe"),
    "attack_again": Effect((), ("outsider",), "picks", aim="foe"),
    "maul": Effect(("pack_is_whole", *NIGHTS), ("outsider",), "picks", aim="foe"),
    "convert": Effect(NIGHTS, ("victim",), "answers"),
    "know_pack": Effect(FIRST, ("pack",)),
    "know_kin": Effect(FIRST),
    "kill": Effect(NIGHTS, ("other", "packmate"), "picks", aim="foe"),
    "execute": Effect(NIGHTS, OTHER, "picks", aim="foe"),
    "look": Effect(NIGHTS, OTHER, "picks", aim="stranger"),
    "compare": Effect(NIGHTS, PLAYERS, "picks", picks=2, aim="stranger"),
    "sniff": Effect(NIGHTS, ("anyone", "other"), "picks", aim="stranger"),
    "unmask": Effect(NIGHTS, OTHER, "picks", aim="stranger"),
    "seek": Effect(NIGHTS, OTHER, "picks", aim="stranger"),
    "suspect": Effect((), OTHER, "picks", aim="foe"),
    "heal": Effect(NIGHTS, ("victim",), "answers"),
    "poison": Effect(NIGHTS, OTHER, "answers", aim="foe"),
    "charm": Effect(NIGHTS, OTHER, "picks", picks=2),
    "recruit": Effect(NIGHTS, OTHER, "picks"),
    "accuse": Effect(NIGHTS, OTHER, "picks", aim="foe"),
    "silence": Effect(NIGHTS, OTHER, "picks", aim="foe"),
    "prompt": Effect(NIGHTS),
}
EFFECTS: dict[What, Effect] = NIGHT_ORDER | {
    "growl": Effect(("dawn",), ("neighbours",)),
    "shoot": Effect(("dying", "day"), OTHER),
    "double_vote": Effect(("day",)),
    "survive": Effect(("attacked", "voted_out")),
    "lose_vote": Effect(("voted_out",)),
    "take_blame": Effect(("tie",)),
    "starve": Effect(("killed_by_pack", "dying"), ("pack",)),
    "enrage": Effect(("dying", "killed_by_pack"), ("pack",)),
    "infect": Effect(("killed_by_pack", "dying"), ("pack",)),
    "turn": Effect(("attacked", "chosen_dies", "mystic_dies", "pack_dies")),
    "inherit": Effect(("chosen_dies", "mystic_dies")),
    "retire": Effect(("day_ends",)),
    "win": Effect(WINS),
}
PACK_ACTS: tuple[What, ...] = ("attack", "attack_again")
QUESTIONS = tuple(what for what, effect in NIGHT_ORDER.items() if effect.aim == "stranger")


def effect_of(act: str) -> Effect:
    """For a step that is no ability, such as an announcement, one that does nothing."""
    return EFFECTS.get(cast(What, act), Effect(()))


class Ability(Struct, frozen=True, omit_defaults=True):
    what: What
    when: When
    whom: Whom = "self"
    uses: int | None = None  # in a game
    not_twice: bool = False  # not the same player two nights running
    by_chance: bool = False  # its yes or no is a coin's
    text: str = ""  # what the Moderator reads for a "prompt"

    def is_due(self, night: int) -> bool:
        if self.when == "first_night":
            return night == 1
        return night % 2 == 0 if self.when == "even_nights" else self.when in ANY_NIGHT


class Role(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    key: str
    side: Side = "town"
    hunts: bool = False
    looks_like_werewolf: bool = False
    # At most one for each `What`, which therefore names it.
    abilities: tuple[Ability, ...] = ()
    # The built-in role whose card its holder is shown.
    seems: str | None = None
    # Only custom roles carry these. The others have theirs in `roles.PRINTED`.
    name: str | None = None
    text: str | None = None
    picture: str | None = None

    @cached_property
    def _by_what(self) -> dict[str, Ability]:
        return {ability.what: ability for ability in self.abilities}

    def ability(self, what: str, when: When | None = None) -> Ability | None:
        found = self._by_what.get(what)
        return found if found and when in (None, found.when) else None

    @property
    def is_mystic(self) -> bool:
        look = self.ability("look")
        return look is not None and not look.by_chance

    @property
    def recorded_as(self) -> str:
        """The role in a result: a custom one's name, since the result outlasts its key."""
        return self.name or self.key

    @cached_property
    def flaw(self) -> RoleFlaw | None:
        if self.hunts and self.side != "werewolves" and not self.ability("win", "last_standing"):
            return "pack_wins_together"
        if (self.side == "alone") != bool(self.ability("win")):
            return "only_martyr_wins_alone"
        if len(self._by_what) < len(self.abilities):
            return "repeated_ability"
        return next(filter(None, map(self.flaw_in, self.abilities)), None)

    def flaw_in(self, ability: Ability) -> RoleFlaw | None:
        """Why this ability makes no sense on this role."""
        what, when, has = ability.what, ability.when, self.ability
        effect, pardon = EFFECTS[what], has("survive", "voted_out")
        waits_for_chosen = any(each.when == "chosen_dies" for each in self.abilities)
        is_for_outsiders = what in ("turn", "take") or when in ("attacked", "killed_by_pack")
        is_for_pack = what == "convert" or ability.whom in ("outsider", "packmate")
        is_endless = not ability.uses and (ability is pardon or (what, when) == ("shoot", "day"))
        found: dict[RoleFlaw, object] = {
            "incomplete_ability": when not in effect.whens or ability.whom not in effect.whoms,
            "needs_choice": when == "chosen_dies" and not has("choose"),
            "idle_choice": what == "choose" and not waits_for_chosen,
            "needs_charm": when == "all_charmed" and not has("charm"),
            "needs_pardon": what == "lose_vote" and not pardon,
            "needs_words": what == "prompt" and not ability.text,
            "needs_limit": is_endless,
            "needs_pack": is_for_pack and not self.hunts,
            "needs_cult": what == "recruit" and self.side != "cult",
            "already_in_pack": is_for_outsiders and self.hunts,
            "pardon_spoils_win": what == "win" and when.startswith("voted_out") and pardon,
            "turns_before_surviving": (what, when) == ("survive", "attacked") and has("turn", when),
        }
        return next((flaw for flaw, applies in found.items() if applies), None)
