"""The fields that the model reads from the structs of adv/matmul/*.h. Enumerations come as numbers."""

from __future__ import annotations

from typing import Protocol


class Config(Protocol):
    """MatmulConfig."""

    doNorm: bool
    doBasicBlock: bool
    doMultiDataLoad: bool
    doSpecialMDL: bool
    doIBShareNorm: bool
    intrinsicsCheck: bool
    isNBatch: bool
    isBiasBatch: bool
    isPartialOutput: bool
    isEnableChannelSplit: bool
    enableSetBias: bool
    enableMixDualMaster: bool
    enableRelu: bool
    isPerTensor: bool
    hasAntiQuantOffset: bool
    basicM: int
    basicN: int
    basicK: int
    iterateOrder: int
    scheduleType: int
    iterateMode: int


class Declared(Protocol):
    """MatmulOperand: what a MatmulType says."""

    position: int
    format: int
    layout: int
    transposable: bool
    shared: bool
    sparse: bool
    scaled: bool
    scaleFormat: int
    scaleTransposable: bool
