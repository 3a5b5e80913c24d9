"""All that there is to know about one game, secrets included."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from partynight.engine.parts.ballot import Votes
from partynight.engine.parts.passing import PassesPhone
from partynight.engine.parts.timer import Timer
from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules.abilities import Ability, NightPart, Role, Side, What, When
from partynight.games.werewolf.rules.day_rules import DayPart
from partynight.games.werewolf.rules.role_sets import RoleSet

Phase = Literal["deal", "night", "shot", "day", "finished"]
# Why the Narrator's shared phone is out: to go round, or for one player who asked.
Round = Literal["deal", "night", "dawn", "shot", "vote", "loan"]
Winner = Literal["town", "werewolves", "lovers", "cult", "martyr", "charmer", "loner", "draw"]

# Targets that are not seats.
NOBODY = "nobody"
YES = "yes"
NO = "no"
SPARE_CARDS = ("first_card", "second_card")
# In a pick of several parts: a part that stays as it was, and one that has yet to be answered.
KEPT = "kept"
OPEN = "open"

# Steps of the Moderator's script in which nobody chooses anything.
Announcement = Literal[
    "meet_changed",
    "meet_lovers",
    "meet_pack",
    "show_pack",
    "meet_kin",
    "nod",
    "meet_charmed",
    "meet_cult",
    "meet_turned",
    "wake",
]
Act = What | Announcement | Literal["no_victim"]
Death = Literal["died", "voted_out", "heartbroken", "shot", "blamed", "struck"]
Notice = Literal[
    "voted",
    "show_of_hands",
    "no_majority",
    "spared",
    "left",
    "appointed",
    "growled",
    "accused",
    "silenced",
    "revealed",
    "doubled",
    "pardoned",
    "lost_vote",
    "tied",
    "tie_decided",
    "backed",
    "elected",
    "succeeded",
    "tried",
    "defended",
    "acquitted",
    "revived",
]
# Everyone hears of a death or a notice. Any other event is secret until the end.
Kind = What | Death | Notice | Literal["no_victim", "recast", "real_pack"]

DEATHS: tuple[Death, ...] = get_args(Death)
PUBLIC = frozenset((*DEATHS, *get_args(Notice)))


class Deed(Struct, frozen=True, array_like=True):
    """One thing done tonight. With no targets, it is a pass or an announcement that was read."""

    act: Act
    by: SeatId | None = None  # None is a group, such as the pack pointing as one
    about: tuple[SeatId, ...] = ()  # whom the Moderator shows to those awake
    targets: tuple[SeatId, ...] = ()
    question: What | None = None  # the one that a nod answers


class Event(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One entry in the story. A death with no targets is a quiet night or a Hunter's pass."""

    kind: Kind
    turn: int
    actors: tuple[SeatId, ...] = ()
    targets: tuple[str, ...] = ()
    answer: bool | None = None
    role: Role | None = None  # that was seen, or taken on
    blocked: bool = False


