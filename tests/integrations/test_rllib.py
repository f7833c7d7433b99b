"""The self-play example for RLlib."""


def test_self_play_learns_unikato(score_of):
    assert score_of("train_rllib").low > 0.7


def test_it_learns_logofix(score_of):
    # A score is minus the noes, and random needs almost 5.
    assert score_of("train_rllib", "logofix-solo", "--steps=20480", "--deals=200").low > -3
