"""For each study, what a reader would say from its table and charts alone.

A reader yields phrases that the headline must hold, and asserts that table and charts agree.
"""

import re
from itertools import permutations

import pytest

from ashdeck.core.wording import and_list, counted, number, percent, points
from ashdeck.studies.insight.ranking import score_text

READERS = {}


def reads(study):
    return lambda reader: READERS.setdefault(study, reader)


def tallest(bars, total=None):
    """The names of the bars that are highest to the nearest percent, and that share."""
    shares = (bars / (total or bars.sum())).map(lambda share: percent(share, 0))
    top = shares[bars.idxmax()]
    return list(shares.index[shares == top]), top


def marked(plot, label):
    return [marker.value for marker in plot.markers if re.search(label, marker.label)]


@reads("anatomy")
def anatomy(table, plots):
    assert len(plots[0].data) == len(table)
    fields = {field.split(" = ")[0] for cell in table["Driven by"] for field in cell.split(", ")}
    yield f"{counted(len(table), 'mechanic')}, driven by {counted(len(fields), 'field')}"
    yield "broke" if table["Check"].str.contains("Broken").any() else "every invariant held"


@reads("strategies")
def strategies(table, plots):
    rows = table.set_index("Bot")
    for plot in [plot for plot in plots if plot.kind == "interval"]:
        gaps = plot.data.set_index("y")
        column = "Win rate" if "win rate" in plot.title else "Mean score"
        means = rows[column].str.split(" ").str[0]
        leaders, beaten = gaps[~(gaps["high"] < 0)], gaps[gaps["high"] < 0]
        yield f"the {and_list(leaders.index)} bot{'s' if len(leaders) > 1 else ''}"
        if (leaders["low"] != 0).any():
            yield "luck could explain the order"
            yield and_list(means[leaders.index])
        elif len(beaten):
            rival = beaten["x"].idxmax()
            yield f"{means[leaders.index[0]]} against {means[rival]} for {rival}"
            if column == "Mean score":
                yield f"a lead of {score_text(-beaten['high'][rival], whole_from=100)}"
    curve = next(plot for plot in plots if plot.kind == "line")
    ahead = curve.data[curve.data["series"] == curve.data["series"][0]].set_index("x")["y"]
    crossings = ahead.index[(ahead >= 0.5).astype(int).diff().fillna(0) != 0]
    assert set(marked(curve, "boundary")) <= set(crossings)
    if crossings.empty:
        ends = dict.fromkeys(percent(share, 0) for share in (ahead.min(), ahead.max()))
        yield f"on {' to '.join(ends)} of seeds"
    else:
        yield [
            f"{'reaches' if ahead[at] >= 0.5 else 'falls below'} 50% at"
            f" {curve.x.title.split(' · ')[-1]} {number(at)}"
            for at in marked(curve, "boundary")
        ]


@reads("opening-hands")
def opening_hands(table, plots):
    bars = plots[0].data.query("series == 'As tuned'")
    ends = bars["x"].str.split("–")
    low, high = ((ends.str[end].astype(int) * bars["y"]).sum() for end in (0, -1))
    mean, variance = table["Mean damage in hand"][0], table["Variance"][0]
    assert low - 0.001 <= mean <= high + 0.001
    yield f"{mean:,.1f} damage on average, give or take {variance**0.5:,.1f}"
    for deck, rate in zip(table["Deck"], table["Win rate"], strict=True):
        yield f"{deck} {rate.split()[0]}"


@reads("play-orders")
def play_orders(table, plots):
    assert plots[0].data["x"].tolist() == table["Damage"].tolist()
    yield f"deals {' to '.join(map(str, sorted({table['Damage'].min(), table['Damage'].max()})))}"


@reads("first-move")
def first_move(table, plots):
    row, dot = table.set_index("Bot").loc["skilled"], plots[0].data.set_index("y").loc["skilled"]
    assert row["Gain in points"].startswith(points(dot["x"]))
    is_level = dot["low"] <= 0 <= dot["high"]
    yield "no measurable difference" if is_level else f"by {points(dot['x'])} points"
    hp = row["Gain in HP left"]
    yield f"{abs(hp):.1f} {'more' if hp >= 0 else 'less'} HP"


@reads("junk")
def junk(table, plots):
    curve = plots[0].data.set_index("x")["y"]
    assert curve.map(percent).tolist() == table["Win rate"].tolist()
    falls = curve.index[(curve < 0.5) & (curve.shift() >= 0.5)]
    if falls.empty:
        yield f"{percent(curve.iloc[-1])} with {counted(int(curve.index[-1]), 'junk card')}"
        yield "stays at 50% or more" if curve[0] >= 0.5 else f"only {percent(curve[0])}"
    else:
        deck = table.set_index("Junk cards")["Deck size"][falls[0]]
        yield f"falls below 50% at {counted(int(falls[0]), 'junk card')}, a deck of {deck}"


