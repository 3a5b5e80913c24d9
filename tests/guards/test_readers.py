"""A damaged file is read or refused in a sentence, whatever the options. Nothing else happens."""

from contextlib import contextmanager
from datetime import date
from io import BytesIO
from typing import get_args

import pytest
from hypothesis import strategies as st
from PIL import Image

from partynight.decks.files import readings
from partynight.decks.files.reader import preview_deck
from partynight.files.decoding import ENCODINGS
from partynight.files.messages import Unreadable
from partynight.files.pictures import CropBox, convert
from partynight.scores.files import readings as history
from partynight.scores.files.history import preview_history
from tests.guards.damage import damaged, damages
from tests.guards.fuzzing import noted_on_failure, try_many
from tests.guards.sample_requests import File, SampleRequest
from tests.guards.samples import DECKS, HISTORIES, PICTURES


def maybe(*values):
    return st.none() | st.sampled_from(values)


def options_of(kind, **choices):
    """Nothing set, a few set, or all. Mostly a few, since one wrong option can hide the others."""
    assert choices.keys() == set(kind.__struct_fields__), "Give every option its values here."
    few = st.lists(st.sampled_from(list(choices)), max_size=4, unique=True)
    return (few | st.just(list(choices))).flatmap(
        lambda names: st.builds(kind, **{name: choices[name] for name in names})
    )


SHARED = {
    "encoding": maybe(*ENCODINGS),
    "separator": maybe("\t", ";", ",", "|"),
    "worksheet": maybe("Sheet", "Missing"),
    "language": st.sampled_from(("en", "de", "ar", "zh_Hans")),
}
deck_options = options_of(
    readings.ParseOptions,
    **SHARED | {"separator": SHARED["separator"] | st.sampled_from(("", " - ", ": "))},
    header=maybe(True, False),
    column=maybe("all", 0, 1, 999),
    drop_bullets=maybe(True, False),
)
columns, fields = st.integers(-1, 6), st.sampled_from(get_args(history.Field))
headings = st.sampled_from(("1", "2", "3", "4", "Date", "Winner", ""))
games = st.frozensets(st.sampled_from(("Azul", "Hearts", "")))
history_options = options_of(
    history.ReadOptions,
    **SHARED,
    header=maybe(0, 1, 2, -1, 2**63),
    sideways=maybe(True, False),
    rows=maybe(*get_args(history.RowKind)),
    lists=maybe(True, False),
    columns=st.dictionaries(columns, fields),
    owners=st.dictionaries(columns, columns),
    pointed=st.lists(st.tuples(headings, fields, headings), max_size=2).map(tuple),
    date_order=maybe(*get_args(history.DateOrder)),
    decimal_mark=maybe(*get_args(history.DecimalMark)),
    game=maybe("Azul"),
    date=maybe(date(2026, 3, 14), date.min),
    lowest_wins=st.booleans(),
    lowest_wins_in=games,
    lowest_on_shelf=games,
    team_scores=maybe(*get_args(history.TeamScores)),
    derive_winners=st.booleans(),
)


@contextmanager
def read_or_refused(*what):
    with noted_on_failure(what):
        try:
            yield
        except Unreadable as refusal:
            assert_sayable(refusal.message)


def assert_sayable(*messages):
    """A page can't hold a lone surrogate."""
    for message in messages:
        assert str(message).encode()


@pytest.mark.parametrize("name", PICTURES)
def test_a_damaged_picture(name):
    def attempt(drawn):
        data = damaged(PICTURES[name], drawn[0])
        with read_or_refused(drawn[1], data):
            picture = convert(data, crop=drawn[1])
            assert Image.open(BytesIO(picture.webp)).size == (picture.width, picture.height)

    try_many(name, 8, st.tuples(damages, maybe(CropBox(0.2, 0, 0.5, 1))), attempt)


@pytest.mark.parametrize("name", DECKS)
def test_a_damaged_deck(name):
    def attempt(drawn):
        data = damaged(DECKS[name], drawn[0])
        with read_or_refused(drawn[1], data):
            reading = preview_deck(name, data, drawn[1])
            assert_sayable(*reading.notes, *(each.reason for each in reading.skipped))
            assert all("\0" not in card.text + card.artist for card in reading.cards)

    try_many(name, 4, st.tuples(damages, deck_options), attempt)


@pytest.mark.parametrize("name", HISTORIES)
def test_a_damaged_history(name):
    def attempt(drawn):
        data = damaged(HISTORIES[name], drawn[0])
        with read_or_refused(drawn[1], data):
            reading = preview_history(data, drawn[1])
            assert_sayable(*reading.notes, *(each.reason for each in reading.skipped))
            assert_sayable(*(question.message for question in reading.questions))
            assert len({play.key for play in reading.plays}) == len(reading.plays)

    try_many(name, 6, st.tuples(damages, history_options), attempt)


@pytest.mark.both_engines
@pytest.mark.parametrize(
    ("page", "field", "samples", "export"),
    [
        ("decks/import", "files", DECKS, "decks"),
        ("scores/imports", "file", HISTORIES, "plays.json"),
    ],
    ids=["decks", "histories"],
)
def test_what_is_read_from_a_damaged_file_can_be_stored_and_shown(
    world, page, field, samples, export
):
    def attempt(drawn):
        world.rewind()
        owner, file = world.visitor("owner"), File(drawn[0], damaged(samples[drawn[0]], drawn[1]))
        with noted_on_failure(file):
            upload = SampleRequest("POST", f"{world.party.group}/{page}", fields={field: file})
            answers = [upload.send(owner, follow_redirects=True)]
            confirm = SampleRequest("POST", answers[0].request.path, fields={"confirm": ""})
            answers.append(confirm.send(owner, follow_redirects=True))
            answers.append(owner.client.get(f"{world.party.group}/{export}"))
            assert all(answer.status_code < 500 for answer in answers)

    try_many(page, 4, st.tuples(st.sampled_from(list(samples)), damages), attempt)
