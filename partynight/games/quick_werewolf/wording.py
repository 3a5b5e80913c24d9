"""Each role's picture, name and rule."""

from typing import NamedTuple

from flask_babel import LazyString
from flask_babel import lazy_gettext as _l


class Printed(NamedTuple):
    picture: str
    name: LazyString
    rule: LazyString
    # How many the options page offers. Villagers fill up by themselves.
    copies: int = 1


PRINTED = {
    "werewolf": Printed(
        "game-icons:werewolf",
        _l("Werewolf"),
        _l(
            "You see who the other Werewolves are. If you are the only one, pick a middle card to"
            " look at."
        ),
        copies=3,
    ),
    "minion": Printed(
        "game-icons:imp",
        _l("Minion"),
        _l("You know the Werewolves and win with them. They don't know you."),
    ),
    "mason": Printed(
        "game-icons:trowel",
        _l("Mason"),
        _l("You are with the town, and you know who the other Masons are."),
        copies=2,
    ),
    "mystic": Printed(
        "game-icons:crystal-ball",
        _l("Mystic"),
        _l("Pick a player to see their card, or pick a middle card to see two of the cards there."),
    ),
    "robber": Printed(
        "game-icons:robber",
        _l("Robber"),
        _l("Pick a player to swap cards with. You see your new card, and now play for its side."),
    ),
    "switcher": Printed(
        "game-icons:card-exchange",
        _l("Switcher"),
        _l("Pick two players. Their cards change places, and nobody sees them."),
    ),
    "sleepwalker": Printed(
        "game-icons:night-sleep",
        _l("Sleepwalker"),
        _l("Pick a middle card. It becomes yours, but you don't get to see it."),
    ),
    "night_owl": Printed(
        "game-icons:owl",
        _l("Night Owl"),
        _l("You wake last, so you see which card you have at the end of the night."),
    ),
    "hunter": Printed(
        "game-icons:archer",
        _l("Hunter"),
        _l("If you are voted out, the player you voted for is out too."),
    ),
    "tanner": Printed(
        "game-icons:leather-boot",
        _l("Tanner"),
        _l("You are sick of this town. You win only if you get yourself voted out."),
    ),
    "villager": Printed(
        "game-icons:farmer",
        _l("Villager"),
        _l("You have no special power. Find the Werewolves, and vote them out."),
        copies=0,
    ),
}
