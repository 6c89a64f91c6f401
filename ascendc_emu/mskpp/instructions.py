"""The instructions. Each is built from its operands and queued by a call: `(z,) = vadd(x, y, z)()`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ascendc_emu.mskpp import costs
from ascendc_emu.mskpp.recording import active
from ascendc_emu.mskpp.tensor import DTYPES, Tensor, check_choice, check_complete, check_shape, check_type
from ascendc_emu.timing.timeline import COMPUTE, Work

Queue = Callable[[], tuple[Tensor]]

_MMAD_TYPES = (
    "FP16 x FP16 -> FP16",
    "FP16 x FP16 -> FP32",
    "INT8 x INT8 -> INT32",
    "UINT8 x INT8 -> INT32",
    "UINT8 x UINT8 -> UINT32",
)


def _shape(tensor: Tensor) -> list[int]:
    check_complete("an input", tensor)
    return list(tensor.size or ())


def mmad(x: Tensor, y: Tensor, b: Tensor, is_inited: bool = False) -> Queue:
    """`x @ y + b`, in a new tensor in L0C. `is_inited` marks `b` as valid."""
    left, right, _ = map(_shape, (x, y, b))
    check_type("is_inited", is_inited, bool)
    if is_inited:
        b.set_valid()

    def queue() -> tuple[Tensor]:
        if min(len(left), len(right)) < 2:
            raise ValueError(f"mmad needs two matrices, not {x} and {y}")
        check_choice("the dtypes of mmad", f"{x.dtype} x {y.dtype} -> {b.dtype}", _MMAD_TYPES)
        result = Tensor("L0C", b.dtype, [left[0], right[1]], x.format if b.format == "ND" else b.format)
        products = left[0] * left[1] * right[1]
        cycles = costs.mmad_cycles(products, x.byte_count // x.element_count)
        active().queue("PIPE-M", Work("MMAD", COMPUTE, cycles, products), (x, y, b), result)
        return (result,)

    return queue


def _vector_work(name: str, charged: Tensor, result_dtype: str | None) -> Work:
    count = charged.element_count
    if name.startswith("RV_"):
        cycles, counted = costs.REGISTER_ARITHMETIC
        return Work(name, COMPUTE, cycles, count, counted=counted)
    if name in costs.FIXED_CYCLES:
        return Work(name, COMPUTE, costs.FIXED_CYCLES[name], count)
    types = f"{charged.dtype}" if charged.dtype == result_dtype else f"{charged.dtype}>{result_dtype}"
    if (name, types) not in costs.VECTOR_COSTS:
        accepted = ", ".join(each for other, each in costs.VECTOR_COSTS if other == name)
        raise ValueError(f"{name} takes {accepted}, not {types}".replace(">", " to "))
    return Work(name, COMPUTE, costs.VECTOR_COSTS[name, types].cycles(charged.byte_count), count)


def _vector(
    name: str, inputs: Sequence[Tensor], output: Tensor, dtype: str | None = None, shape: list[int] | None = None
) -> Queue:
    """By default the output is like the first input."""
    first, shapes = inputs[0], list(map(_shape, inputs))
    check_type("the output", output, Tensor)
    if dtype is not None:
        check_choice("dtype", dtype, DTYPES)
    for other in inputs[1:]:
        wanted = "UINT64" if name == "VMRGSORT" else first.dtype
        if other.dtype != wanted and (name, first.dtype) in costs.VECTOR_COSTS:
            raise ValueError(f"the second input of {name} must be {wanted}, not {other.dtype}")

    def queue() -> tuple[Tensor]:
        recording = active()
        result = Tensor(output.mem_type, dtype or first.dtype, shape or shapes[0], first.format)
        work = _vector_work(name, result if name == "VECTORDUP" else first, result.dtype)
        pipe = next(recording.require_scope().arithmetic) if first.mem_type == "VEC" else "PIPE-V"
        output.dtype, output.size, output.format = result.dtype, result.size, result.format
        recording.queue(pipe, work, inputs, output)
        return (output,)

    return queue


def _unary(name: str) -> Callable[..., Queue]:
    return lambda x, y: _vector(name, [x], y)


def _binary(name: str) -> Callable[..., Queue]:
    return lambda x, y, z: _vector(name, [x, y], z)


def _with_scalar(name: str) -> Callable[..., Queue]:
    return lambda x, y, z: _vector(name, [x], z)


def _narrowing(name: str) -> Callable[..., Queue]:
    return lambda x, y, z: _vector(name, [x, y], z, "FP16" if getattr(x, "dtype", None) == "FP32" else "INT8")


def _converting(name: str) -> Callable[..., Queue]:
    return lambda x, y, dtype: _vector(name, [x], y, dtype)


def _check_positive(name: str, value: int) -> None:
    check_type(name, value, int)
    if value < 1:
        raise ValueError(f"{name} must be at least 1, not {value}")


def _reducing(name: str) -> Callable[..., Queue]:
    def build(x: Tensor, y: Tensor, reduce_num: int) -> Queue:
        _check_positive("reduce_num", reduce_num)
        *outer, last = _shape(x)
        last = max(last // reduce_num, 1)
        return _vector(name, [x], y, shape=outer if outer and last == 1 else [*outer, last])

    return build


def _selecting(name: str) -> Callable[..., Queue]:
    def build(x: Tensor, y: object, z: Tensor, reserve_num: int) -> Queue:
        check_type("reserve_num", reserve_num, int)
        return _vector(name, [x], z, shape=[reserve_num])

    return build


def vaxpy(x: Tensor, y: object, z: Tensor, if_mix: bool = False) -> Queue:
    check_type("if_mix", if_mix, bool)
    return _vector("VAXPY", [x], z, "FP32" if if_mix else None)


def vmla(x: Tensor, y: Tensor, z: Tensor, if_mix: bool = False) -> Queue:
    check_type("if_mix", if_mix, bool)
    return _vector("VMLA", [x, y], z, "FP32" if if_mix else None)


def vmulconv(x: Tensor, y: Tensor, z: Tensor, dtype: str) -> Queue:
    return _vector("VMULCONV", [x, y], z, dtype)


def vbitsort(x: Tensor, y: Tensor, z: Tensor) -> Queue:
    return _vector("VBITSORT", [x, y], z, shape=[2 * each for each in _shape(x)])


def vbrcb(x: Tensor, y: Tensor, broadcast_num: int) -> Queue:
    _check_positive("broadcast_num", broadcast_num)
    *outer, last = _shape(x)
    return _vector("VBRCB", [x], y, shape=[*outer, last * broadcast_num])


def vector_dup(x: Tensor, y: Tensor, fill_shape: list[int]) -> Queue:
    check_shape("fill_shape", fill_shape)
    return _vector("VECTORDUP", [x], y, shape=fill_shape)


def vtranspose(x: Tensor, y: Tensor) -> Queue:
    queue = _vector("VTRANSPOSE", [x], y)
    if x.element_count != 256:
        raise ValueError(f"vtranspose takes 256 elements, not {x.element_count}")
    return queue


vabs = _unary("VABS")
vcmp = _unary("VCMP")
vcopy = _unary("VCOPY")
vexp = _unary("VEXP")
vgather = _unary("VGATHER")
vgatherb = _unary("VGATHERB")
vln = _unary("VLN")
vnot = _unary("VNOT")
vrec = _unary("VREC")
vrelu = _unary("VRELU")
vrsqrt = _unary("VRSQRT")
vshl = _unary("VSHL")
vshr = _unary("VSHR")
vsqrt = _unary("VSQRT")
vadd = _binary("VADD")
vaddrelu = _binary("VADDRELU")
vand = _binary("VAND")
vcmpv = _binary("VCMPV")
vdiv = _binary("VDIV")
vmadd = _binary("VMADD")
vmaddrelu = _binary("VMADDRELU")
vmax = _binary("VMAX")
vmin = _binary("VMIN")
vmrgsort = _binary("VMRGSORT")
vmul = _binary("VMUL")
vor = _binary("VOR")
vsel = _binary("VSEL")
vsub = _binary("VSUB")
vsubrelu = _binary("VSUBRELU")
rv_vabsdif = _binary("RV_VABSDIF")
rv_vadd = _binary("RV_VADD")
rv_vadds = _binary("RV_VADDS")
rv_vmax = _binary("RV_VMAX")
rv_vmin = _binary("RV_VMIN")
rv_vsub = _binary("RV_VSUB")
vadds = _with_scalar("VADDS")
vcmpvs = _with_scalar("VCMPVS")
vlrelu = _with_scalar("VLRELU")
vmaxs = _with_scalar("VMAXS")
vmins = _with_scalar("VMINS")
vmuls = _with_scalar("VMULS")
vaddreluconv = _narrowing("VADDRELUCONV")
vsubreluconv = _narrowing("VSUBRELUCONV")
vconv = _converting("VCONV")
vconv_deq = _converting("VCONVDEQ")
vconv_vdeq = _converting("VCONVVDEQ")
vcadd = _reducing("VCADD")
vcgadd = _reducing("VCGADD")
vcgmax = _reducing("VCGMAX")
vcgmin = _reducing("VCGMIN")
vcmax = _reducing("VCMAX")
vcmin = _reducing("VCMIN")
vcpadd = _reducing("VCPADD")
vreduce = _selecting("VREDUCE")
vreducev2 = _selecting("VREDUCEV2")
