"""A live report as one HTML file that refers to nothing outside itself."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Any

import ashdeck
from ashdeck.charts import theme
from ashdeck.core.wording import counted, number, short_number
from ashdeck.exports.embedding import asset_of, deflated, page_template
from ashdeck.exports.images import footer
from ashdeck.exports.live.question import Question
from ashdeck.exports.live.setup import setup_of
from ashdeck.exports.live.sharing import USUAL_ADDRESS, command_of, link_of
from ashdeck.exports.report import data_url
from ashdeck.exports.wasm.sending import machine_script
from ashdeck.studies.measure_names import seats_notice
from ashdeck.studies.play.caveats import caveats_of
from ashdeck.studies.tuning.simulation import stand_in_notes

COMPILING = "Compiling the game for a browser. The first time can take half a minute."
_PLAYING = "numbers.js", "statistics.js", "player.js"
_ANSWERING = "curve.js", "telling.js", "answer.js", "sharing.js"
_SHOWING = "workers.js", "chart.js", "controls.js", "page.js"
_SCANS = "This game is slow, so the curve stops at its first boundary, and can miss a dip."


def live_html(
    question: Question,
    answer: dict[str, Any],
    *,
    title: str = "",
    note: str = "",
    address: str = USUAL_ADDRESS,
) -> str:
    """`answer` is the question's, which the page opens on. Links lead to the `address`."""
    game, setup, command = question.game, setup_of(question), command_of(question)
    files = command.pop("files")
    link = link_of(question, address)
    sent = {"setup": setup, "answer": answer, "command": command, "link": link}
    params = [game.param(path) for path in question.paths]
    return page_template(__package__).render(
        title=title.strip() or game.info.title,
        note=note.strip(),
        answer=answer,
        measure=setup["score" if answer["isByScore"] else "measure"],
        sliders=[
            told | {"param": param, "text": number(game.value(param.name))}
            for param, told in zip(params, setup["sliders"], strict=True)
        ],
        sketch=_sketch(question, answer, params[0].to_shown),
        warnings=game.warnings(),
        caveats=_caveats(question, setup["sliders"]),
        source=footer(game),
        games=counted(question.seeds.count, "game"),
        made=f"{datetime.now():%d %B %Y}".lstrip("0") + f" · ashdeck {ashdeck.__version__}",
        files={name: data_url(text) for name, text in files.items()},
        has_link=bool(link),
        theme=theme,
        packed=deflated(json.dumps(sent, separators=(",", ":")).encode()),
        style=_asset("style.css"),
        playing=_playing_script(),
        showing="\n".join(map(_asset, _ANSWERING + _SHOWING)),
    )


def answering_script() -> str:
    """All that needs no page, so that Node can run it."""
    return "\n".join([_playing_script(), *map(_asset, _ANSWERING)])


def _playing_script() -> str:
    return "\n".join(['"use strict";', machine_script(), *map(_asset, _PLAYING)])


def _caveats(question: Question, sliders: list[dict[str, Any]]) -> list[str]:
    game = question.game
    told = [_SCANS if question.method == "bisect" else None, seats_notice(game)]
    told += [
        f"{slider['path']} moves {seats} seats together."
        for slider in sliders
        if (seats := len(slider["seats"])) > 1
    ]
    return [*filter(None, told), *stand_in_notes(game, question.measure), *caveats_of(game)]


def _sketch(
    question: Question, answer: dict[str, Any], to_shown: Callable[[Any], Any]
) -> dict[str, Any]:
    """The curve for a reader without JavaScript, in hundredths of the plot from its top left."""
    points, (first, last) = answer["points"], answer["ends"]
    is_share = question.measure.is_share and not answer["isByScore"]
    heights = [0, 1] if is_share else [point["estimate"] for point in points]
    bottom, top = min(heights), max(heights)

    def share(value: float, low: float, high: float) -> float:
        span = high / 2 - low / 2  # halves, so that it is finite
        return round(100 * min(max((value / 2 - low / 2) / span, 0), 1), 2) if span else 50

    def line(name: str) -> list[str]:
        return [
            f"{share(point['value'], first, last)},{100 - share(point[name], bottom, top):g}"
            for point in points
            if point[name] is not None
        ]

    return {
        "line": " ".join(line("estimate")),
        "band": " ".join(line("high") + line("low")[::-1]),
        "boundaries": [share(found["value"], first, last) for found in answer["boundaries"]],
        "along": [number(to_shown(end)) for end in (first, last)],
        "up": ["100%", "0%"] if is_share else [short_number(top), short_number(bottom)],
    }


def _asset(name: str) -> str:
    return asset_of(__package__, name)
