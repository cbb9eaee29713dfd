"""Which letters this machine can draw. Without their font, the renderer silently draws boxes."""

import functools
import re
import sys
import unicodedata

CJK_FAMILIES = (
    "Noto Sans CJK SC, Noto Sans SC, PingFang SC, Microsoft YaHei, WenQuanYi Micro Hei, sans-serif"
)
# The renderer brings its own font for Latin, Greek, Cyrillic and the symbols that ashdeck writes.
_UNCOMMON = "[\u0530-\u1dff\u2600-\ud7ff\uf900-\ufdff\uff00-\uffef\U00010000-\U0010ffff]"
_CJK = "[\u2e80-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
"""Such wide ranges are slow to compile, so that is left until they are used."""
_IN_NO_FONT = "\u0378"
_MOST_PROBES = 200
_INSTALLING = {
    "win32": "download it free from Google Fonts, right-click the file and choose Install",
    "darwin": "download it free from Google Fonts, and open the file in Font Book",
}


def has_cjk(text: str) -> bool:
    return bool(re.search(_CJK, text))


def font_notice(text: str) -> str | None:
    """Names the font that `text` needs and this machine lacks. Cheap for Latin text."""
    letters = list(dict.fromkeys(re.findall(_UNCOMMON, text)))[:_MOST_PROBES]
    missing = [letter for letter in letters if not can_draw(letter)]
    if not missing:
        return None
    if has_cjk("".join(missing)):
        what, font, package = "Chinese, Japanese or Korean letters", "Noto Sans CJK", "cjk"
    else:
        what = f"letters such as U+{ord(missing[0]):04X} {unicodedata.name(missing[0], '')}".strip()
        font, package = "a Noto font that has them", "core"
    how = _INSTALLING.get(sys.platform, f"on Debian or Ubuntu, the package fonts-noto-{package}")
    return (
        f"A font is missing, so {what} show as boxes in PNG pictures. Install {font} where "
        f"ashdeck runs ({how}) and restart it, or save the SVG."
    )


def can_draw(letter: str) -> bool:
    return _drawn(letter) != _drawn(_IN_NO_FONT)


@functools.lru_cache(maxsize=4096)
def _drawn(letter: str) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(
        '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32">'
        f'<text y="24" font-size="24" font-family="sans-serif">{letter}</text></svg>'
    )
