from playwright.sync_api import expect

from tests.browser.steps import expect_phase, gather, tap
from tests.browser.werewolf_steps import holding, play_classic, roles_of


def test_eight_phones_play_classic_and_deal_again_in_one_tap(new_phone):
    phones = gather(new_phone, 8)
    winners = play_classic(phones)
    roles = roles_of(phones)
    assert sorted(winners) == sorted(holding(roles, "villager") + holding(roles, "mystic"))
    expect(phones[winners[0]].get_by_text("You win 10 points!")).to_be_visible()

    tap(phones["Ana"], "Play again")
    expect_phase(phones["Hal"], "deal")
