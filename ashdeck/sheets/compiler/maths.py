"""Arithmetic that gives the same bits on every machine: only + - * / and square roots."""

import math

from ashdeck.sheets.compiler.buffers import Fault
from ashdeck.sheets.compiler.frame import Frame, Guard
from ashdeck.sheets.compiler.llvm_text import ANSWER, INT, REAL, Value
from ashdeck.sheets.limits import LOWEST

_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
"""The first has so few bits that its multiples are exact."""
_LN10, _LOG2_E, _ROOT_2 = 2.302585092994046, 1.4426950408889634, 1.4142135623730951
_ALL_WHOLE = 2.0**52
_FORGIVEN_SHARE, _MOST_FORGIVEN = 2.0**-48, 2.0**-10
_EXP_TERMS, _LN_TERMS = 13, 11
_BIAS, _FRACTION_BITS = 1023, 52


def checked(out: Frame, op: str, left: Value, right: Value, guard: Guard = None) -> Value:
    if left.type == REAL:
        return finite(
            out, left + right if op == "+" else left - right if op == "-" else left * right
        )
    name = {"+": "sadd", "-": "ssub", "*": "smul"}[op]
    pair = out.intrinsic(f"{name}.with.overflow.i64", ANSWER, left, right)
    out.fail_if(pair.part(1), Fault.OVERFLOW, guard=guard)
    return pair.part(0)


def finite(out: Frame, value: Value) -> Value:
    out.fail_if(~(size(out, value) < math.inf), Fault.INFINITE)
    return value


def size(out: Frame, value: Value, guard: Guard = None) -> Value:
    if value.type == REAL:
        return out.intrinsic("fabs.f64", REAL, value)
    out.fail_if(value.equals(LOWEST), Fault.OVERFLOW, guard=guard)
    return out.select(value < 0, 0 - value, value)


def real(value: Value) -> Value:
    return value if value.type == REAL else value.cast("sitofp", REAL)


def whole(out: Frame, value: Value) -> Value:
    if value.type != REAL:
        return value
    out.fail_if(size(out, value) >= 2.0**63, Fault.OVERFLOW)
    cut = value.cast("fptosi", INT)
    out.fail_if(real(cut).differs(value), Fault.NOT_WHOLE)
    return cut


def quotient(out: Frame, left: Value, right: Value) -> Value:
    out.fail_if(right.equals(0), Fault.DIVISION)
    return finite(out, left / right)


def divided(out: Frame, op: str, left: Value, right: Value, guard: Guard = None) -> Value:
    """Floor division and its remainder, which has the divisor's sign."""
    if left.type == REAL:
        times = floor(out, quotient(out, left, right))
        if op == "/":
            return times
        rest = finite(out, left - right * times)
        return out.select((rest < 0) ^ (right < 0), 0, rest)
    by_zero, too_big = right.equals(0), left.equals(LOWEST) & right.equals(-1)
    out.fail_if(by_zero, Fault.DIVISION, guard=guard)
    if op == "/":
        out.fail_if(too_big, Fault.OVERFLOW, guard=guard)
    # The processor would trap on either, even under a false guard.
    right = out.select(by_zero | too_big, 1, right)
    rest = left % right
    rounds_down = rest.differs(0) & ((rest ^ right) < 0)
    return (
        rest + out.select(rounds_down, right, 0) if op == "%" else left / right - rounds_down.bits()
    )


def _plain_floor(out: Frame, value: Value) -> Value:
    cut = real(value.cast("fptosi", INT))
    return out.select(size(out, value) < _ALL_WHOLE, out.select(cut > value, cut - 1, cut), value)


def floor(out: Frame, value: Value) -> Value:
    """It forgives the last few bits, so that 114.99999999999999 gives 115."""
    return _plain_floor(out, value + out.least(size(out, value) * _FORGIVEN_SHARE, _MOST_FORGIVEN))


def _to_whole(out: Frame, op: str, value: Value) -> Value:
    if op in ("floor", "ceil"):
        return floor(out, value) if op == "floor" else 0 - floor(out, 0 - value)
    far = size(out, value)
    if op == "round":
        far = out.select(far < _ALL_WHOLE, floor(out, far + 0.5), far)
    else:
        far = _to_whole(out, "ceil" if op == "roundup" else "floor", far)
    return out.select(value < 0, 0 - far, far)


