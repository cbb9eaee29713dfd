"""Shows what keeps an edit or an import from being applied."""

from collections.abc import Sequence

import streamlit as st

from ashdeck.core.headings import headed
from ashdeck.core.wording import counted
from ashdeck.ui import cards, text
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.references import Orphan

_LISTED_PROBLEMS = 5


def show_problems(edited: Edited, *, key: str) -> None:
    if edited.problems:
        text.error("\n".join(map(str, edited.problems[:_LISTED_PROBLEMS])))
    if len(edited.problems) > _LISTED_PROBLEMS:
        with st.expander(f"All {counted(len(edited.problems), 'problem')}"):
            frame = headed(edited.to_frame()[["place", "message"]])
            cards.table(frame, key=f"{key}-problems", name="Problems")


def choose_heirs(orphans: Sequence[Orphan], *, key: str) -> dict[str, str | None]:
    """Ask what should become of each reference to a removed row."""
    heirs = {}
    for orphan in orphans:
        if orphan.name in heirs:
            continue
        options = {"": orphan.dropping.capitalize()}
        options |= {name: f"Use {name} instead" for name in orphan.candidates}
        facts = " ".join(other.fact for other in orphans if other.name == orphan.name)
        chosen = st.selectbox(
            f":material/warning: {text.escape(facts)}",
            list(options),
            format_func=options.__getitem__,
            key=f"{key}:heir:{orphan.table}:{orphan.name}",
        )
        heirs[orphan.name] = chosen or None
    return heirs