@reads("run-ends")
def run_ends(table, plots):
    bars = plots[0].data.set_index("y")["x"]
    ended = (table["Died"] + table["Out of turns"]) / table["Reached it"][0]
    assert bars.iloc[1:].tolist() == pytest.approx(ended.tolist())
    yield f"wins {percent(bars['Won'])} of {table['Reached it'][0]:,}"
    if len(table) > 1:
        fights, share = tallest(bars.iloc[1:], total=1)
        yield and_list("{} ({})".format(*fight.split(". ")) for fight in fights)
        yield f"the most: {share} of all runs"


@reads("waves")
def waves(table, plots):
    bars, rows = plots[0].data.groupby("x")["y"].sum(), table.set_index("Wave")
    assert bars[rows.index].tolist() == pytest.approx(rows["Lives lost"].tolist(), abs=0.006)
    costliest, share = tallest(bars)
    yield [f"wave {and_list(costliest)} costs", f"waves {and_list(costliest)} cost"]
    yield f"{share} of all lives lost"
    deadliest, share = tallest(rows["Games lost in it"])
    if deadliest != costliest:
        yield [f"{and_list(deadliest)} {verb} the most games: {share}" for verb in ("end", "ends")]
    enemies, share = tallest(plots[1].data.groupby("series", sort=False)["y"].sum())
    yield f"{and_list(enemies)}, with {share} of the leaks"


@reads("layouts")
def layouts(table, plots):
    dots = plots[0].data.set_index("y")
    assert dots["x"].map(percent).tolist() == table["Win rate"].tolist()
    best, alone = dots["x"].iloc[:-1].idxmax(), dots.iloc[-1]
    yield f"found, {best}, is"
    yield f"wins {percent(dots['x'][best])}"
    is_close = dots["low"][best] <= alone["high"] and alone["low"] <= dots["high"][best]
    doubt = ", a gap that may be luck" if is_close and dots["x"][best] != alone["x"] else "."
    yield f"against {percent(alone['x'])} for the skilled bot by itself{doubt}"
    for order in table["Order of purchases"][0].split(" → "):
        yield f"at {order.split()[-1]}"


@reads("pity")
def pity(table, plots):
    ended = table.set_index("Measure").loc["Ended early by one"]
    yield f"Without pity, {ended['Without pity']} of games end early"
    yield f"{ended['With pity']} do"


@reads("cascades")
def cascades(table, plots):
    clears, gems = (plot.data.set_index("x")["y"] for plot in plots)
    assert clears.map(percent).tolist() == table["Share of moves"].tolist()[: len(clears)]
    longer = table["Moves"][2:].sum() / table["Moves"].sum()
    yield f"{percent(clears[1])} of matching moves clear once"
    yield f"{percent(clears[2])} clear twice, and {percent(longer)} three times or more"
    charted = (gems.index * gems).to_numpy().sum()  # the chart leaves out a thousandth of the moves
    yield [f"clears {charted + tail:.1f} gems" for tail in (0, 0.1, 0.2)]


@reads("rhythm")
def rhythm(table, plots):
    scores, targets = plots[1].data.set_index("x")["y"], marked(plots[1], "target")
    assert scores.iloc[-1] == table["Points"].sum() == plots[0].data["y"].sum()
    yield f"scored {scores.iloc[-1]:,} in {len(table)} moves"
    for target in targets:
        reached = scores.index[scores >= target]
        yield f"on move {reached[0]}" if len(reached) else f"by {target - scores.iloc[-1]:,}"
    lulls = "".join("c" if clears > 1 else "-" for clears in table["Clears"]).split("c")
    yield f"no cascade was {counted(max(map(len, lulls)), 'move')}"


@reads("moves-needed")
def moves_needed(table, plots):
    curve, bars = (plot.data.set_index("x")["y"] for plot in plots)
    assert curve.tolist() == pytest.approx(bars.cumsum().tolist())
    assert table["Which wins"].tolist() == curve[table["Give moves"]].map(percent).tolist()
    [moves] = marked(plots[0], "this level")
    yield f"Half of the games are won within {curve.index[curve >= 0.5][0]} moves"
    enough = curve.index[curve >= 0.9]
    yield f"and nine in ten within {enough[0]}" if len(enough) else "not nine in ten"
    yield f"{moves} moves, the win rate is {percent(curve[moves])}"


@reads("near-misses")
def near_misses(table, plots):
    near = plots[0].data.query("series == 'Near miss'")
    assert plots[0].data["y"].sum() == pytest.approx(1)
    yield [f"{percent(near['y'].sum() + slip)} of lost games are near" for slip in (-1e-9, 1e-9)]
    yield f"at most {near['x'].max()}%"
    missed = table.set_index("Goal")["Missed in lost games"].str.rstrip("%").astype(float)
    if len(missed) > 1:
        yield missed.idxmax()
        yield [
            f"in {percent(missed.max() / 100 + slip, 0)} of lost games" for slip in (-5e-4, 5e-4)
        ]


