"""What only one viewer is shown, under a cover: their card, task and note, or the script."""

from msgspec import Struct

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules import changes, narrator, ruled_out, script, targets
from partynight.games.werewolf.rules.abilities import (
    EFFECTS,
    PACK_ACTS,
    QUESTIONS,
    Effect,
    Role,
    What,
    effect_of,
)
from partynight.games.werewolf.rules.night import Answer, Night
from partynight.games.werewolf.rules.roles import face_of
from partynight.games.werewolf.rules.state import Act, Fact, State, number_of, without

MODERATOR = Role("moderator")


class Finding(Struct, frozen=True):
    """A fact as its player reads it. A question with neither answer nor role was blocked."""

    kind: What
    night: int
    about: tuple[SeatId, ...] = ()
    answer: bool | None = None
    role: Role | None = None


class OwnCard(Struct, frozen=True):
    seat: SeatId
    role: Role
    pack: tuple[SeatId, ...] = ()  # the other Werewolves, for whoever knows them
    kin: tuple[SeatId, ...] = ()
    lover: SeatId | None = None
    # Answers, changes of card, and the latest on the charmed and the Cult.
    findings: tuple[Finding, ...] = ()
    unspent: tuple[What, ...] = ()  # the abilities with few uses that still have one

    @property
    def looks(self) -> tuple[Finding, ...]:
        return tuple(f for f in self.findings if f.kind == "look" and f.answer is not None)


class Call(Struct, frozen=True):
    """The step that the Moderator's script has reached."""

    act: Act
    opens_night: bool
    role: Role | None  # whom to call, unless it is a group
    by_touch: bool = False
    question: What | None = None  # the one that a nod answers
    # The rest is secret.
    awake: tuple[SeatId, ...] = ()  # empty when the step is kept for someone dead
    about: tuple[SeatId, ...] = ()  # the Lovers, the player looked at, the pack's victims
    nod: bool | None = None
    shows: tuple[Role, ...] = ()  # the spare cards, or the cards of those whom it is about
    blocked: bool = False
    counts: bool = False  # whether a pick would be more than a pass

    @property
    def aloud(self) -> "Call":
        return Call(self.act, self.opens_night, self.role, self.by_touch, self.question)

    @property
    def is_about_victim(self) -> bool:
        return self._effect.whoms == ("victim",)

    @property
    def picks(self) -> int:
        return self._effect.picks if self._effect.part else 0

    @property
    def awaits_nod(self) -> bool:
        return self.act in QUESTIONS

    @property
    def _effect(self) -> Effect:
        return effect_of(self.act)


class Pick(Struct, frozen=True):
    by: SeatId
    target: SeatId


class Question(Struct, frozen=True):
    act: What
    slots: tuple[int, ...]
    counts: tuple[str, ...]  # the names that would not be a pass
    pack_picks: tuple[Pick, ...]
    passes: dict[SeatId, ruled_out.Reason]  # the names that were picked, and don't count


class Task(Struct, frozen=True):
    """What one player does in one part of the Narrator's night. With no questions, a decoy."""

    questions: tuple[Question, ...]
    picked: tuple[str, ...]
    victims: tuple[SeatId, ...] | None = None  # for whoever is shown them
    blocked: bool = False  # they would have been shown them
    spare: tuple[Role, ...] = ()
    prompt: str = ""
    news: tuple[Finding, ...] = ()  # a change of card since the dawn's note

    def question(self, act: What) -> Question | None:
        return next((each for each in self.questions if each.act == act), None)


class Note(Struct, frozen=True):
    """Everyone's note at dawn: what they have just learnt, or else a line of story."""

    findings: tuple[Finding, ...]
    line: int  # to be taken modulo the number of lines that screens have


def card(state: State, seat: SeatId) -> OwnCard:
    role, facts = state.role(seat), _facts(state, seat)
    latest = {fact.kind: fact for fact in facts}
    pack = latest.get("attack") or latest.get("know_pack")
    kin = latest.get("know_kin")
    return OwnCard(
        seat,
        role if state.winner or state.turned_up(seat) else face_of(role),
        pack=without(pack.about, seat) if pack else (),
        kin=without(kin.about, seat) if kin else (),
        lover=_lover(state, seat),
        findings=_findings([f for f in facts if f.kind in QUESTIONS or f is latest[f.kind]]),
        unspent=tuple(a.what for a in role.abilities if a.uses and state.usable(seat, a.what)),
    )


