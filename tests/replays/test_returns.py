"""Games that come back from prototypes are confirmed, sifted, and judged as a playtest."""

import json
import zipfile

import pytest

import ashdeck
from ashdeck.core.errors import InputError
from ashdeck.replays.records import record_of
from ashdeck.replays.returns import confirming
from ashdeck.replays.returns.parcel import Parcel
from ashdeck.replays.returns.sifting import read_returns
from ashdeck.studies.decisions.counts import judge
from ashdeck.studies.decisions.playtest import returned_totals
from ashdeck.studies.decisions.returned import sort_games
from ashdeck.workspace.comparisons import open_totals, totals_text
from tests.saved_games import file_of, saved, written

pytestmark = pytest.mark.slow

EASY = ashdeck.load("deckbuilder")
HARD = EASY.with_values(enemyHp=900)


def returned(*files):
    return read_returns(Parcel.of("test", [(f"{n}.json", file) for n, file in enumerate(files)]))


def fates(*files):
    return [each.fate.value for each in returned(*files).games]


def record(game, seed):
    return record_of(ashdeck.replay(game, seed=seed)).to_json().encode()


def test_the_verdict_is_that_of_the_same_results_as_a_table(tmp_path):
    files = [
        file_of(f"p{n}", *(saved((EASY, HARD)[n % 2], s) for s in (n, n + 99)))
        for n in range(1, 21)
    ]
    found = ashdeck.compare_playtest(written(tmp_path, *files))
    rows = [f"{'AB'[n % 2]},p{n},{1 - n % 2}\n" * 2 for n in range(1, 21)]
    table = ashdeck.read_table(f"arm,player,won\n{''.join(rows)}".encode())
    assert found.difference == ashdeck.compare_playtest(table, player="player").difference
    assert found.verdict == "pass"
    assert found.reading.startswith("40 games in 20 files, by 20 players, confirmed by replay")
    assert found.reading.endswith("from A to B: enemyHp 50 → 900")
    assert not found.warnings


def test_many_games_by_one_person_are_not_many_players(tmp_path):
    """Even from two browsers, if the name is the same."""
    pairs = ("phone", EASY, "Ana"), ("laptop", HARD, " ana")
    files = [file_of(p, *(saved(g, s) for s in range(1, 41)), name=n) for p, g, n in pairs]
    found = ashdeck.compare_playtest(written(tmp_path, *files))
    assert [(arm.rate.wins, arm.rate.games) for arm in found.arms] == [(40, 40), (0, 40)]
    assert found.verdict == "insufficient"
    assert found.contrast().result.width_rule.outcome == "insufficient"
    assert str(found).endswith("more players in each arm.")
    totals = returned_totals(
        sort_games(read_returns(tmp_path)), metric=None, blank=None, control=None
    )
    assert str(judge(open_totals(totals_text(totals)))) == str(found)
    assert "by 1 player," in found.reading
    assert found.warnings[0].startswith("A has 40 games by 1 player; B has 40 games by 1 player.")
    assert found.warnings[1].startswith("40 games (40 in B) repeated a seed")
    with pytest.raises(InputError, match="Each tuning has one player"):
        ashdeck.compare_playtest(tmp_path, metric="turn")


def test_each_game_that_is_no_plain_result_is_counted_and_explained(tmp_path):
    games = [saved(EASY, 1), saved(EASY, 1), saved(EASY, 2, undos=2), saved(EASY, 3, steps=2)]
    games += [saved(EASY, 4), saved(EASY, 5, steps=1), saved(HARD, 6)]
    games += [saved(HARD, 7, digest=saved(EASY, 7)["digest"]), saved(HARD, 8, actions="fly")]
    folder = written(tmp_path, file_of("ana", *games), file_of("ana", games[0]), b'{"a": 1}')
    found = ashdeck.compare_playtest(folder)
    assert [(arm.rate.wins, arm.rate.games) for arm in found.arms] == [(2, 3), (0, 1)]
    assert found.reading.startswith("4 of 10 games in 3 files, by 1 player")
    starts = [
        "1 file could not be read: left out. 2-games.json holds neither",
        "2 games failed to confirm: left out. Game 8 of 0-games.json: ",
        "1 game (1 in A) sent twice: counted once.",
        "1 game (1 in A) used Undo",
        "1 game (1 in A) repeated a seed",
        "1 game (1 in A) given up for a new game: counted as not won.",
        "1 game (1 in A) not finished when saved: left out.",
    ]
    assert [
        told[: len(start)] for told, start in zip(found.warnings, starts, strict=False)
    ] == starts
    assert "Game 9 of 0-games.json: Step 1: There is no action 'fly'" in found.warnings[1]
    assert ashdeck.compare_playtest(folder, blank="skip").arms[0].rate.games == 2


def test_a_later_copy_of_a_game_replaces_an_earlier_one():
    whole = saved(EASY, 1)
    begun = saved(EASY, 1, steps=2, id=whole["id"], started=whole["started"])
    assert fates(file_of("a", begun), file_of("a", whole)) == ["sent twice", "finished"]
    assert fates(file_of("a", whole), file_of("a", begun)) == ["finished", "sent twice"]
    assert fates(file_of("a", whole), file_of("b", whole)) == ["finished", "finished"]
    assert fates(record(EASY, 1), file_of("a", whole)) == ["sent twice", "finished"]


