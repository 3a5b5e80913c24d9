from tests.phones import fields_of


def test_they_draw_guess_and_vote_while_the_visitor_only_shows(small_visit):
    visit = small_visit
    visit.start("draw_pass", seconds=30)
    while (page := visit.wait()).phase != "finished":
        if page.phase == "showing":
            visit.phone.move("skip" if page.moves("skip") else "next")
        else:
            visit.clock.advance(seconds=30)
            visit.phone.stage()
    assert sum(int(each.text) for each in page.select(".score-totals strong")) == 4
    assert fields_of(page.form("Save the drawings as a deck"))["match"]
