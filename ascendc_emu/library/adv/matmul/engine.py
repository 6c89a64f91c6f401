"""The bodies of MatmulEngine."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import Any

from ascendc_emu.diagnostics import Severity
from ascendc_emu.library.adv.matmul.callbacks import Callback
from ascendc_emu.library.adv.matmul.iteration import Iteration
from ascendc_emu.library.adv.matmul.link import RemoteLink
from ascendc_emu.library.adv.matmul.matrices import NZ
from ascendc_emu.library.adv.matmul.products import Multiplier
from ascendc_emu.library.adv.matmul.shapes import Shapes
from ascendc_emu.library.adv.matmul.state import State
from ascendc_emu.library.adv.matmul.structs import Config, Declared
from ascendc_emu.library.basic.cube.snapshots import Snapshots
from ascendc_emu.library.basic.tensor import NO_BUFFER, Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.instructions import MTE2, V
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Native

bindings = Bindings()

_MOST_OBJECTS = 4


@bindings.native_class("MatmulEngine")
class Engine(Native):
    __slots__ = ("state", "iteration", "server")
    state: State
    iteration: Iteration
    server: State | None
    """Of a vector core's object, the cube core's that was registered in the same place."""


class _Registered(dict[int, State]):
    """A cube core's objects, by their place in REGIST_MATMUL_OBJ."""


bindings.plain("MatmulEngine::MatmulEngine")(Engine)


@bindings.factory("Configure")
def configure(call: Call) -> Body:
    multiplier = Multiplier(Snapshots.of(call))

    def run(engine: Engine, config: Config, a: Declared, b: Declared, c: Declared, policy: int, client: bool) -> None:
        engine.state = State(call.machine, multiplier, config, [a, b, c], policy, client)
        engine.iteration, engine.server = Iteration(engine.state), None

    return run


@bindings.with_call("SetCallbacks")
def set_callbacks(
    call: Call,
    engine: Engine,
    copy_out: Callback | Pointer,
    copy_a: Callback | Pointer,
    copy_b: Callback | Pointer,
    blank: object,
) -> None:
    callbacks = engine.state.callbacks
    functions = [each if callable(each) else None for each in (copy_out, copy_a, copy_b)]
    callbacks.copy_out, callbacks.copy_in = functions[0], functions[1:]
    callbacks.params_type = call.type_of("blank")


@bindings.plain("Register")
def register(engine: Engine, number: int) -> None:
    state = engine.state
    core = state.machine.core
    if number == _MOST_OBJECTS:
        message = f"a program may have {_MOST_OBJECTS} Matmul objects at most"
        state.machine.report("warning", "param-range", message, hint="use one object for products of the same types")
    if state.client and core.group.vectors and state.machine.target.split_cores:
        state.known_link = RemoteLink(core, number, state.together, state.config.enableMixDualMaster)
        registered = state.known_link.worker.registers(_Registered)
        if core.side == "cube":
            registered[number] = state
        elif number in registered and not state.config.enableMixDualMaster:
            engine.server = registered[number]
            state.callbacks.take_functions(engine.server.callbacks)


@bindings.plain("Init")
def initialise(engine: Engine, tiling: object, constants: object, given: bool) -> None:
    """A vector core that gives a null pointer leaves the tiling to its cube core."""
    state, served = engine.state, engine.server and engine.server.known_shapes
    state.known_shapes = copy(served) if served and not given else Shapes(tiling, constants, state.config.iterateOrder)
    engine.iteration.restart()


def _is_heeded(state: State, option: str, call: str) -> bool:
    """A cube core's server is compiled without the calls that the MatmulConfig rules out."""
    if getattr(state.config, option):
        return True
    message = f"{call} is called, but {option} is false in the MatmulConfig" + ", so it has no effect" * state.client
    state.machine.report("warning", "param-type", message, hint=f"set {option}")
    return not state.client


def _expect_before(state: State, call: str, later: set[str]) -> None:
    """A vector core gathers the settings of one product in a message, which these calls use for their own ends."""
    if early := sorted(state.pending & later):
        severity: Severity = "warning" if state.client else "note"
        state.machine.report(severity, "param-range", f"{call} must come before {early[0]}", hint="exchange the two")


@bindings.plain("SetOrgShape")
def set_whole_shape(engine: Engine, *sizes: int) -> None:
    """Like SetTail, it is lost if Init comes afterwards."""
    _expect_before(engine.state, "SetOrgShape", {"SetTensorA", "SetTensorB", "SetBias", "SetSingleShape"})
    if (shapes := engine.state.known_shapes) and _is_heeded(engine.state, "enableSetOrgShape", "SetOrgShape"):
        shapes.whole_m, shapes.whole_n, shapes.whole_ka, shapes.whole_kb, shapes.c_width = sizes


