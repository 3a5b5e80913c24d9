"""The built-in roles, one entry each. They have nothing that an invented one can't have."""

from typing import Any, Literal, NamedTuple, get_args

from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.games.werewolf.rules.abilities import Ability, Role

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Printed(NamedTuple):
    """A built-in role, with all that is on its card. Screens translate its words."""

    role: Role
    name: str
    rule: str
    picture: str
    level: Level  # how hard it is to play, and to moderate


def _role(
    key: str, name: str, rule: str, *abilities: Ability, picture: str, level: Level, **traits: Any
) -> Printed:
    return Printed(Role(key, abilities=abilities, **traits), name, rule, picture, level)


WOLF: dict[str, Any] = {"side": "werewolves", "hunts": True, "looks_like_werewolf": True}

_ENTRIES = (
    _role(
        "werewolf",
        N_("Werewolf"),
        N_(
            "Each night, choose a victim with the other Werewolves: your pack. By day, pretend to"
            " be a Villager."
        ),
        picture="game-icons:werewolf",
        level="easy",
        **WOLF,
    ),
    _role(
        "mystic",
        N_("Mystic"),
        N_("Each night, look at one player and learn whether they are a Werewolf."),
        Ability("look", "each_night", "other"),
        picture="game-icons:crystal-ball",
        level="easy",
    ),
    _role(
        "villager",
        N_("Villager"),
        N_("You have no special power. Find the Werewolves, and vote them out."),
        picture="game-icons:farmer",
        level="easy",
    ),
    _role(
        "doctor",
        N_("Doctor"),
        N_(
            "Each night, protect one player from the Werewolves, but never the same player twice "
            "in a row."
        ),
        Ability("protect", "each_night", "anyone", not_twice=True),
        picture="game-icons:plague-doctor-profile",
        level="easy",
    ),
    _role(
        "hunter",
        N_("Hunter"),
        N_("If you die, you may shoot one player, who dies too."),
        Ability("shoot", "dying", "other"),
        picture="game-icons:archer",
        level="easy",
    ),
    _role(
        "witch",
        N_("Witch"),
        N_(
            "Each night you learn who the Werewolves attacked. You may heal a player once in the "
            "game, and poison a player once."
        ),
        Ability("heal", "each_night", "victim", uses=1),
        Ability("poison", "each_night", "other", uses=1),
        picture="game-icons:witch-flight",
        level="medium",
    ),
    _role(
        "cupid",
        N_("Cupid"),
        N_("On the first night, make two players Lovers. If one dies, so does the other."),
        Ability("link", "first_night", "anyone"),
        picture="game-icons:cupidon-arrow",
        level="medium",
    ),
    _role(
        "tanner",
        N_("Tanner"),
        N_("You are sick of this town. Get yourself voted out, and you alone win."),
        Ability("win", "voted_out"),
        picture="game-icons:leather-boot",
        level="medium",
        side="alone",
    ),
    _role(
        "minion",
        N_("Minion"),
        N_("You know the Werewolves and win with them. They don't know you."),
        Ability("know_pack", "first_night", "pack"),
        picture="game-icons:imp",
        level="medium",
        side="werewolves",
    ),
    _role(
        "lycan",
        N_("Lycan"),
        N_("You are with the town, but to the Mystic you look like a Werewolf."),
        picture="game-icons:flat-paw-print",
        level="medium",
        looks_like_werewolf=True,
    ),
    _role(
        "mason",
        N_("Mason"),
        N_("You are with the town, and you know who the other Masons are."),
        Ability("know_kin", "first_night"),
        picture="game-icons:trowel",
        level="easy",
    ),
    _role(
        "apprentice",
        N_("Apprentice"),
        N_("When the Mystic dies, you become the new Mystic."),
        Ability("inherit", "mystic_dies"),
        picture="game-icons:spell-book",
        level="easy",
    ),
    _role(
        "false_mystic",
        N_("False Mystic"),
        N_("You think that you are the Mystic, but your answers are random."),
        Ability("look", "each_night", "other", by_chance=True),
        picture="game-icons:cracked-disc",
        level="hard",
        seems="mystic",
    ),
    _role(
        "detective",
        N_("Detective"),
        N_("Each night, pick two others and learn whether they are on the same side."),
        Ability("compare", "each_night", "other"),
        picture="game-icons:sherlock-holmes",
        level="medium",
    ),
    _role(
        "fox",
        N_("Fox"),
        N_(
            "Each night, learn whether a player or one of their two neighbours is a Werewolf. "
            "After one no, your power stops working."
        ),
        Ability("sniff", "each_night", "anyone"),
        picture="game-icons:fox",
        level="medium",
    ),
    _role(
        "bear_keeper",
        N_("Bear Keeper"),
        N_("At dawn, everyone hears your bear growl if a Werewolf sits next to you."),
        Ability("growl", "dawn", "neighbours"),
        picture="game-icons:bear-face",
        level="medium",
    ),
    _role(
        "bodyguard",
        N_("Bodyguard"),
        N_("Each night, guard another player. If the pack attacks them, you die instead."),
        Ability("guard", "each_night", "other"),
        picture="game-icons:shield-bash",
        level="easy",
    ),
    _role(
        "jailer",
        N_("Jailer"),
        N_(
            "Each night, lock up a player, so that their card does nothing. Never pick the same "
            "one twice in a row."
        ),
        Ability("block", "each_night", "other", not_twice=True),
        picture="game-icons:keyring",
        level="hard",
    ),
    _role(
        "wanderer",
        N_("Wanderer"),
        N_(
            "You may sleep at another player's house, so attacks on you miss. You die if that "
            "player is a Werewolf or the pack's victim."
        ),
        Ability("visit", "each_night", "other"),
        picture="game-icons:bindle",
        level="hard",
    ),
    _role(
        "magician",
        N_("Magician"),
        N_(
            "Each night, pick two players. Anything done to one that night happens to the other "
            "instead."
        ),
        Ability("swap", "each_night", "anyone"),
        picture="game-icons:magic-hat",
        level="hard",
    ),
    _role(
        "vigilante",
        N_("Vigilante"),
        N_(
            "Once, at night, you may attack a player. A Werewolf dies, but if it is anyone else, "
            "you do."
        ),
        Ability("execute", "each_night", "other", uses=1),
        picture="game-icons:domino-mask",
        level="medium",
    ),
    _role(
        "gunner",
        N_("Gunner"),
        N_("Once, by day, you may reveal your card and shoot a player."),
        Ability("shoot", "day", "other", uses=1),
        picture="game-icons:blunderbuss",
        level="easy",
    ),
    _role(
        "mayor",
        N_("Mayor"),
        N_("By day, you may reveal your card. From then on, your vote counts twice."),
        Ability("double_vote", "day"),
        picture="game-icons:top-hat",
        level="easy",
    ),
    _role(
        "raven",
        N_("Raven"),
        N_("Each night, you may mark a player. They start the day with two votes against them."),
        Ability("accuse", "each_night", "other"),
        picture="game-icons:raven",
        level="medium",
    ),
    _role(
        "silencer",
        N_("Silencer"),
        N_(
            "Each night, pick a player who can't vote the next day. Never pick the same one twice"
            " in a row."
        ),
        Ability("silence", "each_night", "other", not_twice=True),
        picture="game-icons:mute",
        level="medium",
    ),
    _role(
        "prince",
        N_("Prince"),
        N_("The first time you are voted out, your card is revealed and you live."),
        Ability("survive", "voted_out", uses=1),
        picture="game-icons:crown",
        level="easy",
    ),
    _role(
        "fool",
        N_("Fool"),
        N_(
            "The first time you are voted out, your card is revealed and you live. You can never "
            "vote again."
        ),
        Ability("survive", "voted_out", uses=1),
        Ability("lose_vote", "voted_out"),
        picture="game-icons:jester-hat",
        level="medium",
    ),
    _role(
        "scapegoat",
        N_("Scapegoat"),
        N_("If the day's vote ends in a tie, the town blames you, and you die."),
        Ability("take_blame", "tie"),
        picture="game-icons:goat",
        level="medium",
    ),
    _role(
        "elder",
        N_("Elder"),
        N_("You live through the pack's first attack on you."),
        Ability("survive", "attacked", uses=1),
        picture="game-icons:beard",
        level="easy",
    ),
    _role(
        "diseased",
        N_("Diseased"),
        N_("If the pack kills you, it falls ill and has no victim the next night."),
        Ability("starve", "killed_by_pack", "pack"),
        picture="game-icons:thermometer-hot",
        level="medium",
    ),
    _role(
        "knight",
        N_("Knight"),
        N_(
            "If the pack kills you, your sword wounds the nearest Werewolf clockwise, who dies "
            "the next night."
        ),
        Ability("infect", "killed_by_pack", "pack"),
        picture="game-icons:mounted-knight",
        level="medium",
    ),
    _role(
        "alpha_wolf",
        N_("Alpha Wolf"),
        N_(
            "You hunt with the pack. Once, you may make its victim a Werewolf instead of killing "
            "them."
        ),
        Ability("convert", "each_night", "victim", uses=1),
        picture="game-icons:wolf-head",
        level="hard",
        **WOLF,
    ),
    _role(
        "wolf_cub",
        N_("Wolf Cub"),
        N_("You hunt with the pack. The night after you die, it takes two victims."),
        Ability("enrage", "dying", "pack"),
        picture="game-icons:paw-print",
        level="medium",
        **WOLF,
    ),
    _role(
        "great_wolf",
        N_("Great Wolf"),
        N_(
            "You hunt with the pack. Until one of the pack dies, you take a second victim each "
            "night."
        ),
        Ability("maul", "pack_is_whole", "outsider"),
        picture="game-icons:direwolf",
        level="medium",
        **WOLF,
    ),
    _role(
        "hidden_wolf",
        N_("Hidden Wolf"),
        N_("You hunt with the pack, but to the Mystic you look innocent."),
        picture="game-icons:sheep",
        level="easy",
        side="werewolves",
        hunts=True,
    ),
    _role(
        "vengeful_wolf",
        N_("Vengeful Wolf"),
        N_("You hunt with the pack. However you die, you may take one player with you."),
        Ability("shoot", "dying", "other"),
        picture="game-icons:triple-claws",
        level="easy",
        **WOLF,
    ),
    _role(
        "wolf_mystic",
        N_("Wolf Mystic"),
        N_("You hunt with the pack. Each night, you also see one player's card."),
        Ability("unmask", "each_night", "other"),
        picture="game-icons:beast-eye",
        level="medium",
        **WOLF,
    ),
    _role(
        "nightmare_wolf",
        N_("Nightmare Wolf"),
        N_(
            "You hunt with the pack. Each night, you also stop one player's card from working, "
            "but never the same one twice in a row."
        ),
        Ability("block", "each_night", "other", not_twice=True),
        picture="game-icons:evil-moon",
        level="hard",
        **WOLF,
    ),
    _role(
        "sorcerer",
        N_("Sorcerer"),
        N_(
            "You win with the Werewolves, but don't know them. Each night, learn whether one "
            "player is the Mystic."
        ),
        Ability("seek", "each_night", "other"),
        picture="game-icons:wizard-face",
        level="medium",
        side="werewolves",
    ),
    _role(
        "cursed",
        N_("Cursed"),
        N_("You are with the town. If the pack attacks you, you join it instead of dying."),
        Ability("turn", "attacked"),
        picture="game-icons:cursed-star",
        level="medium",
    ),
    _role(
        "traitor",
        N_("Traitor"),
        N_("You are with the town until the last Werewolf dies. Then you become one."),
        Ability("turn", "pack_dies"),
        picture="game-icons:duality-mask",
        level="hard",
    ),
    _role(
        "wild_child",
        N_("Wild Child"),
        N_("On the first night, pick a player to look up to. If they die, you join the pack."),
        Ability("choose", "first_night", "other"),
        Ability("turn", "chosen_dies"),
        picture="game-icons:caveman",
        level="hard",
    ),
    _role(
        "heir",
        N_("Heir"),
        N_("On the first night, pick a player. If they die, you take over their card."),
        Ability("choose", "first_night", "other"),
        Ability("inherit", "chosen_dies"),
        picture="game-icons:scroll-quill",
        level="hard",
    ),
    _role(
        "thief",
        N_("Thief"),
        N_(
            "On the first night, you may swap this for one of two spare cards. If both are "
            "Werewolves, you must."
        ),
        Ability("take", "first_night", "spare_card"),
        picture="game-icons:swap-bag",
        level="hard",
    ),
    _role(
        "serial_killer",
        N_("Serial Killer"),
        N_(
            "Attack a player each night. The pack can't kill you, and you win alone as one of the"
            " last two alive."
        ),
        Ability("kill", "each_night", "other"),
        Ability("survive", "attacked"),
        Ability("win", "last_standing"),
        picture="game-icons:cloak-dagger",
        level="hard",
        side="alone",
    ),
    _role(
        "lone_wolf",
        N_("Lone Wolf"),
        N_(
            "You hunt with the pack, and every second night you may attack another Werewolf. You "
            "win alone as one of the last two alive."
        ),
        Ability("kill", "even_nights", "packmate"),
        Ability("win", "last_standing"),
        picture="game-icons:wolf-howl",
        level="hard",
        hunts=True,
        looks_like_werewolf=True,
        side="alone",
    ),
    _role(
        "piper",
        N_("Piper"),
        N_("Charm two players each night. You win alone when everyone else alive is charmed."),
        Ability("charm", "each_night", "other"),
        Ability("win", "all_charmed"),
        picture="game-icons:pan-flute",
        level="hard",
        side="alone",
    ),
    _role(
        "cult_leader",
        N_("Cult Leader"),
        N_(
            "Each night, bring a player into your Cult. It wins when everyone alive belongs, "
            "apart from the pack."
        ),
        Ability("recruit", "each_night", "other"),
        picture="game-icons:hood",
        level="hard",
        side="cult",
    ),
    _role(
        "angel",
        N_("Angel"),
        N_(
            "Get yourself voted out on the first day, and you alone win. After that, you are a "
            "Villager."
        ),
        Ability("win", "voted_out_first"),
        Ability("retire", "day_ends"),
        picture="game-icons:angel-outfit",
        level="medium",
        side="alone",
    ),
    _role(
        "survivor",
        N_("Survivor"),
        N_("Stay alive. If you do, you share the win with whoever wins."),
        Ability("win", "alive_at_end"),
        picture="game-icons:life-buoy",
        level="medium",
        side="alone",
    ),
)

PRINTED = {entry.role.key: entry for entry in _ENTRIES}
BUILT_IN = {key: entry.role for key, entry in PRINTED.items()}
WEREWOLF, MYSTIC, VILLAGER = BUILT_IN["werewolf"], BUILT_IN["mystic"], BUILT_IN["villager"]


def face_of(role: Role) -> Role:
    """The card that its holder is shown."""
    if role.seems is None:
        return role
    return replace(role, key=role.seems, abilities=BUILT_IN[role.seems].abilities, seems=None)
