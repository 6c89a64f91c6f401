import numpy as np

from tests.reg.slots import DATA, Case, blank, operands, padded, suite, tail, third, woven

PRELUDE = "constexpr auto POST = PostLiteral::POST_MODE_UPDATE; constexpr auto BLOCKS = DataCopyMode::DATA_BLOCK_COPY;"


def distributions():
    for bits in 8, 16, 32:
        type, count = f"uint{bits}_t", 2048 // bits
        x, (a, b, _) = DATA[type], operands(type)
        loads = {"BRC": x[:1].repeat(count), "UNPACK": x[: count // 2].astype(f"u{bits // 4}")}
        loads |= {"US": x[: count // 2].repeat(2), "DS": x[: 2 * count : 2]} if bits < 32 else {}
        loads |= {"E2B": x[:8].repeat(count // 8)} if bits > 8 else {"UNPACK4": x[:64].astype(np.uint32)}
        for name, value in loads.items():
            yield Case(type, f"LoadAlign<T, LoadDist::DIST_{name}_B{bits}>(d, in)", value)
        yield Case(type, f"LoadAlign<T, LoadDist::DIST_DINTLV_B{bits}>(e, d, in)", x[1 : 2 * count : 2])
        stores = {"NORM": a[:13], "FIRST_ELEMENT": a[:1]}
        stores |= {"PACK": a[:13].astype(f"u{bits // 16}")} if bits > 8 else {}
        stores |= {"PACK4": a[:13].astype(np.uint8)} if bits == 32 else {}
        for name, value in stores.items():
            yield Case(type, f"StoreAlign<T, StoreDist::DIST_{name}_B{bits}>(out, a, tail)", value)
        yield Case(type, f"StoreAlign<T, StoreDist::DIST_INTLV_B{bits}>(out, a, b, all)", woven(a, b))
    yield Case(
        "uint64_t", "StoreAlign<T, StoreDist::DIST_PACK_B64>(out, a, all)", DATA["uint64_t"][:32].astype(np.uint32)
    )


def addressing():
    x, empty = DATA["uint32_t"], blank("uint32_t", 256)
    spaced = np.stack([tail(x[:64], empty[:64]).reshape(8, 8), empty[:64].reshape(8, 8)], 1)
    loop = "for (uint16_t i = 0; i < 3; ++i) "
    for code, value in {
        "LoadAlign<T, LoadDist::DIST_BLK>(d, in + 8)": np.tile(x[8:16], 8),
        "StoreAlign(out, a, third)": third(x[:64], empty[:64]),
        loop + "{ LoadAlign<T, POST>(d, in, 8); StoreAlign<T, POST>(out, d, N, all); }": [
            x[i : i + 64] for i in (0, 8, 16)
        ],
        loop + "{ AddrReg r = CreateAddrReg<T>(i, 40, i, 24); LoadAlign(d, in, r); StoreAlign(out, d, r, all); }": x[
            :192
        ],
        "MicroAPI::DataCopy(d, in + 8); MicroAPI::DataCopy(out, d, tail)": x[8:21],
        "LoadAlign<T, BLOCKS>(d, in, 3, tail)": padded(np.append(x[:8], x[24:32]), 64),
        loop + "LoadAlign<T, BLOCKS, POST>(d, in, 2, 1, all)": x[16:144].reshape(8, 2, 8)[:, 0],
        "LoadAlign<T, BLOCKS, PostLiteral::POST_MODE_NORMAL>(d, in, 1, 2, all)": x[16:80],
        "StoreAlign<T, BLOCKS>(out, a, 2, tail)": spaced,
        "StoreAlign<T, BLOCKS, POST>(out, a, 2, 1, all); StoreAlign<T, BLOCKS>(out, b, 2, all)": np.stack(
            x[:128].reshape(2, 8, 8), 1
        ),
        "Load(d, in + 3)": x[3:67],
        "Store(out + 1, a)": np.append(empty[:1], x[:64]),
        "Store(out + 1, a, 2)": np.append(empty[:1], x[:2]),
        "UnalignRegForLoad u; UnalignRegForStore v; in += 1; LoadUnAlignPre(u, in);"
        + loop
        + "{ LoadUnAlign(d, u, in, 7); StoreUnAlign(out, d, v, 7); } StoreUnAlignPost(out, v, 0)": x[1:22],
        "UnalignReg u, v; AddrReg r; in += 3; out += 1;"
        + loop
        + "{ r = CreateAddrReg<T>(i, N); LoadUnAlignPre(u, in, r); LoadUnAlign(d, u, in, r, 0); StoreUnAlign(out, d, v, r); }"
        "StoreUnAlignPost(out, v, r)": np.append(empty[:1], x[3:195]),
        "UnalignReg v; Reg::ClearSpr<SpecialPurposeReg::AR>();"
        + loop
        + "{ LoadAlign(a, in + i * N); Squeeze<T, Reg::GatherMaskMode::STORE_REG>(d, a, third); StoreUnAlign(out, d, v); }"
        "StoreUnAlignPost(out, v); out[66] = GetSpr<SpecialPurposeReg::AR>()": [
            *x[:192].reshape(3, 64)[:, ::3].flat,
            264,
        ],
        "ShiftRights(b, b, int16_t(24), all); Gather(d, in, b, third)": third(x[x[64:128] >> 24]),
        "Duplicate(e, 0x3E0); And(b, b, e, all); GatherB(d, in, b, all)": x.reshape(32, 8)[x[64:72] >> 5 & 31],
        "Arange<int32_t, IndexOrder::DECREASE_ORDER>(as<int32_t>(b), 0); Scatter(out, a, b, all)": x[63::-1],
    }.items():
        yield Case("uint32_t", code, np.array(value, np.uint32))
    x, indices = DATA["int8_t"], "RegTensor<uint16_t> at; Arange(as<int16_t>(at), 0); "
    yield Case("int8_t", indices + "Gather(as<int16_t>(d), in, at, all)", x[:128].view(np.uint8).astype(np.int16))
    yield Case("int8_t", indices + "Scatter(out, a, at, all)", x[:256:2])


def masks():
    bits = np.unpackbits(DATA["uint8_t"], bitorder="little")
    for code, flags in {
        "LoadAlign(m, in); StoreAlign(out, m)": bits[:256],
        "LoadAlign<T, MaskDist::DIST_US>(m, in + 16); StoreAlign(out, m)": bits[128:256].repeat(2),
        "LoadAlign<T, MaskDist::DIST_DS>(m, in); StoreAlign<T, MaskDist::DIST_PACK>(out, m)": bits[:512:4],
        "for (int i = 0; i < 2; ++i) { LoadAlign<T, POST>(m, in, 32); StoreAlign<T, POST>(out, m, 32); }": bits[:512],
        "UnalignReg v; auto to = (__ubuf__ float*)out; LoadAlign(m, in); StoreUnAlign(to, m, v); StoreUnAlign(to, m, v);"
        "StoreUnAlignPost(to, v, 0)": np.tile(bits[:256:4], 2),
    }.items():
        yield Case("uint8_t", code, np.packbits(flags, bitorder="little"))


slots, test_case = suite([*distributions(), *addressing(), *masks()], PRELUDE)
