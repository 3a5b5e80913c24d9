import pytest

from partynight.common.text import card_key
from partynight.engine.parts.pile import OwnWord, TooManyCards
from partynight.engine.protocol import IllegalMove
from partynight.games.whoami import rules as whoami
from tests.games.whoami.rules.table import Game


def party(names="ana ben cy", **options):
    return Game(names, party_pile=True, cards=[], **options)


def key(word):
    return card_key(word, None)


def mine(game, viewer):
    return [card.text for card in game.view(viewer).pile.mine]


def may_begin(game):
    return [seat for seat in game.seats if "begin" in game.moves(seat)]


def cards_by_owl(game):
    game.play_out()
    return {each.owl: each.card.text for each in game.view().played}


def test_everyone_sees_their_own_cards_and_only_how_many_the_others_made():
    game = party("ana ben")
    game.write(ana="cat dog", ben="hen")
    assert (mine(game, "ana"), mine(game, "ben"), mine(game, None)) == (["cat", "dog"], ["hen"], [])
    assert [(each.seat, each.cards) for each in game.view().pile.counts] == [("ana", 2), ("ben", 1)]


def test_a_player_can_take_back_their_own_card_and_nobody_elses():
    game = party()
    game.write(ana="cat dog", ben="cat hen")
    game.tap("ana", "remove_card", key("cat"))
    with pytest.raises(IllegalMove):
        game.tap("ana", "remove_card", key("hen"))
    assert (mine(game, "ana"), mine(game, "ben")) == (["dog"], ["cat", "hen"])


def test_a_card_sent_twice_is_added_once():
    game = party()
    game.write(ana="cat cat")
    assert mine(game, "ana") == ["cat"]


def test_cards_made_on_a_borrowed_phone_are_never_shown_again():
    game = party("ana ben", no_phone="ben")
    game.write(ben="cat")
    game.seat("ben", has_phone=True)
    assert mine(game, "ben") == []
    assert "remove_card" not in game.moves("ben")


@pytest.mark.parametrize("seed", range(10))
def test_all_turns_cards_are_assigned_so_that_nobody_gets_their_own(seed):
    game = party(seed=seed)
    game.write(ana="cat", ben="dog", cy="hen")
    game.tap("ana", "begin")
    assert not cards_by_owl(game).items() & {("ana", "cat"), ("ben", "dog"), ("cy", "hen")}


def test_if_that_is_impossible_the_pile_asks_for_more():
    game = party(turns=2)
    assert game.view().pile.needed == 6
    game.write(ana="a b c d e f g", ben="hen")
    assert (game.view().pile.needed, may_begin(game)) == (1, [])
    game.write(cy="owl")
    assert (game.view().pile.can_begin, may_begin(game)) == (True, ["ana"])


def test_nothing_tells_a_player_that_someone_else_wrote_the_same():
    twins, strangers = party("ana ben"), party("ana ben")
    twins.write(ben="cat", ana="cat")
    strangers.write(ben="dog", ana="cat")
    assert twins.view("ana") == strangers.view("ana")


def test_a_duplicate_is_one_card_that_neither_writer_may_get():
    game = party()
    game.write(ana="cat dog", ben="cat hen")
    game.play("begin")
    assert cards_by_owl(game) == {"ana": "hen", "ben": "dog", "cy": "cat"}


@pytest.mark.parametrize("seed", range(5))
def test_the_same_word_with_a_drawing_is_a_duplicate_too(seed):
    game = party(seed=seed)
    game.write(ana="dog cat", ben="hen")
    game.add_card("ben", "DOG", "dog.png")
    game.play("begin")
    assert cards_by_owl(game) == {"ana": "hen", "ben": "cat", "cy": "DOG"}
    assert [card.text for card in game.state.pile.as_deck()] == ["cat", "hen", "DOG"]


@pytest.mark.parametrize("spelling", ["Hot dog", "hot-dog", "Hotdog.", "¡Hotdog!"])
def test_spaces_and_punctuation_make_no_other_word(spelling):
    game = party("ana ben")
    game.add_card("ana", "hotdog")
    game.add_card("ben", spelling)
    game.play("begin")
    assert (game.phase, game.view().pile.fell_short) == ("pile", True)


@pytest.mark.parametrize("words", [("أَسَد", "الاسد"), ("熊猫", "熊猫。")])
def test_arabic_marks_and_chinese_punctuation_make_no_other_word(words):
    game = party("ana ben")
    game.write(ana=words[0], ben=words[1])
    game.play("begin")
    assert (game.phase, game.view().pile.fell_short) == ("pile", True)


