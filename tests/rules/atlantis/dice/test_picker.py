"""The dice picker, against brute force."""

from collections import Counter
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.effort import EFFORT
from tests.rules.atlantis.dice.test_pyramids import pool, pools
from timaeus_rules.atlantis.dice.allocation import take
from timaeus_rules.atlantis.dice.picker import advise
from timaeus_rules.atlantis.dice.pyramids import LADDER
from timaeus_rules.atlantis.tasks.verdicts import Verdict, judge
from timaeus_rules.core.odds import distribution
from timaeus_rules.parsing.dice import MOST_DICE, Die, write_dice


def every_handful(held):
    handfuls = {()}
    for each in held:
        for dice in ((10,) * each.counters, *(pyramid.dice for pyramid in each.pyramids)):
            ends = {dice[:low] + dice[high:] for low in range(len(dice) + 1) for high in range(low, len(dice) + 1)}
            handfuls = {tuple(sorted(a + b)) for a in handfuls for b in ends}
    return handfuls


def judged(dice, difficulty, skill, plans):
    """The chances of too low and of success, by the rules' own verdicts."""
    ways, verdicts = distribution(dice), Counter()
    for total, count in ways.items():
        verdicts[judge(total + plans, difficulty, skill, plans)] += count
    counts = verdicts[Verdict.TOO_LOW], verdicts[Verdict.SUCCESS] + verdicts[Verdict.MARGINAL]
    return tuple(Fraction(count, verdicts.total()) for count in counts)


def small(sizes):
    return sum(sides < 10 for sides in sizes)


deep = st.sampled_from(["4d10 3d8 2d6 1d4", "1d10 4d8 3d6 2d4 1d2", "1d6 3d4 2d2 1d1", "9d10 2d8"]).map(pool)


@settings(max_examples=50 * EFFORT)
@given(
    st.lists(pools | deep, max_size=2),
    st.integers(0, 30) | st.integers(0, 150),
    st.integers(0, 40) | st.integers(0, 300),
    st.integers(-5, 12),
    st.just(MOST_DICE) | st.integers(0, 8),
    st.lists(st.builds(Die, st.sampled_from(LADDER), st.sampled_from([1, -1])), max_size=4),
)
def test_the_likeliest_pool_is_the_best_that_can_be_taken(held, difficulty, skill, plans, most, beside):
    advice = advise(held, difficulty, skill, plans, most=most, beside=beside)
    handfuls = [each for each in every_handful(held) if len(each) <= most]
    odds = {each: judged([*map(Die, each), *beside], difficulty, skill, plans) for each in handfuls}
    best = max(success for _, success in odds.values())
    assert advice.exact
    assert abs(advice.likeliest.success - best) < 1.1e-9
    best *= best > 1e-6
    near = [each for each in odds if best and odds[each][1] > best * 0.9501]
    assert all(small(die.sides for die in advice.sparing.dice) <= small(each) for each in near)
    assert all(len(advice.fewest.dice) <= len(each) for each in near)
    for pick in (advice.likeliest, advice.fewest, advice.sparing):
        assert (pick.too_low, pick.success) == odds[tuple(sorted(die.sides for die in pick.dice))]
        assert pick.success >= best * 0.9499


def test_it_says_how_many_more_dice_would_help():
    advice = advise([pool(counters=2)], 20, 40)
    assert (write_dice(advice.likeliest.dice), advice.extra, round(float(advice.with_extra), 2)) == ("2d10", 3, 0.87)
    assert advise([pool(counters=20)], 20, 40).extra == 0


def test_with_no_hope_it_spends_nothing_and_counts_what_is_missing():
    advice = advise([pool(counters=1)], 20, 40)
    assert (advice.likeliest.dice, advice.extra) == ((), 4)


def test_plans_above_the_skill_leave_a_marginal_success_only_where_banking_is_allowed():
    assert advise([pool(counters=3)], 20, 10, 20).likeliest.success == 0
    assert advise([pool(counters=3)], 20, 10, 20, no_banking=False).likeliest.success == 1


def test_a_small_cap_makes_even_a_large_search_exact():
    advice = advise([pool(*["6d10 5d8 4d6 3d4 2d2 1d1"] * 7)], 20, 80, most=4)
    assert (advice.exact, write_dice(advice.likeliest.dice), advice.extra) == (True, "4d10", 0)


def test_a_large_search_is_marked_and_its_pick_is_legal():
    held = [pool(*["6d10 5d8 4d6 3d4 2d2 1d1"] * 7)]
    advice = advise(held, 60, 80)
    assert (advice.exact, advice.likeliest.success > 0.95) == (False, True)
    assert take(held, (die.sides for die in advice.likeliest.dice))[0].size == 147 - len(advice.likeliest.dice)
