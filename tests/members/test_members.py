from tests.games.score_pad.pads import play, points


def offered(party):
    return [name.text for name in party.new_phone().get(party.join_url).select(".tiles .name")]


def test_retiring_keeps_the_scores_and_can_be_reversed(club, party):
    club.played("Azul", Ben=9, Ana=1)
    page = f"{club.url}/players/{club.player_id('Ben')}/edit"
    retire = club.owner.get(page).form("Retire Ben")
    for _ in range(2):
        club.owner.submit(retire)
    assert (offered(party), points(party)["Ben"]) == ([], 10)
    club.owner.tap("Bring Ben back", on=page)
    assert offered(party) == ["Ben"]


def test_taking_a_seat_ends_a_retirement(club, party):
    club.played("Azul", Ben=9)
    club.owner.post(f"{club.url}/players/{club.player_id('Ben')}/retire", retired="yes")
    party.seat_without_phone("Ben")
    assert offered(party) == ["Ben"]


def test_only_the_owner_retires_and_never_themselves(club, party, outsider):
    url = f"{club.url}/players/{club.player_id('Ana')}/retire"
    assert party.join("Ben").post(url, retired="yes").status == 403
    assert outsider.post(url, retired="yes").status == 404
    assert "can't be retired" in club.owner.post(url, retired="yes").words


def test_a_member_leaves_their_scores_behind_and_can_come_back(club, party):
    ben = party.join("Ben")
    play(party, "Uno", Ben="5")
    assert "You have left" in ben.tap("Leave", on=f"{club.url}/leave").words
    assert ben.get(club.url).status == 404
    assert (party.seated(), points(party)["Ben"]) == (["Ana"], 10)
    assert ben.post(party.join_url, player=club.player_id("Ben")).path == party.url


def test_the_owner_cannot_leave(club):
    assert "can't leave their own group" in club.owner.post(f"{club.url}/leave").words
    assert club.owner.get(club.url).status == 200


def test_the_owner_hands_the_group_over_and_can_then_leave(club, party):
    ben = party.join("Ben")
    form = club.owner.get(f"{club.url}/players/{club.player_id('Ben')}/hand-over").form(
        "Change the owner"
    )
    for _ in range(2):
        assert "Ben owns this group now" in club.owner.submit(form).words
    assert [phone.get(f"{club.url}/settings").status for phone in (club.owner, ben)] == [403, 200]
    assert club.owner.post(f"{club.url}/players/{club.player_id('Ana')}/hand-over").status == 403
    assert "You have left" in club.owner.tap("Leave", on=f"{club.url}/leave").words


def test_a_group_is_not_handed_to_someone_without_a_phone(club, party):
    party.seat_without_phone("Ben")
    answer = club.owner.post(f"{club.url}/players/{club.player_id('Ben')}/hand-over")
    assert "Ben has no phone" in answer.words
    assert club.owner.get(f"{club.url}/settings").status == 200


def test_an_heir_cannot_disown_the_name_and_leave_the_group_without_an_owner(club, party):
    club.played("Azul", Ben=9)
    ben = party.new_phone()
    disown = ben.post(party.join_url, player=club.player_id("Ben")).select_one("[action$=disown]")
    club.owner.post(f"{club.url}/players/{club.player_id('Ben')}/hand-over")
    assert ben.submit(disown).status == 404
    assert ben.get(f"{club.url}/settings").status == 200