def test_two_drawings_of_one_word_are_played_as_one_and_both_kept():
    game = party("ana ben")
    for seat in ("ana", "ben"):
        game.add_card(seat, "Dog", f"{seat}.png")
    game.play("begin")
    assert (game.phase, game.view().pile.fell_short) == ("pile", True)
    game.write(ana="cat", ben="hen")
    game.play("begin")
    assert cards_by_owl(game) == {"ana": "hen", "ben": "cat"}
    assert {card.picture for card in game.state.pile.as_deck()} == {"ana.png", "ben.png", None}


def test_only_a_word_that_its_maker_is_shown_is_refused():
    game = party(no_phone="cy")
    game.write(ana="dog", cy="dog")
    with pytest.raises(OwnWord):
        game.add_card("ana", "Dog", "dog.png")
    # Otherwise Ben would learn Ana's word, and whoever lends Cy a phone would learn Cy's.
    for seat in ("ben", "cy"):
        game.add_card(seat, "Dog", "dog.png")
    assert [each.cards for each in game.view().pile.counts] == [1, 1, 2]


def test_when_duplicates_leave_the_pile_short_begin_asks_for_more():
    game = party("ana ben")
    game.write(ana="cat", ben="cat")
    game.play("begin")
    assert (game.phase, game.view().pile.needed, game.view().pile.fell_short) == ("pile", 2, True)
    game.write(ana="dog", ben="hen")
    game.play("begin")
    assert game.phase == "asking"


def test_swaps_and_undos_never_bring_the_owl_their_own_card():
    game = party("ana ben")
    game.write(ana="cat dog fox", ben="hen")
    game.play("begin")
    assert "swap" not in game.moves("ben")
    game.play("right undo")
    assert game.card.text == "hen"


def test_a_late_arrival_gets_no_turn_if_only_their_own_cards_are_left():
    game = party("ana ben", watching="gran")
    game.write(gran="cat dog hen")
    game.play("begin")
    game.seat("gran", playing=True)
    game.seat("di")
    assert game.play_out() == "ana ben di"


def test_whoever_arrives_before_the_start_is_not_late():
    game = party("ana ben")
    game.seat("cy")
    game.reorder("ana cy ben")
    game.write(ana="cat", ben="dog", cy="hen")
    game.play("begin")
    assert game.play_out() == "ana cy ben"


def test_whoever_goes_before_the_start_leaves_cards_that_are_kept_but_not_played():
    game = party()
    game.write(ana="cat", cy="hen dog")
    game.leave("cy")
    assert game.view().pile.needed == 1
    assert [card.text for card in game.state.pile.as_deck()] == ["cat", "hen", "dog"]


def test_a_lone_player_cannot_begin():
    game = party("ana ben", watching="gran")
    game.write(gran="cat dog")
    game.leave("ben")
    assert (game.view().pile.enough_players, may_begin(game)) == (False, [])


def test_the_pile_takes_no_cards_from_strangers_or_in_a_game_with_decks():
    with pytest.raises(IllegalMove):
        party().write(stranger="fox")
    with pytest.raises(IllegalMove):
        Game().write(ana="fox")


def test_after_the_start_a_card_is_only_kept_and_after_the_end_it_is_refused():
    game = party("ana ben")
    game.write(ana="cat", ben="dog")
    game.play("begin")
    game.write(ana="fox")
    assert game.moves("ana") == ["add_card"]
    assert cards_by_owl(game) == {"ana": "dog", "ben": "cat"}
    assert [card.text for card in game.state.pile.as_deck()] == ["cat", "dog", "fox"]
    with pytest.raises(IllegalMove):
        game.write(ana="hen")


def test_making_cards_makes_nobodys_tap_stale():
    game = party()
    step = game.view("ana").step
    game.write(ben="cat")
    game.tap("ben", "done")
    assert game.view("ana").step == step


def test_one_player_cannot_fill_the_pile_without_end():
    game = party()
    game.write(ana=" ".join(map(str, range(20))))
    with pytest.raises(TooManyCards) as refusal:
        game.write(ana="more")
    assert refusal.value.limit == 20


def test_the_piles_pictures_are_held_before_the_start():
    game = party()
    game.add_card("ana", picture="cat.png")
    assert whoami.pictures(game.state) == {"cat.png"}


def test_afterwards_the_pile_can_be_saved_as_a_deck():
    game = party("ana ben")
    game.write(ana="cat dog fox", ben="cat hen")
    game.play("begin")
    game.play_out()
    assert [card.text for card in game.state.pile.as_deck()] == ["cat", "dog", "fox", "hen"]
