import numpy as np

from tests.resources.kernels import passes


def test_local_and_global_tensors(tmp_path):
    body = """LocalMemAllocator<> memory;
    auto a = memory.Alloc<TPosition::VECIN, float, 16>(), b = memory.Alloc<TPosition::VECOUT, float>(8);
    auto c = memory.Alloc<half, 16>(); auto packed = memory.Alloc<int4b_t>(64);
    EXPECT(160, memory.GetCurAddr()); EXPECT(72, b.GetPhyAddr(2)); EXPECT(int(TPosition::VECOUT), b.GetPosition());
    a.SetValue(9, 1); a(10) = 2.5f; a.SetValue(11, 3.0f);
    EXPECT(1.0f, a[8].GetValue(1)); EXPECT(2.5f, a(10)); EXPECT(0x40400000, a.ReinterpretCast<int32_t>()(11));
    EXPECT(8, a[8].GetSize()); EXPECT(64, a.GetLength());
    a.SetSize(4); EXPECT(16, a.GetLength()); a.SetBufferLen(32); EXPECT(8, a.GetSize());
    c.SetAddrWithOffset(a, 8); EXPECT(32, c.GetPhyAddr());
    b.SetAddr(TBuffAddr{64, 512, nullptr, uint8_t(TPosition::VECIN)}); EXPECT(512, b.GetPhyAddr()); EXPECT(16, b.GetSize());
    packed.SetValue(2, -3); packed.SetValue(3, 7);
    EXPECT(0x7D, packed.ReinterpretCast<uint8_t>()(1)); EXPECT(-3, int(packed.GetValue(2))); EXPECT(7, int(packed.GetValue(3)));

    uint32_t shape[] = {2, 8}, original[] = {15};
    a.SetShapeInfo(ShapeInfo(2, shape, 1, original, DataFormat::NZ));
    EXPECT(16, GetShapeSize(a.GetShapeInfo())); EXPECT(15, a[8].GetShapeInfo().originalShape[0]);
    GlobalTensor<int32_t> all;
    all.SetGlobalBuffer((__gm__ int32_t*)x, 8);
    all.SetShapeInfo(ShapeInfo(2, shape)); EXPECT(DataFormat::ND, all.GetShapeInfo().dataFormat);
    EXPECT(8, all.GetSize()); EXPECT(3, all[1].GetValue(2)); EXPECT(all.GetPhyAddr() + 2, all.GetPhyAddr(2));
    all.SetValue(0, 70); all(1) += 5; EXPECT(6, all.ReinterpretCast<int16_t>()(2)); EXPECT(70, all(0));
    auto pairs = Global<complex64>(x);
    pairs.SetValue(3, complex64(1.0f, 2.0f)); EXPECT(complex64(1.0f, 2.0f), pairs.GetValue(3)); EXPECT(0x40000000, all(7));"""
    passes(tmp_path, body, "GM_ADDR x", inputs={"x": np.arange(8, dtype=np.int32)}, target="3510")


def test_layouts_and_traits(tmp_path):
    offsets = np.arange(96).reshape(3, 2, 4, 4).transpose(1, 2, 0, 3).reshape(8, 12)
    body = f"""
    auto fractal = MakeLayout(MakeShape(MakeShape(4, 2), MakeShape(4, 3)), MakeStride(MakeStride(4, 16), MakeStride(1, 32)));
    EXPECT({offsets[5, 9]}, fractal(MakeCoord(5, 9))); EXPECT({offsets[7, 2]}, Crd2Idx(MakeCoord(7, 2), fractal));
    EXPECT({offsets[3, 6]}, Crd2Idx(3 + 8 * 6, fractal.GetShape(), fractal.GetStride())); EXPECT(96, fractal.layout().GetSize());
    auto rows = MakeLayout(MakeShape(2, 8), MakeStride(8, 1));
    static_assert(is_layout_v<decltype(rows)> && !is_layout<int>::value);
    auto trait = MakeTensorTrait<float, TPosition::VECIN>(rows);
    using Trait = decltype(trait);
    static_assert(is_tensorTrait<Trait>::value && Std::is_same_v<PrimT<Trait>, float>);
    trait.SetLayout(MakeLayout(MakeShape(4, 8), MakeStride(8, 1))); EXPECT(4, Std::get<0>(trait.GetLayout().GetShape()));
    LocalTensor<Trait> placed(1024, rows);
    EXPECT(16, placed.GetSize()); EXPECT(8, Std::get<0>(placed.GetStride()));
    using Fixed = TensorTrait<float, TPosition::VECIN, Layout<Shape<Std::Int<2>, Std::Int<8>>, Stride<Std::Int<8>, Std::Int<1>>>>;
    EXPECT(16, LocalTensor<Fixed>(2048).GetSize());
    LocalMemAllocator<> memory;
    EXPECT(16, memory.Alloc<Fixed>().GetSize()); EXPECT(64, memory.Alloc<Trait>(rows).GetPhyAddr());
    GlobalTensor<TensorTrait<float>> in;
    in.SetGlobalBuffer((__gm__ float*)x);
    auto tile = LocalTensor<float>(TPosition::VECIN, 4096, 16).ReinterpretCast<TensorTrait<float>>();
    DataCopy(tile, in, 16); PipeBarrier<PIPE_ALL>();
    Add(tile, tile, tile, 16); EXPECT(10.0f, tile.GetValue(5));

    Std::tuple<uint32_t, float, bool> three{{11, 2.5, true}};
    Std::get<0>(three) += 1; EXPECT(12, Std::get<0>(three)); EXPECT(2.5f, Std::get<1>(Std::make_tuple(1, 2.5f)));
    static_assert(Std::tuple_size<decltype(three)>::value == 3 && Std::make_index_sequence<4>::size() == 4);
    static_assert(decltype(Std::Int<6>() / Std::Int<2>())::value == 3 && Std::is_floating_point_v<half>);"""
    passes(tmp_path, body, "GM_ADDR x", inputs={"x": np.arange(16, dtype=np.float32)})


