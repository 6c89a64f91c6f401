// Cooperative groups ("协作组"). A tile of several warps knows its ranks, but its exchanges are not modelled.
#include "simt/all.h"

#if __ASCEMU_ARCH__ == 3510
void __exchange_in_a_tile_of_several_warps();

namespace cooperative_groups {
enum class group_type : unsigned { thread_block_type, tiled_group_type, coalesced_group_type };
template <unsigned MaxBlockSize = 1024> struct alignas(8) block_tile_memory { unsigned char storage[20 + MaxBlockSize / 4]; };

// `lanes` is the mask of its threads within the warp.
struct thread_group {
    group_type kind;
    unsigned lanes, rank, count, meta_rank, meta_size;
    thread_group(group_type kind, unsigned lanes, unsigned rank, unsigned count, unsigned meta_rank = 0, unsigned meta_size = 1)
        : kind(kind), lanes(lanes), rank(rank), count(count), meta_rank(meta_rank), meta_size(meta_size) {}
    unsigned long long size() const { return count; }
    unsigned long long num_threads() const { return count; }
    unsigned long long thread_rank() const { return rank; }
    group_type get_type() const { return kind; }
    void sync() const
    {
        if (kind == group_type::thread_block_type) asc_syncthreads();
        else if (count > warpSize) __exchange_in_a_tile_of_several_warps();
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
template <class Scratch> thread_block this_thread_block(Scratch& scratch) { return {}; }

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
    template <class T> T shfl(T var, int src_rank) const { return asc_shfl(var, __lane_of(lanes, src_rank % count)); }
    template <class T> T shfl_up(T var, unsigned delta) const { return shfl(var, delta <= rank ? rank - delta : rank); }
    template <class T> T shfl_down(T var, unsigned delta) const { return shfl(var, delta < count - rank ? rank + delta : rank); }
    int any(int predicate) const { return (asc_ballot(predicate) & lanes) != 0; }
    int all(int predicate) const { return !any(!predicate); }
    unsigned ballot(int predicate) const
    {
        unsigned votes = asc_ballot(predicate), packed = 0;
        for (unsigned rest = lanes, at = 0; rest; rest &= rest - 1, ++at) packed |= ((votes & rest & -rest) != 0) << at;
        return packed;
    }
};
inline coalesced_group coalesced_threads() { return coalesced_group(asc_activemask()); }

inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned tilesz)
{
    unsigned lanes = 0, number = parent.rank / tilesz;
    for (unsigned rest = parent.lanes, at = 0; rest; rest &= rest - 1, ++at) lanes |= at / tilesz == number ? rest & -rest : 0;
    return coalesced_group(lanes, number, (parent.count + tilesz - 1) / tilesz);
}
inline thread_group tiled_partition(const thread_group& parent, unsigned tilesz)
{
    if (parent.kind == group_type::coalesced_group_type) return tiled_partition(coalesced_group(parent.lanes), tilesz);
    unsigned rank = parent.rank % tilesz, left = parent.count - (parent.rank - rank);
    unsigned count = left < tilesz ? left : tilesz, lanes = count < warpSize ? ((1U << count) - 1) << (laneid() - rank) : ~0U;
    return thread_group(group_type::tiled_group_type, lanes, rank, count, parent.rank / tilesz, (parent.count + tilesz - 1) / tilesz);
}
inline coalesced_group binary_partition(const thread_group& g, bool pred)
{
    if (g.count > warpSize) __exchange_in_a_tile_of_several_warps();
    unsigned chosen = asc_ballot(pred) & g.lanes;
    return chosen == 0 || chosen == g.lanes ? coalesced_group(g.lanes) : coalesced_group(pred ? chosen : g.lanes & ~chosen, pred, 2);
}

template <unsigned Size, class ParentT = void> struct thread_block_tile : thread_group {
    static_assert(Size >= 1 && Size <= 2048 && (Size & (Size - 1)) == 0, "Size must be a power of two up to 2048");
    explicit thread_block_tile(const thread_group& tile) : thread_group(tile) {}
    template <class Other> thread_block_tile(const thread_block_tile<Size, Other>& tile) : thread_group(tile) {}
    static constexpr unsigned long long size() { return Size; }
    static constexpr unsigned long long num_threads() { return Size; }
    unsigned meta_group_rank() const { return meta_rank; }
    unsigned meta_group_size() const { return meta_size; }
    static int width()
    {
        if (Size > warpSize) __exchange_in_a_tile_of_several_warps();
        return Size;
    }
    template <class T> T shfl(T var, int src_rank) const { return asc_shfl(var, src_rank, width()); }
    template <class T> T shfl_up(T var, unsigned delta) const { return asc_shfl_up(var, delta, width()); }
    template <class T> T shfl_down(T var, unsigned delta) const { return asc_shfl_down(var, delta, width()); }
    template <class T> T shfl_xor(T var, unsigned lane_mask) const { return asc_shfl_xor(var, lane_mask, width()); }
    unsigned ballot(int predicate) const { return (asc_ballot(predicate) & lanes) >> (laneid() & -width()); }
    int any(int predicate) const { return ballot(predicate) != 0; }
    int all(int predicate) const { return !any(!predicate); }
};
template <unsigned Size, class ParentT> thread_block_tile<Size, ParentT> tiled_partition(const ParentT& g)
{
    return thread_block_tile<Size, ParentT>(tiled_partition(static_cast<const thread_group&>(g), Size));
}
}
#endif
