"""Jumping from event to event must equal the obvious loop over every tick."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from ashdeck.genres.presets import builtin

MODULUS = 2**31 - 1


def scripted(game, *script):
    return game.with_spec(replace(game.spec, strategy=script)).with_bot("script")


def splitmix(value):
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        value = (value ^ value >> shift) * factor % 2**64
    return value ^ value >> 31


def lehmer(value):
    while True:
        value = value * 48271 % MODULUS
        yield value


def spawned(spec, seed):
    """The first wave, and the stream that its hits draw from."""
    [wave], draws = spec["waves"], lehmer(seed)
    urn = [kind for kind in spec["enemies"][: wave["kinds"]] for _ in range(kind["weight"])]
    spread = wave["gap"] * spec["spawnJitterPermille"] // 1000
    enemies, tick = [], 0
    for number in range(wave["count"]):
        kind = urn[next(draws) % len(urn)]
        kind = spec["enemies"][0] if wave["leader"] and number == 0 else kind
        enemies.append({**kind, "spawn": tick})
        last = next(draws)
        tick += wave["gap"] - spread + last % (2 * spread + 1)
    return enemies, lehmer(splitmix(last) % (MODULUS - 1) + 1)


def hp_left_tick_by_tick(spec, seed):
    enemies, draws = spawned(spec, seed)
    end, jitter = spec["pathLength"] * 10_000, spec["jitterPermille"]
    ready = [0] * len(spec["towers"])
    for tick in range(max(e["spawn"] + end // e["speed"] for e in enemies) + 1):
        for enemy in enemies:
            enemy["at"] = (tick - enemy["spawn"]) * enemy["speed"]
        for number, (slot, tower) in enumerate(zip(spec["slots"], spec["towers"], strict=False)):
            if tick < ready[number]:
                continue
            x, y = slot["position"] * end // 100, slot["offset"] * 1000
            walking = [e for e in enemies if e["hp"] and 0 <= e["at"] <= end]
            seen = [e for e in walking if (e["at"] - x) ** 2 + y**2 <= (tower["range"] * 1000) ** 2]
            if not seen:
                continue
            ranks = {
                "first": [e["at"] for e in seen],
                "strongest": [e["hp"] for e in seen],
                "nearest": [-abs(e["at"] - x) for e in seen],
            }[tower["targeting"]]
            target = seen[ranks.index(max(ranks))]
            near = [e for e in walking if abs(e["at"] - target["at"]) <= tower["splash"] * 1000]
            for enemy in near if tower["splash"] else [target]:
                hit = tower["damage"] * (1000 - jitter + next(draws) % (2 * jitter + 1)) // 1000
                enemy["hp"] = max(0, enemy["hp"] - max(1, hit - enemy["armor"]))
            ready[number] = tick + tower["reload"]
    return [enemy["hp"] for enemy in enemies]


def rows(least, most, **columns):
    cells = {k: st.integers(*v) if isinstance(v, tuple) else v for k, v in columns.items()}
    return st.lists(st.fixed_dictionaries(cells), min_size=least, max_size=most).map(
        lambda found: [{"name": f"n{n}", **row} for n, row in enumerate(found)]
    )


TABLES = st.fixed_dictionaries(
    {
        "waves": rows(
            1, 1, count=(3, 9), gap=(0, 30), kinds=(1, 5), leader=st.sampled_from(["", "n0"])
        ),
        "enemies": rows(1, 4, hp=(20, 200), speed=(300, 3000), armor=(0, 8), weight=(1, 3)),
        "towers": rows(
            4,
            4,
            cost=(0, 0),
            damage=(1, 40),
            range=(5, 50),
            reload=(1, 40),
            splash=st.sampled_from([0, 0, 5, 20]),
            targeting=st.sampled_from(["first", "strongest", "nearest"]),
        ),
        "slots": rows(1, 4, position=(0, 100), offset=(0, 12)),
    }
)
PERMILLE = st.integers(0, 1000)
PARAMS = st.fixed_dictionaries(
    {"pathLength": st.integers(2, 10), "jitterPermille": PERMILLE, "spawnJitterPermille": PERMILLE}
)


@given(TABLES, PARAMS, st.integers(1, MODULUS - 1))
def test_events_equal_ticks(tables, params, seed):
    match = builtin("tower-defense").with_values(params).with_tables(tables).start(seed)
    for slot in range(len(tables["slots"])):
        match.step(f"build {slot} n{slot}")
    match.step("wave")
    expected = hp_left_tick_by_tick(tables | params, seed)
    assert match.buffer.enemy_hp[: len(expected)].tolist() == expected
    assert all(match.invariants().values())
