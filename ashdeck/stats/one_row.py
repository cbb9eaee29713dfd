"""The base of the small statistical results."""

from dataclasses import asdict, dataclass

from ashdeck.core.frames import DataFrame


@dataclass(frozen=True)
class OneRow:
    """A small frozen result, which is one row of a table."""

    def to_frame(self) -> DataFrame:
        """One row with a column a field. Nested results become columns such as `a_rate`."""
        import pandas as pd

        return pd.json_normalize(asdict(self), sep="_")