@reads("extra-moves")
def extra_moves(table, plots):
    curve, [extra] = plots[0].data.set_index("x")["y"], marked(plots[0], "more move")
    assert curve.map(percent).tolist() == table["Lost games saved"].tolist()
    games = plots[1].data["y"].str.extract(r"\((\d+) game")[0].astype(int)
    assert (plots[1].data["x"] * games).sum() / games.sum() == pytest.approx(curve[extra])
    yield f"With {extra} more moves, {percent(curve[extra])} of lost games are won"
    yield f"to {table.set_index('More moves')['Win rate'][extra]}"


@reads("uncleared")
def uncleared(table, plots):
    cells = plots[0].data.set_index(plots[0].data["x"] + plots[0].data["y"])
    shares = cells["value"][table["Cell"]]
    assert shares.map(percent).tolist() == table["Left in lost games"].tolist()
    yield cells["value"].idxmax()
    yield f"in {cells['label'][cells['value'].idxmax()]} of"


@reads("skill-curve")
def skill_curve(table, plots):
    curve = plots[0].data.set_index("x")["y"]
    assert curve.map(percent).tolist() == table["Clear rate"].tolist()
    yield f"within ±{curve.index[curve == 1].max()} frames"
    yield f"half do up to ±{curve.index[curve >= 0.5].max()}"


@reads("flow-band")
def flow_band(table, plots):
    [width] = marked(plots[0], "you")
    row = table.set_index("Width (cells)").loc[width]
    lines = plots[0].data.query("x == @width").set_index("series")["y"]
    yield f"{counted(width, 'cell')} wide"
    for bot in "casual", "skilled", "expert":
        [error] = marked(plots[0], f"^{bot}$")
        zone = "too easy" if error <= lines["Always clears"] else "in flow"
        zone = "too hard" if error > lines["Half clear"] else zone
        assert row[bot.title()].endswith(zone)
        yield f"{zone} for {bot}"


@reads("game-feel")
def game_feel(table, plots):
    presses = plots[0].data.query("series == 'Press, answered'")["y"].str.split(":").str[0]
    answered = presses.value_counts()
    shares = [percent(answered[setting] / 3, 0) for setting in table["Setting"]]
    assert shares == table["Script answered"].tolist()
    yield f"answers {answered['Both']} with coyote time"
    yield f"{answered['Neither']} with neither"


@reads("frame-checks")
def frame_checks(table, plots):
    yield f"keep {table['Verdict'].str.contains('Holds').sum()} of"


@reads("knockback")
def knockback(table, plots):
    speeds = plots[0].data.query("series == 'In the game'")["y"]
    assert speeds.sum() == pytest.approx(table["Distance (cells)"].iloc[-1])
    yield f"back {counted(table['Distance (cells)'].iloc[-1], 'cell')}"
    yield f"after {(speeds > 0).sum()} frames"


@reads("presentation")
def presentation(table, plots):
    bars = plots[0].data
    assert bars["series"].tolist() == table["Changes"].tolist()
    moves = table["Motion"] != "0.0%"
    shows = ~moves & (table["Bots' games"] == "0.0%") & (table["Cues, camera or clock"] != "0.0%")
    yield f"Of {len(table)} parameters, {moves.sum()} change what"
    yield f"{shows.sum()} only how it is shown: {', '.join(bars['y'][shows])}"


@reads("spending")
def spending(table, plots):
    bars = plots[0].data.set_index("y")
    for style, rate in bars["x"].items():
        yield f"{style} wins {percent(rate)}"
    is_clear = bars["low"].iloc[0] > bars["high"].iloc[1:].max()
    leads = f"{bars['x'].idxmax()} pays best"
    yield leads if is_clear else [leads, "No way of spending clearly leads"]


@reads("takeover")
def takeover(table, plots):
    led = table.set_index(table.columns[0]).query("Leader != 'Too close to call'")["Leader"]
    highest = plots[0].data.pivot(index="x", columns="series", values="y").idxmax(axis=1)
    assert led.tolist() == highest[led.index].tolist()
    turns = led[led != led.shift()]
    assert marked(plots[0], "leads") == list(turns.index[1:])
    if len(turns) == 1:
        yield f"{turns.iloc[0]} is the only way"
        yield f"{highest.index[0]} to {highest.index[-1]}"
    else:
        yield f"{turns.iloc[1]} takes over from {turns.iloc[0]} at {turns.index[1]}"
        yield from (f"then {style} at {value}" for value, style in turns.iloc[2:].items())


