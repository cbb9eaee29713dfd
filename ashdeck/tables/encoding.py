"""Turn a text file in any supported encoding into UTF-8."""

import codecs
import re

from ashdeck.core.errors import InputError, shown

_SAMPLE_BYTES = 65_536
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_USUAL = {"gb18030": "GBK", "cp1252": "Windows-1252"}
_GUESSES = _USUAL | {
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "big5hkscs": "Big5",
    "cp1251": "Windows-1251",
}
_CLEARLY_LIKELIER = 1.5


def to_utf8(data: bytes, *, encoding: str | None = None) -> tuple[bytes, tuple[str, ...]]:
    """The file as valid UTF-8 without a byte order mark, and a note if its encoding is a guess."""
    codec = encoding or detect_encoding(data)
    if codec != "utf-8" or not data.isascii():
        data = _recode(data, codec).removeprefix(codecs.BOM_UTF8)
    if (position := data.find(b"\0")) >= 0:
        line = data.count(b"\n", 0, position) + 1
        raise InputError(
            f"This is not a text table: line {line} holds a NUL byte. "
            "Save the table as CSV, xlsx or JSON."
        )
    if encoding is None and codec in _GUESSES:
        note = f"Read as {_GUESSES[codec]} text. If names look wrong, set the encoding."
        return data, (note,)
    return data, ()


def _recode(data: bytes, codec: str) -> bytes:
    try:
        text = data.decode(codec)
        return data if codec == "utf-8" else text.encode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} is not valid {codec} text. "
            "Save the file as CSV UTF-8, or set its encoding."
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"The encoding {shown(codec)} cannot read this file. "
            "Try utf-8, utf-16, gbk or windows-1252."
        ) from None


def detect_encoding(data: bytes) -> str:
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return codec
    head = data[:_SAMPLE_BYTES]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(1, len(head) // 20):  # the high bytes of separators and digits
        return "utf-16-le" if odd > even else "utf-16-be"
    if data.isascii():
        return "utf-8"
    try:
        data.decode()
    except UnicodeDecodeError as error:
        start = data.rfind(b"\n", 0, max(0, error.start - _SAMPLE_BYTES // 2)) + 1
        return _legacy_codec(data[max(start, error.start - _SAMPLE_BYTES) :][: 2 * _SAMPLE_BYTES])
    return "utf-8"


def _legacy_codec(sample: bytes) -> str:
    """One of `_GUESSES`. On a name or two the detector can err, so it must be clearly surer."""
    as_utf8 = sample.decode(errors="replace")
    if len(re.findall("[^\0-\x7f\ufffd]", as_utf8)) > 3 * as_utf8.count("\ufffd") + 3:
        return "utf-8"  # damaged: decoding it names the line
    import chardet

    usual = _gbk_or_western(sample)
    lines = b"\n".join(line for line in sample.splitlines() if not line.isascii())
    guesses = chardet.detect_all(
        lines, ignore_threshold=True, include_encodings=_GUESSES, compat_names=False
    )
    scores = {guess["encoding"]: guess["confidence"] for guess in guesses}
    rivals = {codec: scores.get(codec, 0) for codec in _GUESSES}
    best = max(rivals, key=rivals.__getitem__)
    is_clear = best not in _USUAL and rivals[best] > _CLEARLY_LIKELIER * rivals[usual]
    return best if is_clear else usual


def _gbk_or_western(sample: bytes) -> str:
    """An accented letter read as GBK makes a rare character in the middle of a Latin word."""
    text = codecs.getincrementaldecoder("gb18030")(errors="replace").decode(sample)
    runs = list(re.finditer("[^\0-\x7f]+", text))
    chinese = sum(_looks_chinese(run) for run in runs)
    return "gb18030" if runs and "\ufffd" not in text and 2 * chinese >= len(runs) else "cp1252"


def _looks_chinese(run: re.Match[str]) -> bool:
    letters = [letter.encode("gb18030") for letter in run[0]]
    if any(code[1] >= 0xA1 and (0xB0 <= code[0] <= 0xD7 or code[0] <= 0xA3) for code in letters):
        return True  # punctuation, or one of the common characters
    around = (
        run.string[max(0, run.start() - 1) : run.start()] + run.string[run.end() : run.end() + 1]
    )
    latin = all(code[1] < 0x80 and (code[0] >= 0xC0 or len(letters) == 1) for code in letters)
    return not latin and not re.search("[A-Za-z]", around)
