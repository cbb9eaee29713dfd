"""Links LLVM IR into a WebAssembly module. llvmlite's object file runs as it is, with no linker."""

import functools
import re
from collections.abc import Collection, Iterable, Mapping
from importlib import resources
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm

from ashdeck.machine.linking import optimise as optimise_quickly
from ashdeck.machine.sources import numba_release, source_hash

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+bulk-memory,+bulk-memory-opt,+mutable-globals,+nontrapping-fptoint,+sign-ext,+simd128"
"""Safari was the last to have them all, in 16.4. Match-3's levels take half the time with SIMD."""
_SUPPORT = resources.files(__package__).joinpath("assets", "support.ll").read_text("utf-8")
_CALLED_BY_LLVM = "__multi3", "__ashlti3", "__lshrti3", "__ashrti3"


@functools.cache
def makers() -> str:
    """All that decides the output, besides the input."""
    return f"{llvm.llvm_version_info} {numba_release()} {source_hash(Path(__file__))} {_SUPPORT}"


def retargeted(bitcode: bytes) -> bytes:
    """numba's unoptimised IR, optimised for WebAssembly. Only its entries stay visible."""
    context, machine = llvm.create_context(), _machine()
    module = _joined([bitcode, _SUPPORT], context, machine)
    entries = {f.name.removeprefix("inner_") for f in module.functions if "inner_" in f.name[:6]}
    _optimise(module, machine, {*entries, "loop"})
    return module.as_bitcode()


def linked(parts: Iterable[bytes | str], exports: Mapping[str, str], *, is_sheet: bool) -> bytes:
    """`parts` are bitcode or text. `exports` gives each function to export the host's name."""
    context, machine = llvm.create_context(), _machine()
    parts = [_with_own_products(part) if isinstance(part, str) else part for part in parts]
    module = _joined([*parts, _SUPPORT], context, machine)
    stubs = [_export(module.get_function(name), shown) for name, shown in exports.items()]
    module.link_in(_parsed("\n".join(stubs), context, machine))
    kept = {*(f"export_{shown}" for shown in exports.values()), *_CALLED_BY_LLVM}
    if is_sheet:  # whose rules may be so long that the usual passes would take minutes
        optimise_quickly(module, machine, lambda name: name not in kept)
    else:
        _optimise(module, machine, kept)
    return machine.emit_object(module)


def _with_own_products(text: str) -> str:
    """LLVM makes its calls to __multi3 too late to inline them, and each roll of a die has one."""
    text = re.sub(r"= mul i128 (\S+), (\S+)", r"= call i128 @wide_product(i128 \1, i128 \2)", text)
    text = text.replace("@llvm.smul.with.overflow.i64", "@checked_product")
    return f"{text}\ndeclare i128 @wide_product(i128, i128)"


def _export(function: Any, shown: str) -> str:
    """Only text can carry the attribute that exports a function."""
    taken = ", ".join(f"{each.type} %a{n}" for n, each in enumerate(function.arguments))
    return f"""
    declare i64 @{function.name}({taken})
    define i64 @export_{shown}({taken}) "wasm-export-name"="{shown}" {{
        %given = call i64 @{function.name}({taken})
        ret i64 %given
    }}"""


def _machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=2, reloc="static", codemodel="default"
    )


def _parsed(part: bytes | str, context: Any, machine: Any) -> Any:
    module = (llvm.parse_bitcode if isinstance(part, bytes) else llvm.parse_assembly)(part, context)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    return module


def _joined(parts: list[bytes | str], context: Any, machine: Any) -> Any:
    first, *others = (_parsed(part, context, machine) for part in parts)
    for other in others:
        first.link_in(other)
    return first


def _optimise(module: Any, machine: Any, kept: Collection[str]) -> None:
    for part in *module.functions, *module.global_variables:
        if not part.is_declaration and part.name not in kept:
            part.linkage = "internal"
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
