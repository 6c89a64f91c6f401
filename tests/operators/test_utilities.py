"""The pages of "Utils-API", and the host's side of HCCL."""

import struct

import numpy as np
import pytest

from tests.operators.test_host_headers import printed
from tests.support import run_source

BUILDER = "tiling/context/context_builder.h"
TENSOR = "ge::FORMAT_ND, ge::FORMAT_ND, {{2}, {2}}"
PLATFORM = "platform_ascendc::PlatformAscendCManager::GetInstance()"
COLLECTIVE = 'AscendC::Mc2CcTilingConfig config("all", 2, "ring"); Mc2InitTiling head; Mc2CcTiling task;'


def test_a_context_of_plain_values(tmp_path):
    body = """struct Info { int64_t cores, size; } info; fe::PlatFormInfos platform; char json[] = "{}";
        auto holder = context_ascendc::ContextBuilder().Inputs({json, &platform}).Outputs({&info}).BuildKernelRunContext();
        auto* plain = holder->GetContext<gert::KernelContext>();
        auto* parsing = holder->GetContext<gert::TilingParseContext>();
        printf("%zu %s %d %d %d %s", plain->GetInputNum(), plain->GetInputStrPointer(0), plain->GetOutputPointer<Info>(0) == &info,
               parsing->GetCompiledInfo<Info>() == &info, plain->GetInput(2) == nullptr, holder->MutableComputeNodeInfo()->GetNodeType());"""
    assert printed(tmp_path, BUILDER, body) == "2 {} 1 1 1 default_type"


def test_constant_inputs_of_16_bits_are_given_as_floats(tmp_path):
    body = f"""float values[] = {{1, 0.3f}};
        auto holder = context_ascendc::ContextBuilder().NodeIoNum(2, 0).IrInstanceNum({{1, 1}})
            .AddInputTd(0, ge::DT_FLOAT16, {TENSOR}, values).AddInputTd(1, ge::DT_BF16, {TENSOR}, values).BuildTilingContext();
        for (int i : {{0, 1}}) printf("%d ", holder->GetContext<gert::TilingContext>()->GetInputTensor(i)->GetData<uint16_t>()[1]);"""
    expected = [np.float16(0.3).view(np.uint16), np.float32(0.3).view(np.uint32) >> 16]
    assert [int(each) for each in printed(tmp_path, BUILDER, body).split()] == expected


def test_the_tiling_of_a_collective(tmp_path):
    body = """struct { Mc2InitTiling head; Mc2CcTiling first, second; } data;
        AscendC::Mc2CcTilingConfig config("all", 2, "ring", AscendC::HCCL_REDUCE_MAX);
        if (config.SetDebugMode(3) || config.GetTiling(data.head) || config.GetTiling(data.first)) return 1;
        if (config.SetOpType((uint32_t)AscendC::HcclCMDType::HCCL_CMD_ALLGATHER) || config.GetTiling(data.second)) return 1;
        for (size_t i = 0; i < sizeof(data); ++i) printf("%02x", ((uint8_t*)&data)[i]);"""
    data = bytes.fromhex(printed(tmp_path, "tiling/tiling_api.h tiling/hccl/hccl_common.h", body))
    assert struct.unpack_from("4I24xB", data) == (100, 2, 64, 576, 3)
    assert struct.unpack_from("16x4s124x5s123x2I", data, 576) == (b"all\0", b"ring\0", 6, 2)


@pytest.mark.parametrize(
    ("header", "body", "told"),
    [
        (BUILDER, "context_ascendc::ContextBuilder().IrInstanceNum({1});", "before NodeIoNum"),
        (
            BUILDER,
            f"context_ascendc::ContextBuilder().NodeIoNum(1, 1).AddOutputTd(1, ge::DT_FLOAT, {TENSOR});",
            "index",
        ),
        (BUILDER, 'context_ascendc::ContextBuilder().AddAttr("a", true).AddAttr("a", 1.0f);', "twice"),
        (BUILDER, f"return {PLATFORM}->CalcTschNumBlocks(41, 20, 40);", "returns 0"),
        (BUILDER, f"uint64_t rate; {PLATFORM}->GetCoreMemBw(platform_ascendc::CoreMemType::UB, rate);", "L2 and HBM"),
        ("tiling/tiling_api.h", f"{COLLECTIVE} return !config.GetTiling(task);", "comes before"),
        (
            BUILDER,
            "int info; context_ascendc::ContextBuilder().CompileInfo(&info).BuildKernelRunContext();",
            "only for",
        ),
        ("tiling/tiling_api.h", f"{COLLECTIVE} return config.SetStepSize(1);", "A3"),
        ("tiling/tiling_api.h", f"{COLLECTIVE} return !config.SetOpType(0);", "HcclCMDType"),
        ("tiling/tiling_api.h", f"{COLLECTIVE} config.SetQueueNum(3); config.SetCommBlockNum(14);", "40 queues"),
    ],
)
def test_a_broken_rule_is_a_warning(tmp_path, header, body, told):
    result = run_source(tmp_path, f'#include "{header}"\nint main() {{ {body} }}')
    assert result.status == "ok" and told in result.report, result.report


@pytest.mark.parametrize(("values", "told"), [("1", "one value for each"), ("1, 256", "more bits")])
def test_a_key_that_does_not_fit_its_declaration(tmp_path, values, told):
    source = f"""#include "tiling/template_argument.h"
        ASCENDC_TPL_ARGS_DECL(Op, ASCENDC_TPL_BOOL_DECL(FAST, 0, 1), ASCENDC_TPL_DTYPE_DECL(TYPE, 3, 256));
        int main() {{ GET_TPL_TILING_KEY({values}); }}"""
    assert told in run_source(tmp_path, source).report


def test_the_log_of_a_tiling_function(tmp_path):
    assert printed(tmp_path, "utils/log/asc_cpu_log.h", 'ASC_CPU_LOG_INFO("%d", 1); ASC_CPU_LOG_ERROR("no");') == ""


TWIN = (
    "template <int> __sk__ __vector__ void twin(const int* args, sk::SkSystemArgs* system) { system->SkGetBlockIdx(); }"
)


@pytest.mark.parametrize(
    ("body", "after", "status"),
    [
        ("", f"{TWIN} SK_BIND(k, 4, twin<0>, twin<1>);", "ok"),
        ("", f"{TWIN} SK_BIND(k, 4, twin<0>, twin<1>, twin<2>, twin<3>, twin<4>);", "compile-error"),
        ("static_assert(Std::is_same_v<decltype(Std::get<1>(Std::make_tuple(1, 2.f))), float&&>);", "", "ok"),
        ("Std::make_index_sequence<65> indices;", "", "compile-error"),
        ("Std::tuple<int, int> pair; pair = Std::make_tuple(1, 2, 3);", "", "compile-error"),
        ("Std::abs(1u);", "", "compile-error"),
        ("SetHcclContext<1>(x); assert(GetHcclContext<1>() == x);", "", "ok"),
        ("GetHcclContext<0>();", "", "unsupported"),
        ("Hccl<> hccl;", "", "unsupported"),
    ],
)
def test_in_a_kernel(tmp_path, body, after, status):
    source = f"""#include "kernel_operator.h"
        using namespace AscendC;
        __global__ __aicore__ void k(GM_ADDR x) {{ {body} }} {after}"""
    result = run_source(tmp_path, source, inputs={"x": np.zeros(8)})
    assert result.status == status, result.report
