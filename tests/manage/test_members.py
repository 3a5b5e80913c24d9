from tests.play.score_pad.pads import play, points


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
