"""Tables for results, without the import of pandas, which takes longer than most commands."""

from typing import TYPE_CHECKING, Any

__all__ = ["DataFrame"]

if TYPE_CHECKING:
    from pandas import DataFrame
else:

    def DataFrame(*arguments: Any, **options: Any) -> Any:
        """Stands for the class in calls and annotations, and imports it on the first call."""
        import pandas

        return pandas.DataFrame(*arguments, **options)
