// Pipes, on the ring of __cl_ring. Clang adds the packet's size and alignment
// to each call.

#include "Builtins/Library/Groups.h"
#include "Program/PipeABI.h"

#include "Builtins/CXX/__cl_ring"

typedef const constant struct PipeDescriptor *Pipe;
typedef global struct PipeEnd *End;

OCLC_DECLARE_OPAQUE_BITS(read_only pipe char)
OCLC_QUERY OCLC_OVERLOADED ulong __oclc_opaque_bits(write_only pipe char, int);
#define PIPE_read(P) ((Pipe)__oclc_opaque_bits(P))
#define PIPE_write(P) ((Pipe)__oclc_opaque_bits(P, 0))

HELPER ulong bitsOf(reserve_id_t id) { return *(private ulong *)&id; }
HELPER reserve_id_t idOf(ulong bits) { return *(private reserve_id_t *)&bits; }

HELPER End endOf(Pipe p, bool writes) {
  return (End)(writes ? p->Writer : p->Reader);
}

/// The first three arguments of __ring_reserve and __ring_packets.
#define RING(p, writes)                                                        \
  &endOf(p, writes)->Reserved, &endOf(p, !writes)->Published,                  \
      writes ? p->MaxPackets : 0

HELPER ulong reserve(Pipe p, bool writes, uint least, uint most, uint size) {
  return __ring_reserve(RING(p, writes), least, size <= p->PacketSize ? most : 0);
}

HELPER void commit(Pipe p, bool writes, uint count) {
  End end = endOf(p, writes);
  __ring_commit(&end->Reserved, &end->Committed, &end->Published, count);
}

#define COPY_AS(T)                                                             \
  for (uint i = 0; i < size / sizeof(T); ++i)                                  \
    if (writes)                                                                \
      ((global T *)slot)[i] = ((generic T *)packet)[i];                        \
    else                                                                       \
      ((generic T *)packet)[i] = ((global T *)slot)[i]

/// Gives 0, or -1 if the reservation has no such packet.
HELPER int move(Pipe p, bool writes, ulong reservation, uint index,
                generic void *packet, uint size, uint alignment) {
  if (index >= __ring_length(reservation))
    return -1;
  global char *slot = (global char *)p->Slots +
                      (size_t)(((uint)reservation + index) & p->Mask) * size;
  if (alignment % 4 == 0)
    COPY_AS(uint);
  else
    COPY_AS(uchar);
  return 0;
}

/// The first of the work-items of a sub-group that come here reserves and
/// commits for all of them.
HELPER int moveOne(Pipe p, bool writes, generic void *packet, uint size,
                   uint alignment) {
  // They need not all name the same pipe.
  ulong lanes = __oclc_ballot(true);
  uint leader = ctz(lanes), lane = __oclc_sub_group_lane();
  if (__oclc_ballot((ulong)p != fromActive((ulong)p, leader))) {
    leader = lane;
    lanes = 1UL << lane;
  }
  ulong reservation = 0;
  if (lane == leader)
    reservation = reserve(p, writes, 1, popcount(lanes), size);
  reservation = fromActive(reservation, leader);
  int result = move(p, writes, reservation, popcount(lanes & ((1UL << lane) - 1)),
                    packet, size, alignment);
  ulong moved = __oclc_ballot(result == 0) & lanes;
  if (lane == leader && moved)
    commit(p, writes, popcount(moved));
  return result;
}

/// Clang calls these by names that no header declares.
#define DEFINE(R, Name, ...)                                                   \
  R Name(__VA_ARGS__);                                                         \
  R Name(__VA_ARGS__)
#define OF_PIPE(Way) Way##_only pipe char p
#define PACKET uint size, uint alignment

#define DEFINE_FOR_GROUP(Way, Writes, Group, IsFirst)                          \
  DEFINE(reserve_id_t, __##Group##_reserve_##Way##_pipe, OF_PIPE(Way),         \
         uint count, PACKET) {                                                 \
    ulong bits = 0;                                                            \
    if (IsFirst)                                                               \
      bits = reserve(PIPE_##Way(p), Writes, count, count, size);               \
    return idOf(Group##_broadcast(bits, 0));                                   \
  }                                                                            \
  DEFINE(void, __##Group##_commit_##Way##_pipe, OF_PIPE(Way), reserve_id_t id, \
         PACKET) {                                                             \
    Group##_barrier(CLK_GLOBAL_MEM_FENCE);                                     \
    if (IsFirst)                                                               \
      commit(PIPE_##Way(p), Writes, __ring_length(bitsOf(id)));                \
  }

#define DEFINE_WAY(Way, Writes, Suffix)                                        \
  DEFINE(int, __##Way##_pipe_2, OF_PIPE(Way), generic void *packet, PACKET) {  \
    return moveOne(PIPE_##Way(p), Writes, packet, size, alignment);            \
  }                                                                            \
  DEFINE(int, __##Way##_pipe_4, OF_PIPE(Way), reserve_id_t id, uint index,     \
         generic void *packet, PACKET) {                                       \
    return move(PIPE_##Way(p), Writes, bitsOf(id), index, packet, size,        \
                alignment);                                                    \
  }                                                                            \
  DEFINE(reserve_id_t, __reserve_##Way##_pipe, OF_PIPE(Way), uint count,       \
         PACKET) {                                                             \
    return idOf(reserve(PIPE_##Way(p), Writes, count, count, size));           \
  }                                                                            \
  DEFINE(void, __commit_##Way##_pipe, OF_PIPE(Way), reserve_id_t id, PACKET) { \
    commit(PIPE_##Way(p), Writes, __ring_length(bitsOf(id)));                  \
  }                                                                            \
  DEFINE(uint, __get_pipe_max_packets_##Suffix, OF_PIPE(Way), PACKET) {        \
    return PIPE_##Way(p)->MaxPackets;                                          \
  }                                                                            \
  DEFINE(uint, __get_pipe_num_packets_##Suffix, OF_PIPE(Way), PACKET) {        \
    return __ring_packets(RING(PIPE_##Way(p), Writes),                         \
                          PIPE_##Way(p)->MaxPackets);                          \
  }                                                                            \
  DEFINE_FOR_GROUP(Way, Writes, work_group, get_local_linear_id() == 0)        \
  DEFINE_FOR_GROUP(Way, Writes, sub_group, __oclc_sub_group_lane() == 0)
DEFINE_WAY(read, false, ro)
DEFINE_WAY(write, true, wo)

BUILTIN bool is_valid_reserve_id(reserve_id_t id) { return bitsOf(id) != 0; }
DEFINE(reserve_id_t, __oclc_null_reserve_id, void) { return idOf(0); }