def rounded(out: Frame, op: str, value: Value, to: Value | None = None) -> Value:
    """`to` is a step for floor and ceil, and otherwise a number of digits."""
    if to is None:
        return _to_whole(out, op, value)
    if op in ("floor", "ceil"):
        return finite(out, _to_whole(out, op, quotient(out, value, to)) * to)
    scale = out.helper(power, 10.0, out.least(size(out, to), 308)).bits(REAL)
    scaled = out.select(to < 0, value / scale, value * scale)
    near = _to_whole(out, op, scaled)
    near = out.select(to < 0, near * scale, near / scale)
    return finite(out, out.select(size(out, scaled) < _ALL_WHOLE, near, value))


def root(out: Frame, value: Value) -> Value:
    out.fail_if(value < 0, Fault.NO_ROOT)
    return out.intrinsic("sqrt.f64", REAL, value)


def _power_of_two(exponent: Value) -> Value:
    return ((exponent + _BIAS) << _FRACTION_BITS).bits(REAL)


def exp(out: Frame, value: Value) -> Value:
    value = out.least(out.most(value, -800.0), 800.0)
    twos = _plain_floor(out, value * _LOG2_E + 0.5)
    rest, total = (value - twos * _LN2_HIGH) - twos * _LN2_LOW, out.constant(1.0)
    for term in range(_EXP_TERMS, 0, -1):
        total = total * rest / term + 1
    count = twos.cast("fptosi", INT)
    half = count.signed_shift(1)
    return finite(out, total * _power_of_two(half) * _power_of_two(count - half))


def ln(out: Frame, value: Value) -> Value:
    out.fail_if(value <= 0, Fault.NO_LOGARITHM)
    is_tiny = value < 2.0**-1000
    bits = out.select(is_tiny, value * 2.0**100, value).bits()
    mantissa = (bits & 2**_FRACTION_BITS - 1 | _BIAS << _FRACTION_BITS).bits(REAL)
    is_high = mantissa > _ROOT_2
    mantissa = out.select(is_high, mantissa * 0.5, mantissa)
    twos = real((bits >> _FRACTION_BITS) - _BIAS + is_high.bits() - is_tiny.bits() * 100)
    ratio = (mantissa - 1) / (mantissa + 1)
    square, total = ratio * ratio, out.constant(0.0)
    for term in range(_LN_TERMS, 0, -1):
        total = (total + 1 / (2 * term + 1)) * square
    return twos * _LN2_HIGH + ((ratio + ratio * total) * 2 + twos * _LN2_LOW)


def log10(out: Frame, value: Value) -> Value:
    """A power of ten gives a whole number."""
    found = out.helper(ln, value).bits(REAL) / _LN10
    near = _plain_floor(out, found + 0.5)
    return out.select(size(out, found - near) <= size(out, near) * 2.0**-51, near, found)


def power(out: Frame, base: Value, exponent: Value) -> Value:
    """The whole part of the exponent by squaring, and the rest by a root or a logarithm."""
    far = out.least(size(out, exponent), 2.0**62)
    count = far.cast("fptosi", INT)
    rest, total, square, left = far - real(count), out.slot(1.0), out.slot(base), out.slot(count)
    with out.loop() as loop:
        with out.when((left.get() & 1).equals(1)):
            total.set(total.get() * square.get())
        left.set(left.get() >> 1)
        loop.leave_if(left.get().equals(0))
        square.set(square.get() * square.get())
    with out.when(rest.differs(0)), out.once() as done:
        with out.when(rest.equals(0.5) | (base <= 0)):
            total.set(total.get() * root(out, base))
            done.leave()
        part = out.helper(exp, rest * out.helper(ln, base).bits(REAL)).bits(REAL)
        total.set(total.get() * part)
    out.fail_if((exponent < 0) & base.equals(0), Fault.DIVISION)
    return finite(out, out.select(exponent < 0, 1 / total.get(), total.get()))


def fraction(out: Frame) -> Value:
    """From 0 up to, but without, 1."""
    return real(out.below(2**53)) * 2.0**-53


def bell(out: Frame) -> Value:
    """Marsaglia's polar method."""
    with out.loop():
        across, up = (fraction(out) * 2 - 1 for _ in range(2))
        square = across * across + up * up
        with out.when((square > 0) & (square < 1)):
            out.give(across * root(out, out.helper(ln, square).bits(REAL) * -2 / square))
    return out.constant(0.0)
