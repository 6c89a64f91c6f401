"""From LLVM text to machine code. Importing it loads LLVM."""

from __future__ import annotations

import threading
from functools import cache

from llvmlite import binding as llvm  # type: ignore[import-untyped]

_LOCK = threading.Lock()


@cache
def features() -> dict[str, bool]:
    """Of this processor."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return dict(llvm.get_host_cpu_features())


class _Engine:
    """Of the process. It keeps each function, since another run of the same program needs the same."""

    def __init__(self, library: str) -> None:
        flags = ",".join("-+"[has] + name for name, has in features().items())
        self._machine = llvm.Target.from_default_triple().create_target_machine(features=flags, opt=1, jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(library), self._machine)
        self._addresses: dict[str, int] = {}

    def compile(self, text: str) -> int:
        if text not in self._addresses:
            name = f"loop_{len(self._addresses)}"
            module = llvm.parse_assembly(text.replace("@loop(", f"@{name}(", 1))
            module.verify()
            passes = llvm.create_new_module_pass_manager()
            passes.add_sroa_pass()
            passes.add_simplify_cfg_pass()
            passes.run(module, llvm.create_pass_builder(self._machine, llvm.create_pipeline_tuning_options()))
            self._engine.add_module(module)
            self._engine.finalize_object()
            self._addresses[text] = self._engine.get_function_address(name)
        return self._addresses[text]


_engine = cache(_Engine)


def compiled(text: str, library: str = "") -> int:
    """The address of the function `@loop` of `text`, which may call those that `library` defines."""
    with _LOCK:
        return _engine(library).compile(text)