def test_tensor_lists(tmp_path):
    body = """auto words = (__gm__ uint64_t*)list;
    words[7] = (uint64_t)x; words[8] = (uint64_t)(x + 24);
    ListTensorDesc tensors(list), later;
    later.Init(list, 72, 2);
    EXPECT(2, tensors.GetSize()); EXPECT(6, *later.GetDataPtr<int32_t>(1));
    uint64_t extents[2];
    TensorDesc<int32_t> second;
    second.SetShapeAddr(extents);
    tensors.GetDesc(second, 1);
    EXPECT(2, second.GetDim()); EXPECT(1, second.GetIndex()); EXPECT(5, second.GetShape(1));
    EXPECT(7, second.GetDataPtr()[1]); EXPECT(10, second.GetDataObj()(4));"""
    for first, last in ((2 << 32, 0), (0, 1 << 32)):
        words = np.array([56, first | 2, 2, 3, last | 2, 1, 5, 0, 0], np.uint64)
        passes(tmp_path, body, "GM_ADDR list, GM_ADDR x", inputs={"list": words, "x": np.arange(11, dtype=np.int32)})


TRANSFORMS = [
    ("add_const", "int", "const int"),
    ("add_volatile", "int", "volatile int"),
    ("add_cv", "int", "const volatile int"),
    ("add_pointer", "int&", "int*"),
    ("add_lvalue_reference", "int&&", "int&"),
    ("add_rvalue_reference", "int", "int&&"),
    ("remove_const", "const int", "int"),
    ("remove_volatile", "volatile int", "int"),
    ("remove_cv", "const volatile int", "int"),
    ("remove_pointer", "int* const", "int"),
    ("remove_pointer", "int* const volatile", "int"),
    ("remove_reference", "int&&", "int"),
    ("conditional", "false, int, half", "half"),
    ("enable_if", "true, Coord<int>", "Std::tuple<int>"),
]
PREDICATES = [
    ("is_void", "const void", "void*"),
    ("is_const", "const int", "const int*"),
    ("is_pointer", "int*", "int[2]"),
    ("is_array", "int[2]", "int*"),
    ("is_reference", "int&&", "int*"),
    ("is_integral", "bool", "half"),
    ("is_floating_point", "half", "int"),
    ("is_base_of", "Base, Derived", "Derived, Base"),
    ("is_convertible", "Derived*, Base*", "Base*, Derived*"),
    ("is_same", "Std::make_index_sequence<2>, Std::index_sequence<0, 1>", "Std::integral_constant<int, 1>, int"),
]


def test_the_devices_type_traits(tmp_path):
    lines = [f"EXPECT(true, Std::is_same_v<Std::{name}<{given}>::type, {made}>);" for name, given, made in TRANSFORMS]
    lines += [f"EXPECT(true, Std::{name}<{yes}>::value && !Std::{name}<{no}>::value);" for name, yes, no in PREDICATES]
    passes(tmp_path, "\n".join(lines), "", "struct Base {}; struct Derived : Base {};")


def test_a_tensor_is_placed_through_its_address_field(tmp_path):
    body = """LocalTensor<int32_t> placed(TPosition::VECIN, 64, 8), early, late;
    Duplicate(placed, 7, 8);
    early.InitBuffer(64, 8);
    early.address_.logicPos = static_cast<uint8_t>(TPosition::VECIN);
    late.address_.logicPos = static_cast<uint8_t>(TPosition::VECCALC);
    late.address_.bufferAddr = 32;
    EXPECT(7, early.GetValue(3)); EXPECT(7, late.GetValue(8)); EXPECT(32, early.address_.dataLen);
    TBuffAddr kept = placed.address_;
    late.address_ = kept;
    EXPECT(64, late.GetPhyAddr()); EXPECT(8, late.GetSize());"""
    passes(tmp_path, body)
