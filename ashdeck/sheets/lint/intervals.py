"""The range of values that a formula can take, given a range for each state variable.

A range may be wider than the truth, never narrower: what it rules out cannot happen. Only
whole numbers in single variables are followed; anything else may be any value.
"""

from collections.abc import Iterable

from ashdeck.sheets.language.kinds import TRUTH, WHOLE
from ashdeck.sheets.language.program import COMPARISONS, Node
from ashdeck.sheets.limits import HIGHEST, LOWEST

Span = tuple[int, int]
Ranges = tuple[Span, ...]
"""A span for each state variable, then one for the turn. None stands for "cannot happen"."""
ANY = LOWEST, HIGHEST
_FOLLOWED = {"number", "param", "state", "turn", "lookup", "if", "+", "-", "*", "/", "%", "min"}
_FOLLOWED |= {"max", "abs", "dice", "roll", "between"}
_SPANS = {"count": (0, HIGHEST)}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def hull(numbers: Iterable[int]) -> Span:
    clamped = [min(max(number, LOWEST), HIGHEST) for number in numbers]
    return min(clamped), max(clamped)


def joined(first: Ranges | None, second: Ranges | None) -> Ranges | None:
    if first is None or second is None or first is second:
        return first or second
    return tuple(a if a is b else hull(a + b) for a, b in zip(first, second, strict=True))


def with_span(ranges: Ranges, index: int, span: Span) -> Ranges:
    spans = list(ranges)
    spans[index] = span
    return tuple(spans)


class Bounds:
    """Evaluates formulas on ranges, with the parameters and tables at fixed values."""

    def __init__(self, params: list[int], columns: list[list[int]]) -> None:
        self.params, self.columns = params, columns

    def span(self, node: Node, ranges: Ranges) -> Span:
        if node.kind == TRUTH:
            true, false = self.split(node, ranges)
            return hull((0 if false else 1, 1 if true else 0))
        if node.kind != WHOLE or node.op not in _FOLLOWED:
            return _SPANS.get(node.op, ANY)
        if node.op == "if":
            sides = zip(node.args[1:], self.split(node.args[0], ranges), strict=True)
            return hull([n for arm, side in sides if side for n in self.span(arm, side)] or ANY)
        spans = [self.span(operand, ranges) for operand in node.args]
        match node.op, spans:
            case "number", _:
                return node.value, node.value
            case "param", _:
                return self.params[node.value], self.params[node.value]
            case "state" | "turn", _:
                return ranges[node.value if node.op == "state" else -1]
            case "lookup", [(low, high)]:
                cells = self.columns[node.value][max(low, 0) : max(high + 1, 0)]
                return (min(cells), max(cells)) if cells else ANY
            case "+", [(a, b), (c, d)]:
                return hull((a + c, b + d))
            case "-", [(a, b), (c, d)]:
                return hull((a - d, b - c))
            case "*", [left, right]:
                return hull(x * y for x in left for y in right)
            case "/", [left, (low, high)] if low > 0 or high < 0:
                return hull(x // y for x in left for y in (low, high))
            case "%", [(a, b), (low, high)] if low > 0:
                return (a % low,) * 2 if a == b and low == high else (0, high - 1)
            case "min" | "max", _:
                pick = min if node.op == "min" else max
                return pick(low for low, _ in spans), pick(high for _, high in spans)
            case "abs", [(low, high)]:
                return hull((max(low, -high, 0), max(-low, high)))
            case "dice", _:
                return hull((node.value[0], node.value[0] * node.value[1]))
            case "roll", [(_, high)]:
                return 1, max(high, 1)
            case "between", [(low, _), (_, high)]:
                return hull((low, high))
        return ANY

    def split(self, node: Node, ranges: Ranges | None) -> tuple[Ranges | None, Ranges | None]:
        """The ranges in which `node` can be true, and those in which it can be false."""
        if ranges is None:
            return None, None
        if node.op == "truth":
            return (ranges, None) if node.value else (None, ranges)
        if node.op == "not":
            true, false = self.split(node.args[0], ranges)
            return false, true
        if node.op in ("and", "or"):
            going: Ranges | None = ranges
            decided = None
            for operand in node.args:
                true, false = self.split(operand, going)
                going, stopped = (true, false) if node.op == "and" else (false, true)
                decided = joined(decided, stopped)
            return (going, decided) if node.op == "and" else (decided, going)
        if node.op == "chance":
            (fewest, most), (_, out_of) = (self.span(operand, ranges) for operand in node.args)
            return ranges if most > 0 else None, ranges if fewest < out_of else None
        is_compared = node.op in COMPARISONS
        if (
            {part.kind for part in node.args} - {WHOLE, TRUTH}
            if is_compared
            else node.kind != WHOLE
        ):
            return ranges, ranges
        if not is_compared:
            node = Node("!=", (node, Node("number")))
        spans = [self.span(operand, ranges) for operand in node.args]
        true, false = (_given(op, node.args, spans, ranges) for op in (node.op, _OPPOSITE[node.op]))
        return true, false


def _given(op: str, sides: tuple[Node, ...], spans: list[Span], ranges: Ranges) -> Ranges | None:
    for side, span, other, relation in zip(
        sides, spans, spans[::-1], (op, _MIRRORED[op]), strict=True
    ):
        low, high = _narrowed(span, relation, other)
        if low > high:
            return None
        if side.op in ("state", "turn"):
            ranges = with_span(ranges, side.value if side.op == "state" else -1, (low, high))
    return ranges


def _narrowed(span: Span, op: str, other: Span) -> Span:
    low, high = span
    if op == "!=":
        return low + (other == (low, low)), high - (other == (high, high))
    if op in ("<", "<=", "=="):
        high = min(high, other[1] - (op == "<"))
    if op in (">", ">=", "=="):
        low = max(low, other[0] + (op == ">"))
    return low, high
