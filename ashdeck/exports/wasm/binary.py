"""Reads as much of WebAssembly's binary format as it takes to send an object file."""

import io
from typing import NamedTuple

from ashdeck.core.errors import AshdeckError

_HEADER_BYTES = 8
_CUSTOM, _IMPORTS = 0, 2
_FUNCTION, _TABLE, _MEMORY, _GLOBAL = range(4)


class Module(NamedTuple):
    code: bytes
    pages: int
    """Of memory, which its constants fill."""
    table_size: int


def module_of(object_file: bytes) -> Module:
    """Without the sections that only a linker reads. It may import no function."""
    stream = io.BytesIO(object_file)
    kept, least = [stream.read(_HEADER_BYTES)], {_MEMORY: 0, _TABLE: 0}
    while (start := stream.tell()) < len(object_file):
        kind = _number(stream)
        content = stream.read(_number(stream))
        if kind != _CUSTOM:
            kept.append(object_file[start : stream.tell()])
        if kind == _IMPORTS:
            least |= _least_sizes(io.BytesIO(content))
    return Module(b"".join(kept), least[_MEMORY], least[_TABLE])


def _least_sizes(imports: io.BytesIO) -> dict[int, int]:
    sizes = {}
    for _ in range(_number(imports)):
        _, name = (imports.read(_number(imports)).decode() for _ in range(2))
        kind = _number(imports)
        if kind == _FUNCTION:
            raise AshdeckError(f"The game's code calls {name}, which a browser does not have.")
        imports.read(2 if kind in (_TABLE, _GLOBAL) else 1)  # its type, and its flags
        if kind != _GLOBAL:
            sizes[kind] = _number(imports)
    return sizes


def _number(stream: io.BytesIO) -> int:
    """In LEB128: seven bits a byte, the lowest first."""
    number = shift = 0
    while (byte := stream.read(1)[0]) & 0x80:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
    return number | byte << shift
