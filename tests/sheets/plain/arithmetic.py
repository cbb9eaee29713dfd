"""The language's numbers and luck, in Python's own ints and floats."""

import math

MASK = 2**64 - 1
LN2_HIGH, LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
ROUNDINGS = "floor", "ceil", "round", "roundup", "rounddown"


class Fault(Exception):
    """A run-time error. Its text is a part of the product's message."""


def require(test, problem):
    if not test:
        raise Fault(problem)


def checked(number):
    if isinstance(number, float):
        require(math.isfinite(number), "gives a number beyond ±1.8")
    else:
        require(-(2**63) <= number < 2**63, "gives a number beyond ±9.2")
    return number


def whole(number):
    checked(abs(int(number)) if isinstance(number, float) else number)
    require(number == int(number), "gives a fraction")
    return int(number)


def alike(*numbers):
    """Where a whole number meets a double, it becomes one."""
    return [*map(float, numbers)] if any(isinstance(n, float) for n in numbers) else numbers


def quotient(a, b):
    require(b != 0, "divides by zero")
    return checked(float(a) / float(b))


def combined(op, a, b):
    a, b = alike(a, b)
    if op in "+-*":
        return checked(a + b if op == "+" else a - b if op == "-" else a * b)
    require(b != 0, "divides by zero")
    if not isinstance(a, float):
        return checked(a % b if op == "%" else a // b)
    times = floor(quotient(a, b))
    if op != "%":
        return times
    rest = checked(a - b * times)
    return rest if (rest < 0) == (b < 0) else 0.0


def floor(x):
    return x if abs(x) >= 2**52 else float(math.floor(x + min(abs(x) * 2**-48, 2**-10)))


def _to_whole(op, x):
    if abs(x) >= 2**52:
        return x
    if op in ("floor", "ceil"):
        return floor(x) if op == "floor" else -floor(-x)
    size = {"round": floor(abs(x) + 0.5), "roundup": -floor(-abs(x)), "rounddown": floor(abs(x))}
    return math.copysign(size[op], x)


def rounded(op, x, to=None):
    if to is None:
        return _to_whole(op, x) if isinstance(x, float) else x
    if op in ("floor", "ceil"):
        return checked(_to_whole(op, quotient(x, to)) * to)
    scale = power(10, min(abs(to), 308))
    scaled = x / scale if to < 0 else x * scale
    if abs(scaled) >= 2**52:
        return float(x)
    return checked(_to_whole(op, scaled) * scale if to < 0 else _to_whole(op, scaled) / scale)


def sqrt(x):
    require(x >= 0, "takes a root")
    return math.sqrt(x)


def exp(x):
    x = min(max(float(x), -800.0), 800.0)
    twos = math.floor(x * 1.4426950408889634 + 0.5)
    rest, total = (x - twos * LN2_HIGH) - twos * LN2_LOW, 1.0
    for term in range(13, 0, -1):
        total = total * rest / term + 1
    return checked(total * 2.0 ** (twos // 2) * 2.0 ** (twos - twos // 2))


def ln(x):
    require(x > 0, "takes the logarithm")
    mantissa, twos = math.frexp(x)
    if mantissa * 2 <= math.sqrt(2):
        mantissa, twos = mantissa * 2, twos - 1
    ratio, total = (mantissa - 1) / (mantissa + 1), 0.0
    for term in range(11, 0, -1):
        total = (total + 1 / (2 * term + 1)) * (ratio * ratio)
    return twos * LN2_HIGH + ((ratio + ratio * total) * 2 + twos * LN2_LOW)


def log10(x):
    found = ln(x) / 2.302585092994046
    near = float(math.floor(found + 0.5))
    return near if abs(found - near) <= abs(near) * 2**-51 else found


def power(base, exponent):
    far = min(abs(float(exponent)), 2.0**62)
    total, square, rest = 1.0, float(base), far % 1
    for bit in reversed(f"{int(far):b}"):
        total, square = total * square if bit == "1" else total, square * square
    if rest:
        total *= sqrt(base) if rest == 0.5 or base <= 0 else exp(rest * ln(base))
    if exponent >= 0:
        return checked(total)
    require(base != 0, "divides by zero")
    return checked(1 / total if total else math.inf)


def _mixed(value):
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & MASK
    return value ^ value >> 31


class Dice:
    def __init__(self, seed):
        self.counter = _mixed(seed)

    def below(self, bound):
        require(bound >= 1, f"draws from {bound} possibilities")
        self.counter = self.counter + 0x9E3779B97F4A7C15 & MASK
        return _mixed(self.counter) * bound >> 64

    def fraction(self):
        return self.below(2**53) / 2**53

    def roll(self, sides):
        return self.below(sides) + 1

    def between(self, low, high):
        require(low <= high, f"draws between {low} and")
        return low + self.below(checked(high - low) + 1)

    def chance(self, k, n=None):
        return self.fraction() < k if n is None else self.below(n) < k

    def uniform(self, a, b):
        return checked(float(a) + (float(b) - float(a)) * self.fraction())

    def normal(self, mean, sd):
        while True:
            u, v = 2 * self.fraction() - 1, 2 * self.fraction() - 1
            if 0 < (s := u * u + v * v) < 1:
                return checked(mean + sd * (u * math.sqrt(-2 * ln(s) / s)))

    def shuffle(self, items):
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
