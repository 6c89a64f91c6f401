"""The macros that the vendor's compiler defines on each side."""

from __future__ import annotations

import time

from ascendc_emu.frontend import keywords
from ascendc_emu.targets import Target

_COMMON = {
    "__ASCEMU__": "1",
    "__cplusplus": "201703L",
    "__STDC__": "1",
    "__GNUC__": "4",
    "__clang__": "1",
    "__linux__": "1",
    "__LP64__": "1",
    "__CHAR_BIT__": "8",
    "__BYTE_ORDER__": "1234",
    "__ORDER_LITTLE_ENDIAN__": "1234",
    "__ORDER_BIG_ENDIAN__": "4321",
    "__CCE__": "1",
    "__SIZEOF_INT__": "4",
    "__SIZEOF_LONG__": "8",
    "__SIZEOF_POINTER__": "8",
    # GNU's other spellings of keywords.
    "__alignof": "alignof",
    "__alignof__": "alignof",
    "__const": "const",
    "__signed__": "signed",
    "__thread": "thread_local",
    "__typeof": "__typeof__",
    "__volatile__": "volatile",
    "_Static_assert": "static_assert",
}


def predefined_macros(target: Target, side: str) -> dict[str, str]:
    macros = _COMMON | dict.fromkeys(
        ("__NPU_HOST__", "__ASC_NPU_HOST__") if side == "host" else ("__NPU_DEVICE__",), "1"
    )
    macros |= {
        "__ASCEMU_ARCH__": str(target.arch),
        "__DATE__": time.strftime('"%b %e %Y"'),
        "__TIME__": time.strftime('"%X"'),
    }
    # They are keywords here, but macros in the real toolchain, and sources test them with #ifndef.
    macros |= {word: word for word in ("__global__", "__aicore__", "__host__", *keywords.ADDRESS_SPACES)}
    macros["__host_aicore__"] = "__host__ __aicore__"
    if side != "host":
        macros |= {"__NPU_ARCH__": str(target.arch), **target.macros}
    if side != "host" and target.split_cores:
        family, kind = target.macros["__CCE_AICORE__"], "CUBE" if side == "cube" else "VEC"
        macros |= dict.fromkeys((f"__DAV_{kind}__", f"__DAV_C{family}__", f"__DAV_C{family}_{kind}__"), "1")
    return macros