@bindings.plain("SetTail")
def set_own_shape(engine: Engine, *sizes: int) -> None:
    if shapes := engine.state.known_shapes:
        known = shapes.m, shapes.n, shapes.k
        wanted = tuple(old if new == -1 else new for old, new in zip(known, sizes, strict=True))
        if wanted != known and _is_heeded(engine.state, "enableSetTail", "SetTail or SetSingleShape"):
            shapes.m, shapes.n, shapes.k = wanted
            engine.state.pending.add("SetSingleShape")


@bindings.plain("SetTensor")
def set_tensor(engine: Engine, side: int, tensor: Tensor, transposed: bool) -> None:
    state, operand = engine.state, engine.state.operands[side]
    if transposed and not operand.declared.transposable:
        message = f"SetTensor{operand.name} transposes a matrix whose MatmulType has ISTRANS = false"
        state.machine.report("warning", "param-type", message, hint="set ISTRANS, and tell the tiling too")
    operand.tensor, operand.transposed = state.received(f"SetTensor{operand.name}", tensor), transposed
    operand.constant = None
    state.pending.add(f"SetTensor{operand.name}")
    engine.iteration.restart()


@bindings.with_call("SetConstant")
def set_constant(call: Call, engine: Engine, side: int, value: float) -> None:
    operand = engine.state.operands[side]
    operand.tensor, operand.constant = Tensor(call.machine.allocate(0), 0, call.format(), 0, "GM"), float(value)
    engine.iteration.restart()


@bindings.plain("SetScales")
def set_scales(engine: Engine, side: int, tensor: Tensor, transposed: bool) -> None:
    operand = engine.state.operands[side]
    declared = operand.declared
    if transposed != side if declared.scaleFormat == NZ else transposed and not declared.scaleTransposable:
        message = (
            f"SetTensorScale{operand.name} transposes its scales otherwise than their format and SCALE_ISTRANS allow"
        )
        engine.state.machine.report("warning", "param-type", message, hint="in NZ only those of B are transposed")
    operand.scales, operand.scales_transposed = tensor.copy(), transposed


@bindings.plain("SetBias")
def set_bias(engine: Engine, tensor: Tensor) -> None:
    state = engine.state
    if state.known_shapes and not state.known_shapes.tiling.isBias:
        message = "SetBias is called, but the tiling's isBias is 0, so no room is kept for the bias"
        state.machine.report("warning", "param-range", message, hint="call EnableBias(true) before GetTiling")
    state.bias = state.received("SetBias", tensor) if state.config.enableSetBias else None
    state.pending.add("SetBias")
    engine.iteration.restart()


@bindings.plain("SetQuantScalar", "SetQuantVector")
def set_words(engine: Engine, words: Tensor | int) -> None:
    if _is_heeded(engine.state, "enableQuantVector", "SetQuantScalar or SetQuantVector"):
        engine.state.words = words.copy() if isinstance(words, Tensor) else words


@bindings.plain("SetCallbackWord")
def set_callback_word(engine: Engine, index: int, word: int) -> None:
    if _is_heeded(engine.state, "enableSetDefineData", ("SetUserDefInfo", "SetSelfDefineData")[index]):
        engine.state.callbacks.words[index] = word
    if index:
        _expect_before(engine.state, "SetSelfDefineData", {"SetTensorA", "SetTensorB"})


@bindings.plain("SetAntiQuant")
def set_anti_quantisation(engine: Engine, *operands: Tensor | float) -> None:
    offset, scale = (each.copy() if isinstance(each, Tensor) else each for each in operands)
    engine.state.widenings[isinstance(scale, Tensor)] = offset, scale


def _setter(name: str, attribute: str, value: Callable[..., Any]) -> None:
    bindings.plain(name)(lambda engine, *arguments: setattr(engine.state, attribute, value(*arguments)))


_setter("DisableBias", "bias", lambda: None)
_setter("SetWorkspace", "workspace", lambda tensor: None if tensor.buffer is NO_BUFFER else tensor.copy())
_setter("SetHF32", "hf32", lambda enabled, rounding: rounding if enabled else None)
_setter("SetBatchNum", "batch_counts", lambda a, b: (a, b))
bindings.plain("SetSparseIndex")(lambda engine, tensor: setattr(engine.state.operands[1], "indices", tensor.copy()))


def _step(name: str, method: Callable[..., Any]) -> None:
    bindings.plain(name)(lambda engine, *arguments: method(engine.iteration, *arguments))


_step("Iterate", Iteration.iterate)
_step("IterateInto", Iteration.iterate_into)
_step("GetTensorC", Iteration.get_tile)
_step("GetCachedTile", lambda iteration, tile: tile.assign(iteration.take_cached()))
_step("CopyToUB", Iteration.copy_to_ub)
_step("IterateAll", Iteration.iterate_all)
_step("IterateBatch", Iteration.iterate_batch)
_step("IterateNBatch", Iteration.iterate_batches)
_step("GetBatchTensorC", Iteration.get_batch)
bindings.plain("End")(lambda engine: engine.state.end())
bindings.plain("Wait")(lambda engine: engine.state.link.wait())
bindings.plain("WaitGetTensorC")(lambda engine: engine.state.machine.core.order(MTE2, V))
