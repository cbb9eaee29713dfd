"""Target curves: a shape between two heights, or a line drawn from one level to another."""

from collections.abc import Callable

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.wording import fraction

TARGET_FORM = "FIRST[:LAST[:SHAPE]]"
_TOOTH = 5


def _ramp(place: int, count: int) -> float:
    return place / max(count - 1, 1)


def _sawtooth(place: int, count: int) -> float:
    """Half of the way is climbed within each five levels, and half from one five to the next."""
    teeth = -(-count // _TOOTH)
    if teeth == 1:
        return _ramp(place, count)
    return (_ramp(place % _TOOTH, _TOOTH) + _ramp(place // _TOOTH, teeth)) / 2


def _steps(place: int, count: int) -> float:
    return _ramp(place // _TOOTH, -(-count // _TOOTH))


SHAPES: dict[str, Callable[[int, int], float]] = {
    "ramp": _ramp,
    "sawtooth": _sawtooth,
    "steps": _steps,
}
"""How far each has come from the first height to the last, from 0 to 1."""


def shaped(shape: str, count: int, first: float, last: float) -> list[float]:
    if shape not in SHAPES:
        raise unknown_name("shape", shape, SHAPES)
    heights = (first + (last - first) * SHAPES[shape](place, count) for place in range(count))
    return [
        float(f"{height:.3g}") if 0 <= height <= 1 else float(f"{height:.6g}") for height in heights
    ]


def typed_curve(text: object, count: int, *, is_share: bool) -> list[float]:
    """From 60%, 90%:40% or 90%:40%:sawtooth."""
    first, *rest = str(text).split(":")
    if len(rest) > 2:
        raise InputError(f"--target is {shown(text)}. Write {TARGET_FORM}, such as 90%:40%:ramp.")
    ends = [_height(end, is_share=is_share) for end in (first, rest[0] if rest else first)]
    return shaped(rest[1].strip().lower() if rest[1:] else "ramp", count, *ends)


def _height(text: str, *, is_share: bool) -> float:
    if is_share:
        if (rate := fraction(text, "--target")) < 0:
            raise InputError(f"--target is {shown(text)}. Give a rate from 0% to 100%.")
        return rate
    try:
        if abs(score := float(text)) < float("inf"):
            return score
    except ValueError:
        pass
    raise InputError(f"--target is {shown(text)}. This game has only a score: give a number.")