def test_single_records_are_one_players_unless_the_designer_knows_better(tmp_path):
    spoilt = record(EASY, 30).replace(b'"playerHp": 6', b'"playerHp": 5', 1)
    written(tmp_path, spoilt, *(record((EASY, HARD)[seed % 2], seed) for seed in range(1, 21)))
    found = ashdeck.compare_playtest(tmp_path)
    assert found.verdict == "insufficient"
    assert found.warnings[0].startswith("1 game failed to confirm")
    assert found.warnings[1].startswith("20 single records")
    assert ashdeck.compare_playtest(tmp_path, player="").verdict == "pass"


def test_a_win_is_the_players_own_seats_and_opponents_tell_arms_apart(tmp_path):
    game = ashdeck.load("pig-duel")
    seed = next(s for s in range(1, 50) if "seat 2" in ashdeck.replay(game, seed=s).outcome)
    games = [saved(game, seed, seat=seat, opponents=f"bot {seat}") for seat in (0, 1)]
    found = ashdeck.compare_playtest(written(tmp_path, file_of("a", *games)))
    assert [arm.rate.wins for arm in found.arms] == [0, 1]
    assert found.reading.endswith("against bot 0 → bot 1")
    assert "seat 1 has 1 game (1 in A); seat 2 has 1 game (1 in B)" in found.warnings[-1]
    theirs = read_returns(tmp_path).games[1].played.numbers
    assert theirs["points"] == json.loads(games[1]["digest"])["points_2"]


def test_a_game_with_only_a_score_is_judged_by_it(tmp_path):
    game = ashdeck.load("gacha-banner")
    written(tmp_path, *(file_of(f"p{seed}", saved(game, seed)) for seed in range(1, 5)))
    assert "pulls" in str(ashdeck.compare_playtest(tmp_path, target=50))


def test_a_zip_a_list_and_a_folder_give_one_answer(tmp_path):
    folder = written(tmp_path / "in", file_of("a", saved(EASY, 1)), file_of("b", saved(HARD, 1)))
    with zipfile.ZipFile(tmp_path / "mail.zip", "w") as archive:
        archive.writestr("__MACOSX/._0-games.json", b"\0")
        for file in folder.iterdir():
            archive.write(file, f"mail/{file.name}")
    sources = folder, sorted(folder.iterdir()), tmp_path / "mail.zip"
    answers = [ashdeck.compare_playtest(source).to_document() for source in sources]
    assert answers[0] == answers[1] == answers[2]
    with pytest.raises(InputError, match="arm is for a table's columns"):
        ashdeck.compare_playtest(folder, arm="build")


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"seed": 0}, "games.row 1.seed is 0"),
        ({"seat": 1}, "played in seat 2, of 1 seat"),
        ({"actions": "end*999999"}, "more than 100,000 actions"),
        ({"digest": "won"}, "Its digest is not valid JSON"),
        (
            {"tuning": {"spec": '{"game": "plugin", "plugin": "coin.py"}'}},
            "spec_version is missing",
        ),
        ({"tuning": {"spec": '{"command": ["coin"]}'}}, "program"),
    ],
)
def test_a_bad_game_gets_one_message(changed, message):
    with pytest.raises(InputError, match=f"No game could be confirmed.*{message}"):
        returned(file_of("a", saved(EASY, 1) | changed))


def test_a_newer_file_and_too_many_moves_are_refused(monkeypatch):
    file = file_of("a", saved(EASY, 1))
    with pytest.raises(InputError, match="upgrade ashdeck"):
        returned(file.replace(b'"games_version": 1', b'"games_version": 2'))
    monkeypatch.setattr(confirming, "MAX_MOVES", 3)
    with pytest.raises(InputError, match=r"^These files hold more than 3 moves"):
        returned(file)


def test_a_campaign_sorts_games_to_levels_by_their_tuning(tmp_path):
    (levels := tmp_path / "levels.csv").write_text("level,enemyHp\nCave,50\nKeep,900\nPit,70\n")
    games = [saved(EASY, 1, level="Cave"), saved(EASY, 2), saved(HARD, 1, level="Old keep")]
    games += [saved(EASY.with_values(enemyHp=60), 1, level="Pit")]
    folder = written(tmp_path / "in", file_of("a", *games), file_of("b", saved(EASY, 1, steps=1)))
    found = ashdeck.campaign(EASY, levels, players=folder, games=20)
    cave, keep, pit = (level.actual for level in found.levels)
    assert (cave.passes, cave.attempts, cave.players, cave.independent) == (2, 2, 1, 1)
    assert (keep.passes, keep.attempts, pit) == (0, 1, None)
    told = " ".join(found.audience.warnings)
    assert "left out. Level 'Pit' has changed: enemyHp 60 → 70." in told
    assert "1 game (1 in level Cave) not finished" in told


def test_a_last_game_that_was_left_for_a_new_one_is_given_up():
    files = (file_of(str(left), saved(EASY, 5, steps=2, left=left)) for left in (False, True))
    assert fates(*files) == ["not finished", "given up"]
