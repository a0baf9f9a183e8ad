import pytest

from shedding.bots._evidence import Evidence


def weighed(*gains):
    evidence = Evidence(expected=-0.05)
    for gain in gains:
        evidence.add(gain)
    return evidence


def test_one_lucky_playout_does_not_outweigh_the_first_impression():
    assert weighed(1).lead < 0 < weighed(1, 1, 1).lead


def test_many_playouts_come_to_their_mean():
    evidence = weighed(*[1, 0, 0, -1, 1] * 400)
    assert evidence.lead == pytest.approx(0.2, abs=0.01)
    assert evidence.doubt == pytest.approx((0.56 / 2000) ** 0.5, rel=0.05)
