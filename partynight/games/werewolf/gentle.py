"""A set's gentle words and pictures, for children: nobody dies, and players go out.

Screens are written plainly, and these are swapped in. The longest phrase that fits is used.
"""

from partynight.games.werewolf.rules.role_sets import RoleSet
from partynight.web.rewording import Rewording

PHRASES = {
    # Death
    "die": "go out",
    "dies": "goes out",
    "died": "went out",
    "died in the night": "got caught in the night",
    "died of a broken heart": "went out too, for love",
    "had died": "were out",
    "dying": "going out",
    "death": "going out",
    "a death": "going out",
    "death of": "loss of",
    "dead": "out",
    "a dead player": "a player who is out",
    "a dead player's card": "the card of a player who is out",
    "the dead": "those who are out",
    "dead or alive": "in or out",
    # Life
    "alive": "still in the game",
    "last two alive": "last two left",
    "stay alive": "stay in",
    "stayed alive": "stayed in",
    "staying alive": "staying in",
    "living": "remaining",
    "the living": "those still in",
    "by living": "by staying in",
    "you live": "you stay in",
    "lives": "stays in",
    "you live through": "you escape",
    "lived through": "escaped",
    "second life": "second chance",
    "give your life": "give up your place",
    # Killing
    "kill": "catch",
    "kill a player": "take a player out",
    "kill this player": "take this player out",
    "revive": "bring back",
    "kills": "catches",
    "killed": "caught",
    "killing": "catching",
    "killer": "prowler",
    "Serial Killer": "Prowler",
    "victim": "target",
    "victims": "targets",
    "Bad blood": "Old grudges",
    # Shots
    "Gunner": "Snowballer",
    "shoot": "snowball",
    "shooting": "snowballing",
    "shoots": "throws a snowball",
    "did not shoot": "threw no snowball",
    "shot": "snowballed",
    "a shot": "a snowball",
    "the shot": "the snowball",
    "Best shot": "Best throw",
    "last shot": "last snowball",
    "your shot": "your snowball",
    # Poison and wounds
    "poison": "sleeping potion",
    "Love and poison": "Love and potions",
    "poison a player": "send a player to sleep",
    "poisoned": "gave a sleeping potion to",
    "is poisoned": "is sent to sleep",
    "wound": "give a cold to",
    "wounds": "gives a cold to",
    "your sword wounds": "you give a cold to",
    "a deadly wound": "a bad cold",
}
PICTURES = {
    "ghost": "waving-hand",
    "broken-heart": "revolving-hearts",
    "bow-and-arrow": "snowflake",
    "skull": "zzz",
    "headstone": "zzz",
    "coffin": "zzz",
    "game-icons:blunderbuss": "game-icons:snowflake-1",
    "game-icons:cloak-dagger": "game-icons:hooded-figure",
}
GENTLE = Rewording("gentle", PHRASES, PICTURES)


def rewording_for(role_set: RoleSet) -> Rewording | None:
    return GENTLE if role_set.gentle else None
