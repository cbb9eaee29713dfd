"""Chooses which functions to inline, and cuts the rest into units that are compiled one by one.

So the time to compile grows in line with the rules, and Ctrl-C is heard between units.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from ashdeck.sheets.compiler.llvm_text import Code, Tags

_UNIT_LINES = 6_000
_TINY_LINES = 60
_COPIED_LINES = 500
"""The most that inlining one function everywhere may add."""
_GROWN_LINES = 2_000
"""A function grows to no more than this by inlining, unless its callees are tiny."""


def inlined_names(functions: Mapping[str, Code], *, is_small: bool) -> set[str]:
    if is_small:
        return set(functions)
    uses = Counter(name for code in functions.values() for name in code.calls)
    sizes, inlined = {name: len(code.lines) for name, code in functions.items()}, set()
    order = list(_callees_first(functions))
    for name in order:
        sizes[name] += sum(sizes[callee] for callee in functions[name].calls if callee in inlined)
        is_cheap = (
            sizes[name] * (uses[name] - 1) <= _COPIED_LINES and sizes[name] <= _GROWN_LINES // 2
        )
        if (is_cheap or sizes[name] <= _TINY_LINES) and name not in functions[name].calls:
            inlined.add(name)
    grown = dict.fromkeys(functions, 0)
    for name in order:
        for callee in functions[name].calls:
            if callee in inlined and sizes[callee] > _TINY_LINES:
                grown[name] += sizes[callee]
                inlined -= {callee} if grown[name] > _GROWN_LINES else set()
    return inlined


def _callees_first(functions: Mapping[str, Code]) -> Iterator[str]:
    """Leaves out those that lead to a circle of several functions."""
    waiting = {name: set(code.calls) - {name} for name, code in functions.items()}
    callers: dict[str, list[str]] = {name: [] for name in functions}
    for name, code in functions.items():
        for callee in dict.fromkeys(code.calls):
            if callee != name:
                callers[callee].append(name)
    ready = [name for name, callees in waiting.items() if not callees]
    for name in ready:
        yield name
        for caller in callers[name]:
            waiting[caller].discard(name)
            ready += [] if waiting[caller] else [caller]


def unit_texts(
    functions: Mapping[str, Code], entries: list[str], inlined: set[str], tags: Tags
) -> list[str]:
    """The first has the entries. Each has its own copy of what it inlines."""
    sizes: dict[str, int] = {}
    for name in *_callees_first(functions), *functions:
        inner = (sizes.get(callee, 0) for callee in functions[name].calls if callee in inlined)
        sizes.setdefault(name, len(functions[name].lines) + sum(inner))
    groups, lines = [list(entries)], sum(sizes[name] for name in entries)
    for name in (name for name in functions if name not in inlined and name not in entries):
        if lines + sizes[name] > _UNIT_LINES:
            groups.append([])
            lines = 0
        groups[-1].append(name)
        lines += sizes[name]
    return [_unit_text(functions, group, inlined, tags) for group in groups]


def _unit_text(functions: Mapping[str, Code], own: list[str], inlined: set[str], tags: Tags) -> str:
    parts: dict[str, str] = {}
    waiting = list(own)
    for name in waiting:
        code = functions[name]
        if name in parts:
            continue
        if name not in inlined and name not in own:
            parts[name] = f"declare {code.header()} nounwind"
            continue
        linkage = "" if name in own else "internal "
        inlining = "alwaysinline" if name in inlined else ""
        parts[name] = f"define {linkage}{code.header()} nounwind {inlining} {code.body()}"
        parts |= {line: line for line in code.intrinsics}
        waiting += code.calls
    return "\n".join((*parts.values(), str(tags)))
