// The tiling structs of the high-level API. Their layouts are the vendor's, since programs copy them as bytes.
#include "adv/tiling_fields.h"

__TILING(LogSoftMaxTiling,
    __U(srcM) __U(srcK) __U(srcSize) __U(outMaxM) __U(outMaxK) __U(outMaxSize) __U(splitM) __U(splitK) __U(splitSize)
    __U(reduceM) __U(reduceK) __U(reduceSize) __U(rangeM) __U(tailM) __U(tailSplitSize) __U(tailReduceSize))

__TILING(SoftMaxTiling,
    __U(srcM) __U(srcK) __U(srcSize) __U(outMaxM) __U(outMaxK) __U(outMaxSize) __U(splitM) __U(splitK) __U(splitSize)
    __U(reduceM) __U(reduceK) __U(reduceSize) __U(rangeM) __U(tailM) __U(tailSplitSize) __U(tailReduceSize))

__TILING(BatchNormTiling,
    __U(originalBLength) __U(meanVarSize) __U(meanTmpTensorPos) __U(varianceTmpTensorPos) __U(tmpBufSize)
    __U(oneTmpSize) __U(firstTmpStartPos) __U(secondTmpStartPos) __U(thirdTmpStartPos) __U(loopRound) __U(inputTailSize)
    __U(inputTailPos) __U(meanVarTailSize) __U(meanVarTailPos) __U(bshCurLength) __U(shCurLength) __F(firstDimValueBack)
    __U(castHalfRepStride) __U(shCurLengthBlockNum) __U(castHalfOutRepStride))

__TILING(DeepNormTiling,
    __U(bLength) __U(sLength) __U(hLength) __U(originalHLength) __U(inputXSize) __U(meanVarSize) __U(numberOfTmpBuf)
    __U(meanTmpTensorPos) __U(meanTmpTensorSize) __U(varianceTmpTensorPos) __U(varianceTmpTensorSize) __U(tmpBufSize)
    __U(oneTmpSize) __U(firstTmpStartPos) __U(secondTmpStartPos) __U(thirdTmpStartPos) __U(loopRound)
    __U(inputRoundSize) __U(inputTailSize) __U(inputTailPos) __U(meanVarRoundSize) __U(meanVarTailSize)
    __U(meanVarTailPos) __U(bshCurLength) __U(bsCurLength) __F(lastDimValueBack))

__TILING(GroupNormTiling,
    __U(n) __U(c) __U(hw) __U(g) __U(d) __U(hwAlignSize) __U(dhwAlignSize) __U(inputXSize) __U(meanVarSize)
    __U(numberOfTmpBuf) __U(meanTmpTensorPos) __U(meanTmpTensorSize) __U(varianceTmpTensorPos)
    __U(varianceTmpTensorSize) __U(tmpBufSize) __U(oneTmpSize) __U(firstTmpStartPos) __U(secondTmpStartPos)
    __U(thirdTmpStartPos) __U(loopRound) __U(inputRoundSize) __U(inputTailSize) __U(inputTailPos) __U(meanVarRoundSize)
    __U(meanVarTailSize) __U(meanVarTailPos) __U(bshCurLength) __U(bsCurLength) __F(factor) __FIELD(bool, smallShape))

__TILING(LayerNormGradBetaTiling,
    __U(stackBufferSize) __U(bLength) __U(sLength) __U(hLength) __U(originalHLength) __U(bshLength) __U(bsLength)
    __U(oneCalSize) __U(numberOfTmpBuf) __U(loopRound) __U(inputTailSize) __U(inputTailPos) __U(bsTailSize)
    __U(bshCurLength) __U(bsCurLength) __U(gammaTempTensorPos) __U(betaTempTensorPos) __U(inputDyTmpTensorPos)
    __U(resForGammaTmpTensorPos) __U(reserved))

__TILING(LayerNormGradTiling,
    __U(stackBufferSize) __U(bLength) __U(sLength) __U(hLength) __U(originalHLength) __U(oneCalSize) __U(nohCalSize)
    __U(loopNum) __U(tailSize) __U(nohTailSize) __U(tmpTensorBSHPos) __U(tmpTensorBSHSize) __U(pdVarTensorPos)
    __U(pdVarTensorSize) __U(pdMeanTensorPos) __U(pdMeanTensorSize) __U(x1TensorPos) __U(x1TensorSize) __U(x2TensorPos)
    __U(x2TensorSize) __U(x3TensorPos) __U(x3TensorSize) __U(tmpTensorPos) __U(tmpTensorSize) __U(tmpTensor1Pos)
    __U(tmpTensor1Size) __U(tmpTensor2Pos) __U(tmpTensor2Size) __U(lastDimValueBack) __U(lastDimValueBackMulTwo))

__TILING(LayerNormTiling,
    __U(bLength) __U(sLength) __U(hLength) __U(originalHLength) __U(inputXSize) __U(meanVarSize) __U(numberOfTmpBuf)
    __U(meanTmpTensorPos) __U(meanTmpTensorSize) __U(varianceTmpTensorPos) __U(varianceTmpTensorSize) __U(tmpBufSize)
    __U(oneTmpSize) __U(firstTmpStartPos) __U(secondTmpStartPos) __U(thirdTmpStartPos) __U(loopRound)
    __U(inputRoundSize) __U(inputTailSize) __U(inputTailPos) __U(meanVarRoundSize) __U(meanVarTailSize)
    __U(meanVarTailPos) __U(bshCurLength) __U(bsCurLength) __F(lastDimValueBack))

