import threading

import pytest

import ashdeck
from ashdeck import InputError, Runner, Seeds, Target, Targets
from ashdeck.studies.patches.dials import Dial
from tests.studies.patches.arena import START, arena, chance

AXES = ["hp=40:160", "armour=0:40", "depth=0:30", "pace=20:120", "paint"]


def bands(casual, expert, *more, reach=0.04):
    rates = {"casual": casual, "expert": expert}
    return Targets((*(Target(r - reach, r + reach, bot) for bot, r in rates.items()), *more))


def is_true_of(patch, targets):
    values = START | patch.values
    return all(t.low <= chance(t.bot, **values) <= t.high for t in targets.targets if not t.metric)


@pytest.fixture(scope="module")
def found():
    """Both bots are to win more, by the same log-odds: either `hp` or `armour` does it alone."""
    return ashdeck.balance(arena(), bands(0.5, 0.88), AXES)


def test_each_patch_is_another_way_and_the_smallest_comes_first(found):
    assert [list(patch.values) for patch in found.patches] == [["hp"], ["armour"]]
    assert all(patch.fits and is_true_of(patch, bands(0.5, 0.88)) for patch in found.patches)
    assert (found.fits, found.conflicts, found.stopped_at) == (True, (), None)


def test_a_patch_reads_as_notes_and_takes_a_round_value(found):
    assert found.patches[0].notes == ("Boss HP: 100 → 80 (−20%)",)
    assert str(found) == "1 change meets both targets: hp 100 → 80."
    assert found.patches[0].game.value("hp") == 80


def test_every_figure_is_from_fresh_seeds_and_the_table_and_chart_agree(found):
    findings, fresh = found.findings(), Seeds.sample(4000, stream=2)
    for column, game in ("Before", found.game), ("Patch 1", found.patches[0].game):
        rate = ashdeck.simulate(game.with_bot("casual"), games=fresh).win_rate.rate
        assert f" {rate:.1%} (" in findings.table[column][0]
        assert findings.plots[0].data.query("series == @column")["x"].iloc[0] == rate
    assert [figure.value for figure in findings.figures] == ["0 of 2", "2 of 2", "1"]


def test_values_that_the_game_forbids_are_left_out_and_named():
    found = ashdeck.balance(arena(), bands(0.425, 0.845), "armour=10:16")
    assert found.fits
    assert "unlucky" in found.notes[-1]


def test_several_numbers_move_when_no_one_will_do_and_no_more_than_must():
    wanted = bands(0.2, 0.93, Target(8.9, 9.1, metric="turns"), Target(9, 9, metric="turns:p50"))
    best = ashdeck.balance(arena(), wanted, AXES).patches[0]
    assert set(best.values) in ({"hp", "depth", "pace"}, {"armour", "depth", "pace"})
    assert best.fits
    assert is_true_of(best, wanted)
    assert best.values["pace"] in (89, 90, 91)


def test_a_game_that_meets_its_targets_is_left_alone():
    found = ashdeck.balance(arena(), bands(0.27, 0.73), AXES)
    assert ([patch.values for patch in found.patches], found.fits) == ([{}], True)
    assert str(found) == "Nothing needs to change: the game meets both targets."


def test_the_score_shows_the_way_out_of_a_stuck_win_rate():
    game = arena(hp=1900)
    assert ashdeck.simulate(game.with_values(hp=400)).win_rate.wins == 0
    found = ashdeck.balance(game, bands(0.27, 0.73), "hp=0:2000:2")
    assert found.fits
    assert found.games < 150_000


