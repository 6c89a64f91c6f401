// Cooperative groups ("协作组").
#include "rules.h"
#include "simt/all.h"

#if __ASCEMU_ARCH__ == 3510
// For a tile of several warps. Each waits for all its threads.
[[meets]] bool __any_in_tile(unsigned size, bool predicate);
template <class T> [[meets]] T __share_in_tile(unsigned size, T value, unsigned rank);
#define __SHUFFLED template <class T> [[supports(T, int32_t, uint32_t, int64_t, uint64_t, float, half, half2, bfloat16_t, bfloat16x2_t)]]

namespace cooperative_groups {
enum class group_type : unsigned { thread_block_type, tiled_group_type, coalesced_group_type };
template <unsigned MaxBlockSize = 1024> struct alignas(8) block_tile_memory {
    static_assert(MaxBlockSize && MaxBlockSize <= 2048 && MaxBlockSize % warpSize == 0, "MaxBlockSize must be a multiple of 32 up to 2048");
    static constexpr unsigned __threads = MaxBlockSize;
    unsigned char storage[40 + MaxBlockSize / 4];
};

// `lanes` is the mask of its threads within the warp.
struct thread_group {
    group_type kind;
    unsigned lanes, rank, count, meta_rank, meta_size;
    bool has_scratch = false;
    thread_group(group_type kind, unsigned lanes, unsigned rank, unsigned count, unsigned meta_rank = 0, unsigned meta_size = 1)
        : kind(kind), lanes(lanes), rank(rank), count(count), meta_rank(meta_rank), meta_size(meta_size) {}
    unsigned long long size() const { return count; }
    unsigned long long num_threads() const { return count; }
    unsigned long long thread_rank() const { return rank; }
    group_type get_type() const { return kind; }
    void sync() const
    {
        if (kind == group_type::thread_block_type) asc_syncthreads();
        else asc_threadfence_block();
    }
};

struct thread_block : thread_group {
    thread_block() : thread_group(group_type::thread_block_type, ~0U, thread_rank(), size()) {}
    static void sync() { asc_syncthreads(); }
    static unsigned thread_rank() { return threadIdx.x + (threadIdx.y + threadIdx.z * blockDim.y) * blockDim.x; }
    static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    static unsigned num_threads() { return size(); }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 dim_threads() { return blockDim; }
    static dim3 group_dim() { return blockDim; }
};
inline thread_block this_thread_block() { return {}; }
template <class Scratch> thread_block this_thread_block(Scratch& scratch)
{
    thread_block block;
    __RULE(__simt_space(&scratch) != __SimtSpace::stack, "param-position", "a block_tile_memory must be in UB or GM, not on the stack");
    __RULE(block.count <= Scratch::__threads, "param-thread-count", "the block has more threads than the MaxBlockSize of its block_tile_memory");
    block.has_scratch = true;
    block.sync();
    return block;
}

// The lane of the thread of this rank.
inline int __lane_of(unsigned lanes, unsigned rank)
{
    for (; rank; --rank) lanes &= lanes - 1;
    return __ffs(lanes) - 1;
}

struct coalesced_group : thread_group {
    coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
        : thread_group(group_type::coalesced_group_type, lanes, __popc(lanes & lanemask_lt()), __popc(lanes), meta_rank, meta_size) {}
    unsigned long long meta_group_rank() const { return meta_rank; }
    unsigned long long meta_group_size() const { return meta_size; }
    __SHUFFLED T shfl(T var, int src_rank) const { return asc_shfl(var, __lane_of(lanes, src_rank % count)); }
    template <class T> T shfl_up(T var, unsigned delta) const { return shfl(var, delta <= rank ? rank - delta : rank); }
    template <class T> T shfl_down(T var, unsigned delta) const { return shfl(var, delta < count - rank ? rank + delta : rank); }
    int any(int predicate) const { return (asc_ballot(predicate) & lanes) != 0; }
    int all(int predicate) const { return (asc_ballot(predicate) & lanes) == lanes; }
    unsigned ballot(int predicate) const
    {
        unsigned votes = asc_ballot(predicate), packed = 0;
        for (unsigned rest = lanes, at = 0; rest; rest &= rest - 1, ++at) packed |= ((votes & rest & -rest) != 0) << at;
        return packed;
    }
};
inline coalesced_group coalesced_threads() { return coalesced_group(asc_activemask()); }

inline void __check_tile_size(unsigned size)
{
    __RULE(size && size <= warpSize && !(size & (size - 1)), "param-range", "tilesz must be a power of two up to 32");
}
inline thread_group __tile_of(const thread_group& parent, unsigned size)
{
    unsigned rank = parent.rank % size, left = parent.count - (parent.rank - rank);
    unsigned count = left < size ? left : size, lanes = count < warpSize ? ((1U << count) - 1) << (laneid() - rank) : ~0U;
    thread_group tile(group_type::tiled_group_type, lanes, rank, count, parent.rank / size, (parent.count + size - 1) / size);
    tile.has_scratch = parent.has_scratch;
    return tile;
}
inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned tilesz)
{
    __check_tile_size(tilesz);
    if (parent.count <= tilesz) return parent;
    unsigned lanes = 0, number = parent.rank / tilesz;
    for (unsigned rest = parent.lanes, at = 0; rest; rest &= rest - 1, ++at) lanes |= at / tilesz == number ? rest & -rest : 0;
    return coalesced_group(lanes, number, (parent.count + tilesz - 1) / tilesz);
}
inline thread_group tiled_partition(const thread_group& parent, unsigned tilesz)
{
    if (parent.kind == group_type::coalesced_group_type) return tiled_partition(coalesced_group(parent.lanes), tilesz);
    __check_tile_size(tilesz);
    return __tile_of(parent, tilesz);
}

