"""The WebAssembly build and its host, beside native code."""

import base64
import json
import math
import random
import subprocess

import numpy as np
import pytest

from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.locations import EXAMPLES
from ashdeck.engine.seeds import Seeds
from ashdeck.exports.prototype.runtimes import node_path
from ashdeck.exports.wasm import building, target
from ashdeck.exports.wasm.binary import module_of
from ashdeck.exports.wasm.sending import batch_machine, machine_script, stepped_machine
from ashdeck.workspace.loading import load
from tests.exports.programs import needed

pytestmark = pytest.mark.slow


def under_node(body, given):
    script = f"""{machine_script()}
    const given = {json.dumps(given)};
    (async () => {{ {body} }})().then((found) => console.log(
        JSON.stringify(found, (_, value) => typeof value === "bigint" ? String(value) : value)));"""
    node = needed(node_path(), "Node")
    return json.loads(subprocess.check_output([node, "-"], input=script, text=True, timeout=120))


def tuned(name, bot=None, **bot_values):
    game = load(name, bot=bot)
    return game.with_values({f"bot.{key}": value for key, value in bot_values.items()})


@pytest.mark.parametrize(
    ("game", "games"),
    [
        (lambda: tuned("merge"), 30_000),  # more than the host plays at once
        (lambda: tuned("deckbuilder", "script"), 200),
        (lambda: tuned("deckbuilder", "search", playouts=20, mistakes=0.1), 20),
        (lambda: tuned("idle-economy"), 20),
        (lambda: tuned("tic-tac-toe", "search", playouts=90).with_seats("search", "random"), 30),
        (lambda: tuned("pig-duel", "search", playouts=20), 4),
    ],
    ids=["many", "script", "race", "decimals", "tree", "seats"],
)
def test_whole_games_give_every_number_that_native_code_gives(game, games):
    game = game()
    seeds = Seeds.sample(games + 3, stream=5).array(3)
    results, *table = under_node(
        """const machine = await Machine.load(given);
        machine.derive();
        const { results, table } = machine.play(machine.seeds(5, 3, given.games));
        return [results, ...table].map((row) => Array.from(row));""",
        batch_machine(game) | {"games": games},
    )
    native = game.simulator.play(game.spec, game.bot, seeds)
    assert results == native.results.tolist()
    for got, wanted in zip(table, native.metrics.values(), strict=False):
        assert list(map(int, got)) == wanted.view(np.int64).tolist()


def test_search_chooses_the_same_moves_one_at_a_time():
    game = tuned("tic-tac-toe", "search", playouts=30, mistakes=0.2)
    moves = under_node(
        """const machine = await Machine.load(given), moves = [];
        for (machine.reset(9); !machine.result(); machine.step(moves.at(-1))) {
          moves.push(machine.think());
        }
        return moves;""",
        stepped_machine(game, thinks=True),
    )
    assert list(map(int, moves)) == game.simulator.thinker(game.spec, game.bot).moves(9).tolist()


def test_the_hosts_sum_rounds_as_pythons_does():
    draw = random.Random(1)
    lists = [[], [1.0, 2.0**-53, 2.0**-200], [1.0, -(2.0**-54), -(2.0**-200)], [1e100, 1, -1e100]]
    lists += [
        [draw.uniform(-1, 1) * 10 ** draw.randint(-9, 9) for _ in range(9)] for _ in range(99)
    ]
    found = under_node("return given.map(exactSum);", lists)
    assert list(map(float, found)) == list(map(math.fsum, lists))


