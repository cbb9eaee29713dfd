"""Card power: one more copy of each row, its use, the best pairs, and a fix for an outlier."""

from functools import partial
from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.exports.images import footer
from ashdeck.studies.balance.audit import AUDIT
from ashdeck.studies.cards.copies import copyable_tables, why_no_copies
from ashdeck.studies.cards.fixes import Fix, Fixes
from ashdeck.studies.cards.power import STEPS, CardPower, usual_games
from ashdeck.studies.cards.shortlist import USUAL_GAMES, USUAL_ROWS, affordable_playouts
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.skill_axes import is_searching
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.measure_chooser import chosen_metric
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import set_values
from ashdeck.ui.text import escape
from ashdeck.workspace.answer_commands import of_answer

_STEPS = {"worth": "One more copy", "use": "Drawn and played", "pairs": "Pairs", "fix": "Fix"}
_UNNAMED = "(any)"
_ROW_FIELDS = {"pairs": ("Pair", "Each with each"), "fix": ("Fix", "The furthest outlier")}
_PAGE_STEPS = STEPS // 4
_TOP, _TOP_GAMES = "cards.top", "cards.top_games"
_TOPS = {"all": "All"} | {str(rows): f"Top {rows}" for rows in (USUAL_ROWS, 5, 10)}
_TOP_HELP = "The game's best own bot ranks every row, and search then judges only the first few."


def show_card_power(game: Game) -> None:
    if reason := why_no_copies(game):
        st.info(escape(reason))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        step = fields.choice("Show", "cards.step", _STEPS, inline=True)
        table = fields.choice("Of the", "cards.table", copyable_tables(game), width=130)
        usual = min(default_curve_games(game), usual_games(game, table, _PAGE_STEPS))
        can_shorten = step == "worth" and is_searching(game)
        top = _chosen_top() if can_shorten else None
        key, usual = (_TOP_GAMES, max(usual, USUAL_GAMES)) if top else ("cards.games", usual)
        games = fields.games("Games a row", key, default=usual, width=130)
        asked: dict[str, Any] = {"top": top} if top else {}
        if step in _ROW_FIELDS:
            asked = {step: True, "row": _chosen_row(game, table, step)}
    offer = st.empty()  # always there, or the last run's progress bar would stay under the new one
    if can_shorten and not top and games < USUAL_GAMES and len(game.spec.rows(table)) > USUAL_ROWS:
        _offer_a_shortlist(game, table, games, offer)
    with running("Adding copies") as runner:
        answer = AUDIT.ask(
            game, table=table, by="copy", **asked, metric=chosen_metric(game), games=games,
            runner=runner,
        )  # fmt: skip
    found = answer.result
    assert isinstance(found, CardPower)
    if step in _ROW_FIELDS:
        findings = found.parts()[-1]
    else:
        findings = found.usage_findings() if step == "use" else found.findings()
    cards.show_findings(
        findings,
        key=f"card-power-{step}",
        footer=footer(game, findings.games),
        command=partial(of_answer, answer),
        action=partial(_offer_fixes, found.fixes) if found.fixes else None,
    )


def _chosen_top() -> int | None:
    chosen = fields.choice("Judge", _TOP, _TOPS, width=110, help=_TOP_HELP)
    return int(chosen) if chosen.isdigit() else None


def _offer_a_shortlist(game: Game, table: str, games: int, area: Any) -> None:
    playouts = affordable_playouts(game)
    fewer = f", with {min(playouts.values())} playouts" if playouts else ""
    with area.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.warning(
            f"Search is slow, and {counted(games, 'game')} for each of the {table} can show only "
            "huge differences. Let a quick bot rank them all, and search judge the best."
        )
        st.button(
            f"Judge the top {USUAL_ROWS}{fewer}",
            type="primary",
            key="shortlist",
            on_click=_shorten,
            args=(playouts,),
        )


def _shorten(playouts: dict[str, int]) -> None:
    if playouts:
        set_values(playouts)
    session.put(_TOP, str(USUAL_ROWS))


def _chosen_row(game: Game, table: str, step: str) -> str | None:
    label, unnamed = _ROW_FIELDS[step]
    titles = {_UNNAMED: unnamed} | {name: name for name in game.spec.names(table)}
    row = fields.choice(label, f"cards.{step}", titles, width=190)
    return None if row == _UNNAMED else row


def _offer_fixes(fixes: Fixes) -> None:
    if not (fixes.row and (fitting := [fix for fix in fixes.options if fix.fits])):
        return
    with st.container(width="content", gap="xsmall"):
        for place, fix in enumerate(fitting):
            st.button(
                escape(f"Apply {fix}"),
                icon=":material/check:",
                type="secondary" if place else "primary",
                help="Undo, in the sidebar, takes it back.",
                on_click=_apply,
                args=(fixes.row.name, fix),
                key=f"apply:{fix.path}:{fix.after}",  # so that a second click applies no other
            )


def _apply(name: str, fix: Fix) -> None:
    set_values({fix.path: fix.after})
    session.put("cards.fix", name)  # to see it in line, and not to start on the next outlier
