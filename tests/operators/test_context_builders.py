"""What unit tests of tiling and inference functions use: context builders, the registry, described chips, graph nodes."""

from tests.operators.test_host_headers import printed

BUILDERS = "op_tiling_context_builder.h base/registry/op_impl_space_registry_v2.h"
COMMON = """
    using namespace gert;
    const StorageFormat ND(ge::FORMAT_ND, ge::FORMAT_ND, {});
    auto* Find(const char* type) { return DefaultOpImplSpaceRegistryV2::GetInstance().GetSpaceRegistry()->GetOpImpl(type); }
"""


def test_tiling_for_a_described_chip(tmp_path):
    before = """
        struct Info { uint64_t ub; };
        ge::graphStatus Parse(TilingParseContext* context) {
            platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
            platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, context->GetCompiledInfo<Info>()->ub);
            return 0;
        }
        ge::graphStatus Tile(TilingContext* context) {
            if (!context->GetPlatformInfo()) return ge::GRAPH_FAILED;
            platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
            printf("%d %d %d %d ", (int)context->GetCompileInfo<Info>()->ub, platform.GetCoreNumAiv(), platform.GetCoreNum(),
                   (int)platform.GetCurNpuArch());
            printf("%d %d %s ", !context->GetOptionalInputDesc(1), context->GetRequiredInputTensor(2)->GetData<int>()[1],
                   context->GetAttrs()->GetStr(1));
            *context->GetTilingData<int64_t>() = context->GetOutputShape(0)->GetStorageShape().GetShapeSize();
            return 0;
        }
        IMPL_OP_OPTILING(Pad).Tiling(Tile).TilingParse<Info>(Parse);"""
    body = """
        fe::PlatFormInfos chip;
        chip.Init();
        std::map<std::string, std::string> cores = {{"ai_core_cnt", "5"}}, sizes = {{"ub_size", "4096"}},
                                           version = {{"Short_SoC_version", "Ascend910B"}};
        chip.SetPlatformRes("SoCInfo", cores);
        chip.SetPlatformRes("AICoreSpec", sizes);
        chip.SetPlatformRes("version", version);
        chip.SetCoreNumByCoreType("AICore");
        Info info;
        auto parse = OpTilingParseContextBuilder().OpType("Pad").OpName("pad").IONum(1, 1).CompiledInfo(&info)
                         .PlatformInfo(&chip).Build();
        Find("Pad")->tiling_parse(parse.GetContext());
        size_t total;
        auto pads = Tensor::CreateFollowing(2, ge::DT_INT32, total);
        ((Tensor*)pads.get())->GetData<int>()[1] = 9;
        Tensor x({{2, 3}, {2, 3}}, ND, ge::DT_FLOAT), y({{2, 12}, {2, 12}}, ND, ge::DT_FLOAT);
        OpTilingContextBuilder builder;
        builder.OpType("Pad").OpName("pad").IOInstanceNum({1, 0, 1}, {1}).InputTensors({&x, (Tensor*)pads.get()})
            .OutputTensors({&y}).AppendAttr(true).AppendAttr(ge::AscendString("edge")).CompileInfo(&info).TilingDataSize(8);
        printf("%d %d ", !Find("Other"), Find("Pad")->tiling(builder.Build().GetContext()) == ge::GRAPH_FAILED);
        auto holder = builder.PlatformInfo(&chip).Build();
        Find("Pad")->tiling(holder.GetContext());
        holder.GetContext()->SetBlockDim(6);
        printf("%d ", *holder.GetContext()->GetOutputPointer<uint32_t>(1));
        printf("%d", *(int*)holder.GetContext()->GetRawTilingData()->GetData());"""
    # A 910B holds back 256 bytes of UB, and an architecture that is not given is DAV_RESV.
    assert printed(tmp_path, BUILDERS, body, COMMON + before) == "1 1 3840 5 5 65535 1 9 edge 6 24"


def test_inference(tmp_path):
    before = """
        ge::graphStatus Shapes(InferShapeContext* context) {
            if (!context->GetInputShape(0)) return ge::GRAPH_FAILED;
            *context->GetOutputShape(0) = {context->GetInputShape(0)->GetShapeSize()};
            return 0;
        }
        ge::graphStatus Ranges(InferShapeRangeContext* context) {
            *context->GetOutputShapeRange(0)->GetMax() = {context->GetInputShapeRange(0)->GetMax()->GetShapeSize()};
            return 0;
        }
        IMPL_OP_INFERSHAPE(Flat).InferShape(Shapes).InferShapeRange(Ranges).InferOutDataTypeSameWithFirstInput();"""
    body = """
        Tensor small({{2, 3}, {2, 3}}, ND, ge::DT_FLOAT), large({{4, 5}, {4, 5}}, ND, ge::DT_FLOAT);
        auto shapes = OpInferShapeContextBuilder().OpType("Flat").OpName("f").IONum(1, 1).InputTensors({&small}).Build();
        Find("Flat")->infer_shape(shapes.GetContext());
        ((KernelRunContext*)shapes.GetContext())->values[0]->data.pointer = nullptr;
        printf("%d %d ", (int)shapes.GetContext()->GetOutputShape(0)->GetDim(0), (int)Find("Flat")->infer_shape(shapes.GetContext()));
        auto types = OpInferDataTypeContextBuilder().OpType("Flat").OpName("f").IONum(1, 1)
                         .InputTensorDesc(0, ge::DT_BF16, ge::FORMAT_ND, ge::FORMAT_ND).Build();
        Find("Flat")->infer_datatype(types.GetContext());
        Range<Tensor> range(&small, &large);
        auto ranges = OpInferShapeRangeContextBuilder().OpType("Flat").OpName("f").IONum(1, 1).InputTensorsRange({&range}).Build();
        Find("Flat")->infer_shape_range(ranges.GetContext());
        Shape mere = {1};
        printf("%d %d %d", types.GetContext()->GetOutputDataType(0) == ge::DT_BF16,
               (int)ranges.GetContext()->GetOutputShapeRange(0)->GetMax()->GetDim(0),
               ((Tensor*)&mere)->GetTensorData().GetPlacement() == kFollowing);"""
    assert printed(tmp_path, BUILDERS, body, COMMON + before) == "6 -1 1 20 0"


def test_a_prototype_as_a_graph_node(tmp_path):
    before = """namespace ge {
        REG_OP(Pool).INPUT(x, TensorType({DT_FLOAT, DT_INT8})).OPTIONAL_INPUT(bias, "T").OUTPUT(y, TensorType::ALL())
            .ATTR(window, ListInt, {2, 3}).ATTR(pads, ListInt, {}).REQUIRED_ATTR(scale, Float)
            .DATATYPE(T, TensorType({DT_FLOAT})).OP_END_FACTORY_REG(Pool) }"""
    body = """
        ge::op::Pool pool;
        printf("%s %zu ", pool.GetOpType().c_str(), pool.GetInputsSize());
        pool.UpdateInputDesc("bias", ge::TensorDesc(ge::Shape({7})));
        std::vector<int64_t> window;
        float scale;
        pool.GetAttr("window", window);
        printf("%zu %d %d %d ", pool.GetInputsSize(), (int)pool.GetInputDesc(1).GetShape().GetDim(0), (int)window[1],
               (int)pool.GetAttr("scale", scale));
        printf("%s", pool.set_attr_scale(2).GetAllAttrNamesAndTypes()["scale"].c_str());"""
    assert printed(tmp_path, "graph/operator_reg.h", body, before) == "Pool 1 2 7 3 -1 VT_FLOAT"