@reads("rerolls")
def rerolls(table, plots):
    lines = plots[0].data.pivot(index="x", columns="series", values="y")
    lost = lines["Keeping the gold"] - lines["Rerolling"]
    assert lost.tolist() == table["Interest lost"].tolist()
    yield f"From {lost.index[lost > 0].max() + 1} gold up"
    yield f"can cost {lost.max()} gold"


@reads("lineups")
def lineups(table, plots):
    [here], total = marked(plots[0], "you"), plots[1].data["x"].sum()
    winners = plots[0].data.set_index("x")["y"][here]
    assert winners == table.set_index(table.columns[0])["Winners"][here]
    yield f"{total:,} line-ups within reach"
    yield f"{int(float(f'{winners:.3g}')):,} ({percent(winners / total)})"


@reads("milestones")
def milestones(table, plots):
    times, waits, reached = (plot.data.set_index("y")["x"] for plot in plots)
    goal = table.iloc[-1]
    assert waits.tolist() == table["Wait"].dropna().tolist()
    assert (goal["Reached"], goal["Median tick"]) == (percent(reached.iloc[-1]), times.iloc[-1])
    yield f"{goal['Reached']} of"
    yield f"({goal['Milestone']}), typically at tick {goal['Median tick']}"
    yield f"is {waits.max()} ticks, for {and_list(waits.index[waits == waits.max()])}"


@reads("costs")
def costs(table, plots):
    row, prices = table.iloc[0], plots[0].data.query("series == 'In the game'").set_index("x")["y"]
    for power in 53, 63:
        [level] = marked(plots[0], str(power))
        assert ((prices >= 2.0**power) == (prices.index >= level)).all()
        assert f"{level:,}" == row[f"2^{power} in the game"]
        yield f"2^{power} at level {level:,}"
    yield f"{percent(plots[1].data['y'].iloc[-1])} below"


@reads("motivation")
def motivation(table, plots):
    yield f"from {table['Cost growth'].iloc[0]} to {table['Cost growth'].iloc[-1]}"
    for plot in plots:
        column = table[plot.y.title]
        assert column.astype(float).tolist() == pytest.approx(plot.data["y"].tolist(), abs=0.051)
        yield f"from {column.iloc[0]} to {column.iloc[-1]}"


@reads("progress")
def progress(table, plots):
    gold, tier, free = (plot.data.set_index("x")["y"] for plot in plots)
    for plot in plots:
        assert plot.data["y"].tolist() == table[f"{plot.y.title}, median"].tolist()
    yield f"After {gold.index[-1]:,} steps"
    yield f"holds {gold.iloc[-1]:,} gold and an item of tier {tier.iloc[-1]}, with {free.iloc[-1]}"
    [target] = marked(plots[0], "target")
    reached = gold.index[gold >= target]
    yield f"{target:,} by step {reached[0]:,}" if len(reached) else "short of the target"


@reads("jam")
def jam(table, plots):
    curve, medians = plots[0].data.set_index("x")["y"], table.set_index("At the jam")["Median"]
    assert medians["Steps"] == curve.index[curve >= curve.iloc[-1] / 2][0]
    yield f"at step {medians['Steps']:,}, with {medians['Gold']:,} gold"
    [limit] = marked(plots[0], "step limit")
    yield f"{percent(curve[curve.index <= limit].max())} of games jam within the game's {limit:,}"


@reads("budget")
def budget(table, plots):
    rows, lines = table.set_index("Wave"), plots[0].data.groupby("series", sort=False)["y"]
    assert [list(y) for _, y in lines] == [list(rows["HP"]), list(rows["Damage it buys"])]
    tightest = rows.loc[wave := (rows["Damage it buys"] / rows["HP"]).idxmin()]
    assert plots[1].data["y"].min() == tightest["Damage for each HP"]
    yield f"wave {wave} is the tightest: the {tightest['Gold so far']:,} gold"
    yield f"{tightest['Damage for each HP']:g} damage for each of its {tightest['HP']:,} HP"
    leaky = plots[2].data.query("y > 0.5")["x"].tolist()
    many = f"{len(leaky)} waves (the first is wave {min(leaky, default=0)}) leak"
    yield [f"{and_list(leaky)} leak", f"{leaky[0]} leaks", many] if leaky else "no wave leaks"


@reads("deaths")
def deaths(table, plots):
    assert plots[0].data["value"].sum() == pytest.approx(1)
    top = table[table["Share of kills"] == table["Share of kills"][0]]
    names = [and_list(order) for order in permutations(top["Nearest slot"])]
    yield [f"near {each}: {top['Share of kills'][0]} of kills" for each in names]
    bars = plots[1].data.set_index("y")["x"]
    parts, share = tallest(bars.drop("Leaked"), total=1)
    yield f"at {and_list(part.split()[2] for part in parts)} of the way: {share} of enemies"
    yield f"{percent(bars['Leaked'])} leak"
