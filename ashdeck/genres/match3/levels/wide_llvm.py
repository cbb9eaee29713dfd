"""The compiled form of `wide.py`'s sets of cells.

numba has no such integer. Here it is a vector of two words, so one instruction covers a board,
and each operator is emitted in place, so none is a function to compile.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model, typeof_impl

_WORD = ir.IntType(64)
_PAIR = ir.VectorType(_WORD, 2)
_ZERO = ir.Constant(_PAIR, [0, 0])


class _CellsType(types.Type):
    pass


class _SetsType(types.Type):
    def __init__(self, size: int) -> None:
        self.size = size
        super().__init__(f"match3 sets of {size}")


_CELLS = _CellsType("match3 cells")
register_model(_CellsType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _PAIR))
register_model(_SetsType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _PAIR.as_pointer())
)
lower_constant(_CellsType)(lambda _, __, ___, v: ir.Constant(_PAIR, [v % 2**64, v >> 64]))


def type_as_cells(kind: type) -> None:
    typeof_impl.register(kind)(lambda value, context: _CELLS)


def _define(signature: Any, emit: Callable[..., Any], *operators: Any) -> None:
    for each in operators:
        infer_global(each)(type("Template", (ConcreteTemplate,), {"cases": [signature]}))
        lower_builtin(each, *signature.args)(lambda _, builder, __, args: emit(builder, *args))


def _words(builder: Any, cells: Any) -> list[Any]:
    return [builder.extract_element(cells, _WORD(lane)) for lane in (0, 1)]


def _pair(builder: Any, low: Any, high: Any) -> Any:
    return builder.insert_element(builder.insert_element(_ZERO, low, _WORD(0)), high, _WORD(1))


def _shifted(builder: Any, cells: Any, by: Any, *, is_left: bool) -> Any:
    within, across = (builder.shl, builder.lshr) if is_left else (builder.lshr, builder.shl)
    lanes = ir.Constant(ir.VectorType(ir.IntType(32), 2), [2, 0] if is_left else [1, 2])
    rest = builder.sub(_WORD(64), by)
    carried = across(builder.shuffle_vector(cells, _ZERO, lanes), _pair(builder, rest, rest))
    return builder.or_(within(cells, _pair(builder, by, by)), carried)


def _is_zero(builder: Any, cells: Any) -> Any:
    return builder.icmp_unsigned("==", builder.or_(*_words(builder, cells)), _WORD(0))


_BINARY, _SHIFT = _CELLS(_CELLS, _CELLS), _CELLS(_CELLS, types.int64)
_define(_BINARY, ir.IRBuilder.and_, operator.and_, operator.iand)
_define(_BINARY, ir.IRBuilder.or_, operator.or_, operator.ior)
_define(_BINARY, ir.IRBuilder.xor, operator.xor, operator.ixor)
_define(_CELLS(_CELLS), ir.IRBuilder.not_, operator.invert)
_define(_SHIFT, lambda *parts: _shifted(*parts, is_left=True), operator.lshift)
_define(_SHIFT, lambda *parts: _shifted(*parts, is_left=False), operator.rshift)
_define(types.boolean(_CELLS), _is_zero, operator.not_)
_define(types.boolean(_CELLS), lambda builder, cells: builder.not_(_is_zero(builder, cells)), bool)


def _built_in(signature: Any, emit: Callable[..., Any]) -> Any:
    return signature, lambda _, builder, __, args: emit(builder, *args)


@intrinsic
def count(context: Any, cells: Any) -> Any:
    def emit(builder: Any, cells: Any) -> Any:
        return builder.add(*map(builder.ctpop, _words(builder, cells)))

    return _built_in(types.int64(_CELLS), emit)


@intrinsic
def first_index(context: Any, cells: Any) -> Any:
    def emit(builder: Any, cells: Any) -> Any:
        words = _words(builder, cells)
        low, high = (builder.cttz(word, cgutils.false_bit) for word in words)
        is_high = builder.icmp_unsigned("==", words[0], _WORD(0))
        return builder.select(is_high, builder.add(high, _WORD(64)), low)

    return _built_in(types.int64(_CELLS), emit)


@intrinsic
def cell_at(context: Any, index: Any) -> Any:
    def emit(builder: Any, index: Any) -> Any:
        lane, place = builder.lshr(index, _WORD(6)), builder.and_(index, _WORD(63))
        is_in = (builder.icmp_unsigned("==", lane, _WORD(each)) for each in (0, 1))
        return _pair(builder, *(builder.shl(builder.zext(bit, _WORD), place) for bit in is_in))

    return _built_in(_CELLS(types.int64), emit)


@intrinsic
def halves(context: Any, cells: Any) -> Any:
    returned = types.UniTuple(types.uint64, 2)
    return _built_in(returned(_CELLS), lambda b, cells: cgutils.pack_array(b, _words(b, cells)))


@intrinsic
def joined(context: Any, low: Any, high: Any) -> Any:
    return _built_in(_CELLS(types.uint64, types.uint64), _pair)


@intrinsic
def sets_of(context: Any, buffer: Any) -> Any:
    def emit(builder: Any, record: Any) -> Any:
        return cgutils.get_record_member(builder, record, buffer.offset("sets"), _PAIR)

    return _built_in(_SetsType(buffer.typeof("sets").shape[0])(buffer), emit)


def _address(context: Any, builder: Any, signature: Any, sets: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, _WORD(signature.args[0].size))
    return builder.gep(sets, [index], inbounds=True)


class _Indexing(ConcreteTemplate):
    def apply(self, args: Any, kws: Any) -> Any:
        if not isinstance(args[0], _SetsType):
            return None
        is_read = len(args) == 2
        return _CELLS(args[0], types.int64) if is_read else types.none(args[0], types.int64, _CELLS)


infer_global(operator.getitem)(_Indexing)
infer_global(operator.setitem)(_Indexing)


# A buffer is aligned only to a word.
@lower_builtin(operator.getitem, _SetsType, types.int64)
def _load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_address(context, builder, signature, *args), align=8)


@lower_builtin(operator.setitem, _SetsType, types.int64, _CellsType)
def _store(context: Any, builder: Any, signature: Any, args: Any) -> None:
    builder.store(args[2], _address(context, builder, signature, *args[:2]), align=8)