__TILING(LayerNormSeparateTiling,
    __U(aLength) __U(rLength) __U(halfAddRepeatTimes) __U(rHeadLength) __F(k2Rec) __F(k2RRec) __U(inputXSize)
    __U(meanVarSize) __U(numberOfTmpBuf) __U(varianceTmpTensorPos) __U(varianceTmpTensorSize) __U(tmpBufSize)
    __U(oneTmpSize) __U(firstTmpStartPos) __U(secondTmpStartPos) __U(thirdTmpStartPos) __U(loopRound)
    __U(inputRoundSize) __U(inputTailSize) __U(inputTailPos) __U(meanVarRoundSize) __U(meanVarTailSize)
    __U(meanVarTailPos) __U(arCurLength) __U(aCurLength) __F(rValueBack))

__TILING(RmsNormTiling,
    __U(bLength) __U(sLength) __U(hLength) __U(originalHLength) __F(reciprocalOfHLength) __U(mainBshLength)
    __U(mainBsLength) __U(mainBsLengthAlign) __U(loopRound) __U(inputTailPos) __U(tailBshLength) __U(tailBsLength))

__TILING(UnPadTiling,
    __U(srcHeight) __U(srcWidth) __U(tmpBuffer1BlockNum) __U(tmpBuffer1RowNum) __U(tmpBuffer2Offset) __U(widthTiling)
    __U(widthFractal) __U(widthFractalTail))

__TILING(PadTiling,
    __U(srcHeight) __U(srcWidth) __U(srcOriWidth) __U(widthWithoutLastBlock) __U(blocksPerRow) __U(heightTiling)
    __U(heightFractal) __U(heightFractalTail) __U(mainLoopOffset) __U(tailBlockOffset) __U(tmpBuffer1BlockNum)
    __U(tmpBuffer1RowNum) __U(tmpBuffer2Offset) __U(widthTiling) __U(widthFractal) __U(widthFractalTail)
    __U(widthFractalTailAlingned) __U(brcbTiling) __U(brcbFractal) __U(brcbFractalTail) __U(maxRepeatTimes)
    __U(brcbTilingRepeatTimes) __U(brcbTilingRepeatTimesTail) __U(brcbFractalTailRepeatTimes)
    __U(brcbFractalTailRepeatTimesTail) __U(reserved))

__TILING(TopkTiling,
    __I(tmpLocalSize) __I(allDataSize) __I(innerDataSize) __U(sortRepeat) __I(mrgSortRepeat) __I(kAlignFourBytes)
    __I(kAlignTwoBytes) __I(maskOffset) __I(maskVreducev2FourBytes) __I(maskVreducev2TwoBytes) __I(mrgSortSrc1offset)
    __I(mrgSortSrc2offset) __I(mrgSortSrc3offset) __I(mrgSortTwoQueueSrc1Offset) __I(mrgFourQueueTailPara1)
    __I(mrgFourQueueTailPara2) __I(srcIndexOffset) __U(copyUbToUbBlockCount) __I(topkMrgSrc1MaskSizeOffset)
    __I(topkNSmallSrcIndexOffset) __U(vreduceValMask0) __U(vreduceValMask1) __U(vreduceIdxMask0) __U(vreduceIdxMask1)
    __FIELD(uint16_t, vreducehalfValMask0) __FIELD(uint16_t, vreducehalfValMask1) __FIELD(uint16_t, vreducehalfValMask2)
    __FIELD(uint16_t, vreducehalfValMask3) __FIELD(uint16_t, vreducehalfValMask4) __FIELD(uint16_t, vreducehalfValMask5)
    __FIELD(uint16_t, vreducehalfValMask6) __FIELD(uint16_t, vreducehalfValMask7))

__TILING(ConfusionTransposeTiling,
    __U(param0) __U(param1) __U(param2) __U(param3) __U(param4) __U(param5) __U(param6) __U(param7) __U(param8)
    __U(param9) __U(param10) __U(param11) __U(param12) __U(param13) __U(param14) __U(param15) __U(param16) __U(param17))

__TILING(Mc2InitTiling, __ARRAY(uint8_t, reserved, 64))
__TILING(Mc2CcTiling, __ARRAY(uint8_t, reserved, 512))

__TILING(Mc2ServerCfg,
    __U(version) __FIELD(uint8_t, debugMode) __FIELD(uint8_t, sendArgIndex) __FIELD(uint8_t, recvArgIndex)
    __FIELD(uint8_t, commOutArgIndex) __ARRAY(uint8_t, reserved, 8))

__TILING(Mc2HcommCfg,
    __FIELD(uint8_t, skipLocalRankCopy) __FIELD(uint8_t, skipBufferWindowCopy) __FIELD(uint8_t, stepSize)
    __ARRAY(char, reserved, 13) __ARRAY(char, groupName, 128) __ARRAY(char, algConfig, 128) __U(opType) __U(reduceType))
