// What a target supplies to the builtin library, in OpenCL C. The CPU back end
// replaces calls to these after inlining, when arguments that are described as
// constant have become so. For GPUs most are defined in the folder GPU.

#ifndef OCLC_BUILTINS_PRIMITIVES_H
#define OCLC_BUILTINS_PRIMITIVES_H

#define OCLC_QUERY __attribute__((const))
#define OCLC_OVERLOADED __attribute__((overloadable))

// The ND-range. `dim` is a constant from 0 to 2.
OCLC_QUERY uint __oclc_work_dim(void);
OCLC_QUERY size_t __oclc_global_id(uint dim);
OCLC_QUERY size_t __oclc_global_size(uint dim);
OCLC_QUERY size_t __oclc_global_offset(uint dim);
OCLC_QUERY size_t __oclc_local_id(uint dim);
OCLC_QUERY size_t __oclc_local_size(uint dim);
OCLC_QUERY size_t __oclc_enqueued_local_size(uint dim);
OCLC_QUERY size_t __oclc_group_id(uint dim);
OCLC_QUERY size_t __oclc_num_groups(uint dim);

// Waits for the work-group, and orders its local and global memory.
void __oclc_barrier(void);

// A sub-group is a run of `width` consecutive local linear ids, the last one
// cut short. The width is a power of two, at most 64.
OCLC_QUERY uint __oclc_sub_group_width(void);
OCLC_QUERY uint __oclc_sub_group_lane(void);
void __oclc_sub_group_barrier(void);
// One bit for each active lane whose predicate holds.
ulong __oclc_ballot(bool predicate);
// The value that `lane` passes; unspecified if that lane is inactive.
uint __oclc_shuffle(uint value, uint lane);

// Work-group collectives on int, long, float and double. `op` is a constant;
// floating-point types take the first three. The scan is exclusive. GPUs get
// these from the library, which builds them on sub-groups. Only CPUs have the
// third, which takes in the active lanes of a sub-group, and no NaN to compare.
#define OCLC_GROUP_ADD 0
#define OCLC_GROUP_MIN 1
#define OCLC_GROUP_MAX 2
#define OCLC_GROUP_UMIN 3
#define OCLC_GROUP_UMAX 4
#define OCLC_DECLARE_COLLECTIVES(T)                                            \
  OCLC_OVERLOADED T __oclc_group_reduce(T value, T identity, int op);          \
  OCLC_OVERLOADED T __oclc_group_scan(T value, T identity, int op);            \
  OCLC_OVERLOADED T __oclc_lane_reduce(T value, T identity, int op);
OCLC_DECLARE_COLLECTIVES(int)
OCLC_DECLARE_COLLECTIVES(long)
OCLC_DECLARE_COLLECTIVES(float)
OCLC_DECLARE_COLLECTIVES(double)

// GPUs only: 256 bytes of local memory that the library's collectives share.
OCLC_QUERY local void *__oclc_group_scratch(void);

// Declares one of LLVM's target intrinsics, which the GPU back ends put in
// place once address spaces are the target's. An overloaded one takes no
// suffix.
#define OCLC_INTRINSIC(Name) __asm__("__oclc_intrinsic." Name)

// Where a generic pointer points.
OCLC_QUERY bool __oclc_is_local(const generic void *p);
OCLC_QUERY bool __oclc_is_private(const generic void *p);

// CPUs only: declares an intrinsic on SIMD registers as a function of one lane.
#define OCLC_LANE_INTRINSIC(Name) __asm__("__oclc_lanes." Name)
OCLC_QUERY bool __oclc_has_avx512(void);

// An image or sampler as a number: on the CPU, the address of an
// ImageDescriptor or the CLK_ bits. There is one `__oclc_opaque_bits` for each
// such type.
#define OCLC_DECLARE_OPAQUE_BITS(T)                                            \
  OCLC_QUERY OCLC_OVERLOADED ulong __oclc_opaque_bits(T object);

#endif