def worked_out(instructions, pairs, *, is_sheet=True):
    """The 128 bits of %found, from each pair as %left and %right."""
    text = f"""declare {{i64, i1}} @llvm.smul.with.overflow.i64(i64, i64)
    define i64 @work(ptr %a, ptr %b) {{
        %left = load i128, ptr %a
        %right = load i128, ptr %b
        {instructions}
        store i128 %found, ptr %a
        ret i64 0
    }}"""
    module = module_of(target.linked([text], {"work": "work"}, is_sheet=is_sheet))
    found = under_node(
        """const memory = new WebAssembly.Memory({ initial: 2 });
        const stack = new WebAssembly.Global({ value: "i32", mutable: true }, 65536);
        const table = new WebAssembly.Table({ element: "anyfunc", initial: 1 });
        const env = { __linear_memory: memory, __stack_pointer: stack };
        const { instance } = await WebAssembly.instantiate(
          Buffer.from(given.code, "base64"), { env: { ...env, __indirect_function_table: table } });
        const words = new BigUint64Array(memory.buffer, 65536, 4);
        return given.pairs.map((pair) => {
          words.set(pair.flatMap((number) => [BigInt(number), BigInt(number) >> 64n]));
          instance.exports.work(65536, 65552);
          return words[0] + (words[1] << 64n);
        });""",
        {"code": base64.b64encode(module.code).decode(), "pairs": np.array(pairs, str).tolist()},
    )
    return list(map(int, found))


@pytest.mark.parametrize("is_sheet", [True, False])
@pytest.mark.parametrize("operation", ["mul", "shl", "lshr", "ashr"])
def test_arithmetic_in_128_bits(operation, is_sheet):
    draw, whole = random.Random(2), 2**128
    rights = [draw.getrandbits(128) if operation == "mul" else by for by in range(128)]
    pairs = [(draw.getrandbits(128), right) for right in rights]
    found = worked_out(f"%found = {operation} i128 %left, %right", pairs, is_sheet=is_sheet)
    work = {
        "mul": lambda a, b: a * b,
        "shl": lambda a, b: a << b,
        "lshr": lambda a, b: a >> b,
        "ashr": lambda a, b: (a - (a >> 127) * whole) >> b,
    }[operation]
    assert found == [work(*pair) % whole for pair in pairs]


def test_a_product_overflows_exactly_beyond_64_bits():
    instructions = """%x = trunc i128 %left to i64
        %y = trunc i128 %right to i64
        %pair = call {i64, i1} @llvm.smul.with.overflow.i64(i64 %x, i64 %y)
        %product = extractvalue {i64, i1} %pair, 0
        %over = extractvalue {i64, i1} %pair, 1
        %wide = zext i64 %product to i128
        %found = select i1 %over, i128 -1, i128 %wide"""
    sizes = [0, 1, 7, 2**31 - 1, 2**31, 2**32, 3_037_000_499, 3_037_000_500, 2**62]
    numbers = [*sizes, *(-size for size in sizes), -(2**63)]
    pairs = [(a, b) for a in numbers for b in numbers]
    wanted = [a * b % 2**64 if -(2**63) <= a * b < 2**63 else 2**128 - 1 for a, b in pairs]
    assert worked_out(instructions, pairs) == wanted


def test_code_that_needs_a_library_is_refused():
    text = """declare i64 @labs(i64)
    define i64 @work(i64 %a) {
        %found = call i64 @labs(i64 %a) nobuiltin
        ret i64 %found
    }"""
    with pytest.raises(AshdeckError, match="calls labs"):
        module_of(target.linked([text], {"work": "work"}, is_sheet=True))


def test_another_tuning_is_not_built_again(monkeypatch):
    first = batch_machine(load("merge"))
    monkeypatch.setattr(building, "linked", None)
    second = batch_machine(load("merge").with_values(slots=7))
    assert (second["code"] == first["code"], second["values"] == first["values"]) == (True, False)


def test_what_cannot_be_sent_says_why():
    with pytest.raises(InputError, match=r"is a plug-in.*rule sheet"):
        stepped_machine(load(EXAMPLES / "plugins" / "risk.py"))
    with pytest.raises(InputError, match=r"perfect cannot be sent.*Choose search"):
        batch_machine(load("tic-tac-toe", bot="perfect"))
