"""What every statistical result shares."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class OneRow:
    """A small frozen result, which is one row of a table."""

    def to_frame(self) -> "pd.DataFrame":
        """One row with a column a field. Nested results become columns such as `a_rate`."""
        import pandas as pd

        return pd.json_normalize(asdict(self), sep="_")
