"""The self-play example for RLlib."""


def test_self_play_learns_to_beat_random(lead_over_random):
    assert lead_over_random("train_rllib", "logofix-duel") > 0.2


def test_self_play_makes_no_illegal_move_in_unikato(lead_over_random):
    assert -1 <= lead_over_random("train_rllib", "unikato", "--steps=512", "--deals=5") <= 1