def call(state: State) -> Call:
    deed, role, by_touch = script.current_step(state)
    night, answer = Night(state), Answer()
    if deed.question and deed.by and deed.about:
        answer = night.answer(deed.question, deed.by, deed.about)
    shows: tuple[Role, ...] = (answer.role,) if answer.role else ()
    if deed.act == "take":
        shows = _spare_cards(state)
    elif deed.act == "meet_changed":
        shows = tuple(face_of(state.role(seat)) for seat in deed.about)
    return Call(
        deed.act,
        opens_night=not state.deeds,
        role=role,
        by_touch=by_touch,
        question=deed.question,
        awake=script.awake(state, deed),
        about=without(state.pack, *state.gone) if deed.act == "show_pack" else deed.about,
        nod=answer.yes,
        shows=shows,
        blocked=deed.by in night.blocked and deed.act not in ("block", "show_pack", "prompt"),
        counts=bool(targets.allowed(state, deed.act, deed.by)),
    )


def task(state: State, seat: SeatId) -> Task:
    asked = narrator.questions(state, seat)
    sees_victims = any(EFFECTS[each.act].whoms == ("victim",) for each in asked)
    prompt = state.role(seat).ability("prompt")
    is_prompted = state.night_part == "picks"
    changed = [f for f in _facts(state, seat) if f.kind in changes.CHANGES]
    return Task(
        tuple(
            Question(*each, _pack_picks(state, seat, each), _passes(state, seat, each))
            for each in asked
        ),
        state.picks.get(seat, ()),
        victims=targets.victims_shown_to(state, seat) if sees_victims else None,
        blocked=sees_victims and seat in Night(state).blocked,
        spare=_spare_cards(state) if asked and asked[0].act == "take" else (),
        prompt=prompt.text if prompt and is_prompted and prompt.is_due(state.number) else "",
        news=_findings([fact for fact in changed if fact.turn >= state.turn - 2]),
    )


def note(state: State, seat: SeatId) -> Note:
    fresh = [fact for fact in _facts(state, seat) if number_of(fact.turn) == state.number]
    return Note(_findings(fresh), line=state.number + state.players.index(seat))


def _facts(state: State, seat: SeatId) -> list[Fact]:
    facts = [fact for fact in state.facts if seat in fact.to]
    # One of the pack no longer wins with the Cult.
    return [fact for fact in facts if fact.kind != "recruit"] if state.role(seat).hunts else facts


def _findings(facts: list[Fact]) -> tuple[Finding, ...]:
    """The pack and the kin have their own places on the card."""
    return tuple(
        Finding(fact.kind, number_of(fact.turn), fact.about, fact.answer, fact.role)
        for fact in facts
        if fact.kind not in ("attack", "know_pack", "know_kin")
    )


def _spare_cards(state: State) -> tuple[Role, ...]:
    return tuple(map(face_of, changes.spare_roles(state).values()))


def _pack_picks(state: State, seat: SeatId, asked: narrator.Question) -> tuple[Pick, ...]:
    if asked.act not in PACK_ACTS:
        return ()
    others = (by for by in state.pack if by != seat and by in state.picks)
    picks = (Pick(by, state.picks[by][asked.slots[0]]) for by in others)
    return tuple(pick for pick in picks if pick.target in state.cards)


def _passes(state: State, seat: SeatId, asked: narrator.Question) -> dict[SeatId, ruled_out.Reason]:
    if seat not in state.picks or not asked.among:
        return {}
    reasons = ruled_out.reasons(state, asked.act, seat)
    if asked.act == "poison":
        for victim in narrator.saved(state, seat):
            reasons.setdefault(victim, "saved")
    picked = (state.picks[seat][slot] for slot in asked.slots)
    return {name: reasons[name] for name in picked if name in reasons}


def _lover(state: State, seat: SeatId) -> SeatId | None:
    # A Moderator wakes the Lovers in person, and their phones stay still until dawn.
    pair = state.lovers or (targets.picked(state, "link") if state.night_part else ())
    return without(pair, seat)[0] if seat in pair else None
