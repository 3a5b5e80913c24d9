def edit_url(party, name):
    return f"{party.group}/players/{party.player_id(name)}/edit"


def test_a_member_renames_themselves_everywhere(party):
    party.join("Ben").tap("Save", on=edit_url(party, "Ben"), name="Benji", picture="robot")
    assert party.seated() == ["Ana", "Benji"]
    assert party.host.stage().select(".chips img")[1]["src"] == "/art/robot.svg"


def test_a_rename_to_a_taken_name_is_refused_and_kept(party):
    page = party.join("Ben").tap("Save", on=edit_url(party, "Ben"), name="ana")
    assert "already has someone called Ana" in page.words
    assert page.select_one("#name")["value"] == "ana"


def test_only_the_owner_edits_others_and_the_group(party):
    ben = party.fill(2)["Ben"]
    assert ben.post(edit_url(party, "Ana"), name="Oops").status == 403
    assert ben.post(f"{party.group}/settings", name="Mine", time_zone="UTC").status == 403
    assert ben.post(party.group, name="Kim").status == 403


def test_a_person_has_several_groups_and_a_resent_form_makes_one(party):
    for _ in range(2):
        home = party.host.post("/groups/new", name="The club")
    assert sorted(each.text for each in home.select("h2")) == ["Ana's game night", "The club"]


def test_players_get_looks_of_their_own(party):
    avatars = party.fill(11).host.stage().select(".chips .avatar")
    assert len({tuple(each["class"]) for each in avatars}) == 11
    assert len({each.img["src"] for each in avatars}) == 11


def test_a_removed_member_cannot_return_through_a_reopened_evening(party):
    party.fill(2).host.post(f"{party.url}/close")
    party.host.tap("Remove Ben", on=edit_url(party, "Ben"))
    party.host.tap("Reopen this one")
    assert party["Ben"].get(party.join_url).status == 404


def test_a_removed_member_loses_the_group_even_as_its_host(party):
    party.fill(2).host.post(f"{party.url}/host", player=party.player_id("Ben"))
    party.host.tap("Remove Ben", on=edit_url(party, "Ben"))
    assert party["Ben"].get(f"{party.group}/scores").status == 404
    assert party.seated() == ["Ana"]
    assert party["Ben"].get(party.join_url).status == 404
