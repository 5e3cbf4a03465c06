// Each macro has two spellings with the same result. That for the reference
// uses only what Oclgrind can run and judge.

#include "Generator/TestCase.h"

namespace fuzz {

const char Prelude[] = R"(#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define PARAMETERS global const uint *in, global uint *out, \
  global uint *narrow, global uint *counters, local uint *lent, int u0, uint u1
#ifdef REFERENCE
#define GENERIC private
#define ROWS(tag)
#define ROW(tag, i) ((i) ? second##tag + 1 : first##tag)
#define COLLECTIVE_MEMORY(size) local uint all[size];
#define FOLD(op, x, end) ({ all[lin] = x; barrier(CLK_LOCAL_MEM_FENCE); \
  uint sum = all[0]; for (int k = 1; k < end; k++) sum = op##_(sum, all[k]); \
  barrier(CLK_LOCAL_MEM_FENCE); sum; })
#define VLOAD(type, n, i, p) ({ global const type *from = (p) + (size_t)(i) * n; \
  type##n v; for (int k = 0; k < n; k++) ((private type *)&v)[k] = from[k]; v; })
#define VSTORE3(x, p) ({ uint3 v = x; (p)[0] = v.s0; (p)[1] = v.s1; (p)[2] = v.s2; })
#define add_(a, b) (a + b)
#define min_(a, b) (a < b ? a : b)
#define max_(a, b) (a > b ? a : b)
#define REDUCE(op, x) FOLD(op, x, count)
#define SCAN(op, x) FOLD(op, x, lin + 1)
#define ANY(x) REDUCE(max, (x))
#define BROADCAST(x, i) REDUCE(add, lin == i % get_local_size(0) ? x : 0)
#define ADD_BY_SCAN(x) atomic_add(&counters[1], x)
#define XOR_BY_REDUCTION(x) atomic_xor(&counters[5], x)
#define COUNT_BY_BALLOT(x) atomic_add(&counters[2], (x) != 0)
#define THERE_AND_BACK(x) (x)
#define LINEAR_ID lin
#define FETCH(op, space, p, x, order, scope) atomic_##op(p, x)
#define SWAP(space, p, x, order, scope) atomic_xchg(p, x)
#define LOAD(space, p, order, scope) atomic_or(p, 0)
#define STORE(space, p, x, order, scope) atomic_xchg(p, x)
#define REPLACE(space, p, seen, x, order, scope) ({ uint wanted = seen; \
  seen = atomic_cmpxchg(p, wanted, x); seen == wanted; })
#define FENCE(order, scope)
#define TAKE_TICKET(p) atomic_inc(p)
#define ADD_LOCKED(p, x) atomic_add(p, x)
#define BORROW(word) uint copy = word; private uint *borrowed = &copy;
#define GIVE_BACK(word) word = copy;
#define WIDE_PRODUCT(a, b, n) (mul_hi(a, b) << (64 - n) | a * b >> n)
#define WIDE_CARRY(a, b) (a + b < a)
#define WIDE_MODULO(a, b) (a % 1000000007 * (b % 1000000007) % 1000000007)
#define WIDE_QUOTIENT(a) (a / 7)
#define WIDE_AND_BACK(a, b) a
#define WIDE_FLOAT(a, n) ((ulong)(float)a)
#else
#define GENERIC
#define ROWS(tag) constant int *constant rows##tag[] = {first##tag, second##tag + 1};
#define ROW(tag, i) rows##tag[i]
#define COLLECTIVE_MEMORY(size)
#define VLOAD(type, n, i, p) vload##n(i, p)
#define VSTORE3(x, p) vstore3(x, 0, p)
#define REDUCE(op, x) work_group_reduce_##op(x)
#define SCAN(op, x) work_group_scan_inclusive_##op(x)
#define ANY(x) (work_group_any(x) != 0)
#define BROADCAST(x, i) work_group_broadcast(x, i % get_local_size(0), 0, 0)
#define LANE get_sub_group_local_id()
#define ADD_BY_SCAN(x) ({ uint sum = sub_group_scan_inclusive_add(x); \
  if (LANE == get_sub_group_size() - 1) atomic_add(&counters[1], sum); })
#define XOR_BY_REDUCTION(x) ({ uint sum = sub_group_non_uniform_reduce_xor(x); \
  if (sub_group_elect()) atomic_xor(&counters[5], sum); })
#define COUNT_BY_BALLOT(x) ({ uint4 votes = sub_group_ballot(x); \
  if (sub_group_elect()) atomic_add(&counters[2], sub_group_ballot_bit_count(votes)); })
#define THERE_AND_BACK(x) ({ uint size = get_sub_group_size(); \
  sub_group_shuffle(sub_group_shuffle(x, (LANE + 1) % size), (LANE + size - 1) % size); })
#define LINEAR_ID (get_sub_group_id() * get_max_sub_group_size() + LANE)
#define ATOMIC(space, p) (volatile space atomic_uint *)(p)
#define AT(order, scope) memory_order_##order, memory_scope_##scope
#define FETCH(op, space, p, x, order, scope) \
  atomic_fetch_##op##_explicit(ATOMIC(space, p), x, AT(order, scope))
#define SWAP(space, p, x, order, scope) \
  atomic_exchange_explicit(ATOMIC(space, p), x, AT(order, scope))
#define LOAD(space, p, order, scope) \
  atomic_load_explicit(ATOMIC(space, p), AT(order, scope))
#define STORE(space, p, x, order, scope) \
  atomic_store_explicit(ATOMIC(space, p), x, AT(order, scope))
#define REPLACE(space, p, seen, x, order, scope) \
  atomic_compare_exchange_weak_explicit(ATOMIC(space, p), &seen, x, \
    memory_order_##order, AT(relaxed, scope))
#define FENCE(order, scope) \
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, AT(order, scope))
#define TAKE_TICKET(p) (*(p))++
#define ADD_LOCKED(p, x) *(p) += x
#define BORROW(word) uint *borrowed = &word;
#define GIVE_BACK(word)
#define WIDE_PRODUCT(a, b, n) ((ulong)(a * 1ULL * b >> n))
#define WIDE_CARRY(a, b) ((int)((a + 0ULL + b) >> 64))
#define WIDE_MODULO(a, b) ((ulong)(a * 1ULL * b % 1000000007ULL))
#define WIDE_QUOTIENT(a) ((long)(a / 7LL))
#define WIDE_AND_BACK(a, b) ((long)(a * 1LL * b / b))
#define WIDE_FLOAT(a, n) ((ulong)((unsigned long long)(float)(a * 1ULL << n) >> n))
#endif
)";

} // namespace fuzz