@pytest.mark.slow
def test_targets_in_conflict_are_named_with_their_trade_off_and_the_innocent_are_not():
    wanted = bands(0.7, 0.3, Target(7.8, 8.2, metric="turns"), Target(50, 60, metric="turns:p90"))
    found = ashdeck.balance(arena(), wanted, AXES[:1] + AXES[2:4])
    alone, pair = found.conflicts
    assert alone.targets == ("90th percentile of turns (expert bot)",)
    assert "got no nearer than 12 (wanted: 50 to 60)" in str(alone)
    assert pair.targets == ("casual bot", "expert bot")
    for trade in pair.trade_offs:  # with no depth the two are equal, which is as near as they get
        casual, expert, *_ = (s.measured.estimate for s in trade.patch.after.standings)
        assert abs(casual - expert) < 0.06
        assert trade.patch.after.standings[1 - trade.place].verdict.outcome != "fail"
    [nearest] = found.patches
    assert not found.fits
    assert (nearest.values["depth"], nearest.after.standings[2].is_inside) == (0, True)
    assert "“casual bot” and “expert bot” conflict" in str(found)
    assert found.findings().plots[0].kind == "scatter"


def test_with_no_axis_it_picks_the_numbers_that_matter():
    found = ashdeck.balance(arena(), bands(0.5, 0.88))
    assert {axis.path for axis in found.axes} == {"hp", "armour", "depth"}
    assert found.fits
    assert "No numbers were named" in found.notes[0]


def test_it_repeats_with_any_workers_and_no_cache(found):
    again = ashdeck.balance(arena(), bands(0.5, 0.88), AXES, runner=Runner(workers=3, cache=False))
    assert again.to_frame().equals(found.to_frame())
    assert (again.games, again.patches[1].values) == (found.games, found.patches[1].values)


@pytest.mark.parametrize("stop", ["cancel", "interrupt"])
def test_a_stopped_search_gives_its_best_so_far_and_a_budget_repeats_it(found, stop):
    cancel, seen = threading.Event(), []

    def progress(done, total):
        seen.append(done)
        assert done <= total
        if done > 20_000 and not cancel.is_set():
            cancel.set()
            if stop == "interrupt":
                raise KeyboardInterrupt

    runner = Runner(progress=progress, cancel=cancel, cache=False)
    stopped = ashdeck.balance(arena(), bands(0.5, 0.88), AXES, runner=runner)
    assert str(stopped).startswith("Stopped early.")
    assert stopped.patches[0].values
    assert 0 < stopped.stopped_at < stopped.games < found.games
    again = ashdeck.balance(arena(), bands(0.5, 0.88), AXES, budget=stopped.stopped_at)
    assert again.to_frame().equals(stopped.to_frame())


def test_a_budget_of_nothing_shows_the_game_as_it_is():
    found = ashdeck.balance(arena(), bands(0.5, 0.88), budget=0)
    assert (found.patches, found.fits, len(found.findings().table)) == ((), False, 2)


def test_a_dial_holds_the_present_value_and_walks_a_long_range_in_round_steps():
    assert Dial.of(arena(), "hp=10:50:20").values == (10, 30, 50, 100)
    assert Dial.of(arena(), "hp=3:2000").values[:3] == (10, 20, 30)


@pytest.mark.parametrize(
    ("axes", "told"),
    [
        (["hp=1:9", "hp=5:7"], "hp has 2 ranges"),
        (["hp=100:100"], "only its present value"),
        (["armor=1:9"], "Did you mean armour"),
        (["hp=9:1"], "smaller value first"),
        (["hp"] * 31, "limit is 30"),
    ],
)
def test_bad_ranges_are_refused_before_any_game(axes, told):
    game = arena()
    with pytest.raises(InputError, match=told):
        ashdeck.balance(game, bands(0.5, 0.88), axes)
    assert game.simulator.played == 0


@pytest.mark.slow
def test_every_class_is_brought_into_the_band_as_matchups_then_shows():
    wanted = Targets((Target(0.4, 0.6, metric="matchup:*"),), games=400)
    axes = [f"players.{name}.health=12:36:2" for name in ("Smith", "Witch", "Poacher")]
    found = ashdeck.balance(ashdeck.load("class-duel"), wanted, axes)
    assert found.before.outcomes[1:] == ["fail", "fail"]
    assert found.played_by == "classes against each other"
    table = ashdeck.matchups(found.patches[0].game, games=Seeds.sample(400, stream=2)).matrix
    shares = [standing.measured.estimate for standing in found.patches[0].after.standings]
    assert shares == pytest.approx([(sum(row) - 0.5) / 2 for row in table])
    assert found.fits
