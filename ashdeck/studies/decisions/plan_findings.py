"""What every plan shows, whether of a rate or of a number."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ashdeck.core.findings import Figure, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import Unit, counted, round_percent

if TYPE_CHECKING:
    from typing import Protocol

    class Sizes(Protocol):
        @property
        def n_a(self) -> int: ...
        @property
        def n_b(self) -> int: ...
        @property
        def n_paired(self) -> int: ...
        @property
        def days(self) -> int | None: ...
        @property
        def power(self) -> float: ...
        @property
        def unit(self) -> Unit: ...


def with_days(text: str, days: int | None) -> str:
    return text if days is None else f"{text}, {counted(days, 'day')}"


def design_figures(sample: "Sizes", paired_if: str, paired_days: int | None) -> tuple[Figure, ...]:
    unit, sizes = f"{sample.unit}s an arm", f"{sample.n_a:,}"
    if sample.n_a != sample.n_b:
        unit, sizes = f"{sample.unit}s in A + B", f"{sizes} + {sample.n_b:,}"
    in_all = with_days(f"{sample.n_a + sample.n_b:,} in all", sample.days)
    paired = "shared seeds" if sample.unit == "game" else "players who try both"
    return (
        Figure(f"Separate groups: {unit}", sizes, in_all),
        Figure(f"Paired: {paired}", f"{sample.n_paired:,}", with_days(paired_if, paired_days)),
    )


def power_plot(
    sample: "Sizes", sizes: Sequence[int], apart: Sequence[float], paired: Sequence[float]
) -> Plot:
    rows = [
        (games, power, design)
        for design, powers in (("Separate groups", apart), ("Paired", paired))
        for games, power in zip(sizes, powers, strict=True)
    ]
    return Plot(
        "line",
        f"Power against the number of {sample.unit}s",
        DataFrame(rows, columns=["x", "y", "series"]),
        x=Scale(f"{sample.unit.title()}s in A"),
        y=Scale("Power", "percent", (0, 1)),
        markers=(
            Marker("y", sample.power, f"Power {round_percent(sample.power)}"),
            Marker("x", sample.n_a, counted(sample.n_a, sample.unit)),
        ),
    )