class Fact(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What some players were told. It stays as it was told, whatever happens to the cards."""

    kind: What
    turn: int
    to: tuple[SeatId, ...]
    about: tuple[SeatId, ...] = ()
    answer: bool | None = None
    role: Role | None = None


class Mark(Struct, frozen=True, array_like=True):
    """What an ability has left on a seat."""

    kind: What
    on: SeatId
    by: SeatId | None = None
    turn: int | None = None  # the one turn in which it counts, unless it lasts


class Position(PassesPhone, frozen=True, kw_only=True, omit_defaults=True):
    """The part of a state that an undo puts back. A field that play changes belongs here."""

    phase: Phase = "deal"
    turn: int = 0  # the deal is 0, nights are odd and days are even

    dead: dict[SeatId, int] = field(default_factory=dict)  # with the turn of each death
    changed: dict[SeatId, Role] = field(default_factory=dict)  # roles that differ from the deal
    shown: dict[SeatId, Role] = field(default_factory=dict)  # cards that an ability turned up
    spent: dict[SeatId, tuple[What, ...]] = field(default_factory=dict)  # an entry for each use
    marks: tuple[Mark, ...] = ()

    real_cards: tuple[str, ...] | None = None  # their holders so far, while they are entered

    deeds: tuple[Deed, ...] = ()
    asked_again: tuple[SeatId, ...] = ()  # whose dropping out has sent the script back
    night_part: NightPart | None = field(default=None, name="stage")
    picks: dict[SeatId, tuple[str, ...]] = field(default_factory=dict)  # until the night part ends
    hunters: tuple[SeatId, ...] = ()  # dead, with a shot still to take
    day_goes_on: bool = False  # after these shots, because the first death was not the verdict

    votes: Votes = field(default_factory=dict)
    entered: tuple[SeatId, ...] = ()  # whose votes the host has entered
    runoff: tuple[str, ...] = ()
    tied: bool = False  # today's last closed ballot

    day_part: DayPart = "ballot"
    accused: tuple[SeatId, ...] = ()  # on trial, tied before the Sheriff, or saying last words
    has_talked: bool = False  # today
    acquittals: int = 0  # today
    sheriff: SeatId | None = None  # a dead one has yet to name the next
    has_elected: bool = False


class Checkpoint(Struct, frozen=True, array_like=True):
    """The story and the facts only grow, so their lengths are enough."""

    position: Position
    story_length: int
    facts_length: int
    move: str = ""  # that came next
    seat: SeatId | None = None  # its first target


class State(Position, frozen=True, kw_only=True, dict=True, omit_defaults=False):
    version: Literal[2] = 2

    role_set: RoleSet
    players: tuple[SeatId, ...]  # everyone who was dealt in, in seat order
    cards: dict[SeatId, int]  # as dealt: positions in role_set.cards
    spare: tuple[int, ...] = ()  # the cards that were left over, likewise
    seed: int = 0  # for `chance`
    host: SeatId
    phones: tuple[SeatId, ...]  # of everyone here, watchers included
    narrated: bool
    moderator: SeatId | None

    scene: int = 0  # counts the steps that everyone sees, and `cue` the Moderator's within one
    timer: Timer = field(name="clock")
    talk_left: int | None = None  # its seconds, while a death has interrupted it

    gone: tuple[SeatId, ...] = ()
    watching: tuple[SeatId, ...] = ()  # the dead who have lifted their cover
    seen: tuple[SeatId, ...] = ()
    predictions: dict[SeatId, tuple[SeatId, ...]] = field(default_factory=dict)  # by the dead

    round: Round | None = None
    had_turn: tuple[SeatId, ...] = ()  # with the shared phone in this round, in order
    turn_has_begun: bool = False  # its holder has said that they have it

    story: tuple[Event, ...] = ()
    facts: tuple[Fact, ...] = ()
    checkpoints: tuple[Checkpoint, ...] = ()
    just_undone: bool = False
    winner: Winner | None = None

    @cached_property
    def living(self) -> tuple[SeatId, ...]:
        out = {*self.dead, *self.gone}
        return tuple([seat for seat in self.players if seat not in out])

    @cached_property
    def pack(self) -> tuple[SeatId, ...]:
        return tuple([seat for seat in self.players if self.role(seat).hunts])

    @cached_property
    def lovers(self) -> tuple[SeatId, ...]:
        """The two Lovers, or nobody once one of them has left the game alive."""
        pair = self.marked("link")
        return () if any(seat in self.left_alive for seat in pair) else pair

    @cached_property
    def hidden_cards(self) -> dict[Role, int]:
        """How many of each role could still be in play, for all that everyone knows."""
        out = Counter(self.role(s).key for s in {*self.dead, *self.gone} if self.turned_up(s))
        left = {cards.role: cards.count - out[cards.role.key] for cards in self.role_set.cards}
        heirs = {a.when for role in left if left[role] > 0 and (a := role.ability("inherit"))}
        for cards in self.role_set.cards:
            if "chosen_dies" in heirs or (heirs and cards.role.is_mystic):
                left[cards.role] = cards.count
        return {role: count for role, count in left.items() if count > 0}

    @property
    def number(self) -> int:
        return number_of(self.turn)

    @property
    def left_alive(self) -> tuple[SeatId, ...]:
        """Who left while alive, and so gets no result. Whoever was dead by then keeps theirs."""
        return without(self.gone, *self.dead)

    @property
    def vacant(self) -> bool:
        return self.moderator is None and not self.narrated

    @property
    def in_charge(self) -> SeatId:
        """Who has the host's controls. Whoever watches the secrets must not steer the game."""
        if self.host not in self.watching:
            return self.host
        return next((seat for seat in self.living if seat in self.phones), self.host)

    def dealt(self, seat: SeatId) -> Role:
        return self.role_set.cards[self.cards[seat]].role

    def role(self, seat: SeatId) -> Role:
        return self.changed.get(seat) or self.role_set.cards[self.cards[seat]].role

    def side(self, seat: SeatId) -> Side:
        role = self.role(seat)
        is_recruit = any(mark.on == seat and mark.kind == "recruit" for mark in self.marks)
        return "cult" if is_recruit and not role.hunts else role.side

    def usable(self, seat: SeatId, what: str, when: When | None = None) -> Ability | None:
        """The seat's ability, if it has one with a use left."""
        ability = self.role(seat).ability(what, when)
        if ability is None or what not in self.spent.get(seat, ()):
            return ability
        # An ability with no limit is only ever spent by losing it.
        return ability if self.spent[seat].count(what) < (ability.uses or 0) else None

    def holders(self, what: What, when: When | None = None) -> tuple[SeatId, ...]:
        """The living who can still use this ability."""
        return tuple([seat for seat in self.living if self.usable(seat, what, when)])

    def may_have(self, what: What) -> bool:
        """Whether someone could have this ability, for all that everyone knows."""
        return any(role.ability(what) for role in self.hidden_cards)

    def marked(self, kind: What, by: SeatId | None = None) -> tuple[SeatId, ...]:
        """Who has this mark now, alive or not. Someone who has it twice is listed twice."""
        return tuple(
            mark.on
            for mark in self.marks
            if mark.kind == kind and mark.turn in (None, self.turn) and by in (None, mark.by)
        )

    def turned_up(self, seat: SeatId) -> bool:
        """Whether dying or leaving has shown everyone this card."""
        if seat in self.dead and self.role(seat).ability("shoot", "dying"):
            return True
        return self.role_set.reveal == "role" and (seat in self.dead or seat in self.gone)

    def chance(self, *about: object) -> Random:
        """Chance that falls the same way each time it is asked, even after an undo."""
        return Random(repr((self.seed, *about)))

    def in_seat_order(self, seats: Iterable[str]) -> tuple[SeatId, ...]:
        among = set(seats)
        return tuple([seat for seat in self.players if seat in among]) if among else ()

    def neighbours(self, seat: SeatId) -> tuple[SeatId, ...]:
        """The nearest living player on each side."""
        others = self.clockwise_from(seat)
        return self.in_seat_order(others[:1] + others[-1:])

    def clockwise_from(self, seat: SeatId) -> tuple[SeatId, ...]:
        place = self.players.index(seat)
        return without(self.players[place + 1 :] + self.players[:place], *self.dead, *self.gone)

    def with_event(
        self,
        kind: Kind,
        *,
        actors: tuple[SeatId, ...] = (),
        targets: tuple[str, ...] = (),
        answer: bool | None = None,
        role: Role | None = None,
    ) -> "State":
        event = Event(kind, self.turn, actors, targets, answer, role)
        return replace(self, story=(*self.story, event))

    def with_facts(self, *facts: Fact) -> "State":
        return replace(self, facts=(*self.facts, *facts)) if facts else self

    def with_marks(self, *marks: Mark) -> "State":
        return replace(self, marks=(*self.marks, *marks)) if marks else self

    def with_use(self, seat: SeatId, what: What) -> "State":
        return replace(self, spent=self.spent | {seat: (*self.spent.get(seat, ()), what)})

    def with_card_shown(self, seat: SeatId) -> "State":
        """Turn up a card as it is printed, which tells nothing of a change of side."""
        return replace(self, shown=self.shown | {seat: self.role_set.printed(self.role(seat))})

    def next_scene(self) -> "State":
        return replace(self, scene=self.scene + 1, cue=0, just_undone=False)


def number_of(turn: int) -> int:
    """A turn's number as a night or a day. Night 1 is followed by day 1."""
    return (turn + 1) // 2


def without(seats: tuple[str, ...], *unwanted: str) -> tuple[str, ...]:
    return tuple([seat for seat in seats if seat not in unwanted])


def merged(events: Iterable[Event]) -> list[Event]:
    """One event for all who did the same, which keeps a long story short."""
    actors: dict[Event, list[SeatId]] = defaultdict(list)
    for event in events:
        actors[replace(event, actors=())] += event.actors
    return [replace(event, actors=tuple(by)) for event, by in actors.items()]