#define __IN_A_WARP [[requires(Size <= warpSize, "it is only for a tile of up to 32 threads")]]
template <unsigned Size, class ParentT = void> struct thread_block_tile : thread_group {
    static_assert(Size >= 1 && Size <= 2048 && (Size & (Size - 1)) == 0, "Size must be a power of two up to 2048");
    explicit thread_block_tile(const thread_group& tile) : thread_group(tile) {}
    template <class Other> thread_block_tile(const thread_block_tile<Size, Other>& tile) : thread_group(tile) {}
    static constexpr unsigned long long size() { return Size; }
    static constexpr unsigned long long num_threads() { return Size; }
    unsigned meta_group_rank() const { return meta_rank; }
    unsigned meta_group_size() const { return meta_size; }
    void sync() const { if constexpr (Size > warpSize) any(0); else asc_threadfence_block(); }
    __SHUFFLED T shfl(T var, int src_rank) const
    {
        if constexpr (Size > warpSize) return __share_in_tile(width(), var, src_rank & (Size - 1));
        else return asc_shfl(var, src_rank, Size);
    }
    __SHUFFLED __IN_A_WARP T shfl_up(T var, unsigned delta) const { return asc_shfl_up(var, delta, Size); }
    __SHUFFLED __IN_A_WARP T shfl_down(T var, unsigned delta) const { return asc_shfl_down(var, delta, Size); }
    __SHUFFLED __IN_A_WARP T shfl_xor(T var, unsigned lane_mask) const { return asc_shfl_xor(var, lane_mask, Size); }
    __IN_A_WARP unsigned ballot(int predicate) const { return (asc_ballot(predicate) & lanes) >> (laneid() & -Size); }
    int any(int predicate) const { if constexpr (Size > warpSize) return __any_in_tile(width(), predicate); else return ballot(predicate) != 0; }
    int all(int predicate) const { if constexpr (Size > warpSize) return !any(!predicate); else return ballot(predicate) == ~0U >> (warpSize - Size); }

private:
    unsigned width() const
    {
        __RULE(has_scratch, "param-scratch", "a tile of over 32 threads needs a parent from this_thread_block(block_tile_memory&)");
        return Size;
    }
};

template <class Parent> constexpr unsigned __room_in = __is_same<Parent, thread_block> ? ~0U : 0;
template <unsigned Size, class Parent> constexpr unsigned __room_in<thread_block_tile<Size, Parent>> = Size;
template <unsigned Size, class ParentT>
[[requires(Size < __room_in<ParentT>, "the parent must be a thread_block, or a larger thread_block_tile")]]
thread_block_tile<Size, ParentT> tiled_partition(const ParentT& g)
{
    __ADVICE(g.count % Size == 0, "param-range", "the size of the tile does not divide that of its parent");
    return thread_block_tile<Size, ParentT>(__tile_of(g, Size));
}

inline coalesced_group __split(unsigned lanes, bool pred)
{
    unsigned chosen = asc_ballot(pred) & lanes;
    return chosen == 0 || chosen == lanes ? coalesced_group(lanes) : coalesced_group(pred ? chosen : lanes & ~chosen, pred, 2);
}
inline coalesced_group binary_partition(const coalesced_group& g, bool pred) { return __split(g.lanes, pred); }
template <unsigned Size, class ParentT> __IN_A_WARP
coalesced_group binary_partition(const thread_block_tile<Size, ParentT>& g, bool pred) { return __split(g.lanes, pred); }
}
#undef __SHUFFLED
#undef __IN_A_WARP
#endif
