"""What the name of a playtest's column suggests. Each vocabulary starts with its surest word."""

import re
from collections.abc import Iterable

from ashdeck.tables.cell_words import folded
from ashdeck.tables.column import Column

EXPERIMENT = "arm variant variation treatment ab 分组"
VERSION = "version build patch release 版本"
GROUP = f"{VERSION} group condition cohort bucket sheet 组 方案"
CONTENT = "level stage team deck hero champion map 关卡 队"
ARMS = f"{EXPERIMENT} {GROUP} {CONTENT}"
LABEL = "name 名称"
WINS = "wins win won victories victory wr winrate 胜"
SUCCESSES = (
    f"successes success {WINS} clears cleared completions completed completes conversions "
    "conversion converted retained retention passes passed survived w k 成功 通关 留存"
)
OUTCOME = f"outcome result winner 结果 胜负 是否 {SUCCESSES}"
STATUS = "status state event 状态"
LOSSES = "losses loss lost lose loses defeats failures fails failed l 负 败"
DRAWS = "draws draw drawn ties tie tied stalemates d t 平局"
UNFINISHED = "timeouts quits abandons abandoned forfeits"
ATTEMPTS = "attempts tries starts started 尝试"
GAMES = "games matches plays runs battles appearances appearance gp 总场 场次 局数"
PEOPLE = "players users visitors testers participants installs people 人数"
TRIALS = f"trials {ATTEMPTS} {GAMES} {PEOPLE} samples 样本"
AMOUNT = "n count total played size sample frequency freq # 总数 次数"
"""These count games only in a name that says nothing else: `total`, but not `total_gold`."""
PLAYER = "player playerid user userid uid tester participant subject 玩家 用户 账号"
RATE = "rate winrate wr ratio pct percent percentage share % 率"
MEASURE = "avg average mean streak time id kill kills death deaths score per max min 平均 场均"
RUNNING = "cumulative cum running 累计"
_FILLER = "is has did num number no of the total count n game match level player user event day #"


def name_words(name: str) -> list[str]:
    return re.findall("[a-z]+|[%#]", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)))


def rank(name: str, vocabulary: str) -> int | None:
    """How early in the vocabulary the name has a word."""
    words = name_words(name)
    for place, word in enumerate(vocabulary.split()):
        if word in (words if word.isascii() else name):
            return place
    return None


def says(column: Column, vocabulary: str) -> bool:
    """Whether the name has a word of the vocabulary. A single letter must stand alone."""
    if len(set(name_words(column.name)) - set(_FILLER.split())) > 1:
        vocabulary = re.sub(r"\b[a-z]\b", "", vocabulary)
    return rank(column.name, vocabulary) is not None


def says_only(column: Column, vocabulary: str) -> bool:
    """Whether the name says that and no more: `num_wins` does, and `first_try_wins` does not."""
    allowed = {*vocabulary.split(), *_FILLER.split(), "days"}
    return says(column, vocabulary) and set(name_words(column.name)) <= allowed


def plainest(columns: Iterable[Column], vocabulary: str) -> list[Column]:
    """The columns that the vocabulary names most plainly.

    Of those that differ only in a horizon, as `retention_1` and `retention_7` do, the longest.
    """
    named = [column for column in columns if says(column, vocabulary)]
    named = [column for column in named if says_only(column, vocabulary)] or named
    kinds: dict[str, Column] = {}
    for column in sorted(named, key=_horizon):
        words = " ".join(word.removesuffix("s") for word in name_words(column.name))
        kinds[words if words and _horizon(column) else column.name] = column
    return [column for column in named if column in kinds.values()]


def is_rate(column: Column) -> bool:
    """Whether a column holds rates: percentages, or numbers under a name such as `win_rate`."""
    return column.kind in ("whole", "number") and (column.parsed.percent or says(column, RATE))


def _horizon(column: Column) -> int:
    return max(map(int, re.findall("[0-9]{1,4}", column.name)), default=0)
