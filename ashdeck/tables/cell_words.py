"""The words that mean success, failure or no value."""

import re
import unicodedata

MISSING = frozenset({"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none"})
"""They mean "no value" among numbers and outcomes. In a column of text they are text."""

_OUTCOME_PAIRS = (
    "true/false t/f 1/0 yes/no y/n win/loss won/lost w/l wins/lose victory/defeat success/failure "
    "pass/fail passed/failed 是/否 胜/负 勝/負 胜利/失败 成功/败 赢/输 wahr/falsch vrai/faux"
)
OUTCOMES = {
    word: side == 0 for pair in _OUTCOME_PAIRS.split() for side, word in enumerate(pair.split("/"))
}

_MORE_ENDINGS = {
    "win": "complete completed clear cleared succeeded successful survived retained converted "
    "✓ ✔ √ ja oui sí 通关 完成",
    "loss": "losses defeated died dead death quit abandon abandoned timeout forfeit incomplete "
    "churned ✗ ✘ × nein non",
    "draw": "draw drawn drew tie tied stalemate 0.5 0,5 平 平局 引き分け",
    "start": "start started begin 开始",
    "open": "pending ongoing playing in_progress",
}
ENDINGS = {word: "win" if won else "loss" for word, won in OUTCOMES.items()} | {
    spelling: ending
    for ending, words in _MORE_ENDINGS.items()
    for word in words.split()
    for spelling in (word, word.replace("_", " "))
}
"""What a playtest's outcome means. A draw is a game not won; start and open are no results."""


def folded(text: str) -> str:
    """The text as it is compared: any letter case or width, and 1.0 the same as 1."""
    text = unicodedata.normalize("NFKC", text).casefold().strip()
    return whole[1] if (whole := re.fullmatch(r"(-?[0-9]+)[.,]0{1,2}", text)) else text


def name_key(name: str) -> str:
    """A column's or sheet's name as it is looked up: "Max HP" finds `max_hp` and `MaxHP`."""
    return re.sub(r"[\s_-]+", "", folded(name))


def is_plainly_value(text: str) -> bool:
    """Whether a cell is a number, true or false: unlike `win`, these are seldom names."""
    return is_value(text) and (not text.isalpha() or folded(text) in ("true", "false"))


def is_value(text: str) -> bool:
    """Whether a cell looks like a number or an outcome, rather than a name or a comment."""
    text = folded(text)
    return text in OUTCOMES or bool(re.fullmatch(r"[-+−]?[.,]?\d[\d.,' ]*(e[-+]?\d+)?%?", text))
