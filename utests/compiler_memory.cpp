// Address-space casts, fences, scoped barriers, memory orders and atomic flags.

#include "Framework/UTest.h"

#include <span>

using namespace utest;

static constexpr uint32_t GroupSize = 40, Items = 3 * GroupSize;

namespace {
struct Row {
  const char *Name, *Macro, *Arguments;
  uint32_t (*Expected)(uint32_t Id);
};
} // namespace

static uint32_t mirrorSquared(uint32_t Id) {
  uint32_t Mirror = Id - Id % GroupSize + GroupSize - 1 - Id % GroupSize;
  return Mirror * Mirror;
}

#define GIVES(EXPRESSION) [](uint32_t Id) -> uint32_t { return EXPRESSION; }

static constexpr Row Fences[] = {
    {"barrier", "MIRROR_TEST", "barrier(BOTH)", mirrorSquared},
    {"barrier_run_time_flags", "MIRROR_TEST",
     "barrier(get_work_dim() == 1 ? BOTH : 0)", mirrorSquared},
    {"mem_fence", "MIRROR_TEST", "mem_fence(BOTH); barrier(BOTH)",
     mirrorSquared},
    {"read_mem_fence", "MIRROR_TEST", "barrier(BOTH); read_mem_fence(BOTH)",
     mirrorSquared},
    {"write_mem_fence", "MIRROR_TEST", "write_mem_fence(BOTH); barrier(BOTH)",
     mirrorSquared},
};

static constexpr Row Orders[] = {
    {"work_group_barrier", "MIRROR_TEST", "work_group_barrier(BOTH)",
     mirrorSquared},
    {"work_group_barrier_scope", "MIRROR_TEST",
     "work_group_barrier(BOTH, memory_scope_device)", mirrorSquared},
    {"atomic_work_item_fence", "MIRROR_TEST", "ORDERS(FENCE); barrier(BOTH)",
     mirrorSquared},
    {"atomic_orders_and_scopes", "COUNTER_TEST", "ORDERS(ADD)",
     GIVES(15 * GroupSize)},
    {"atomic_run_time_order", "COUNTER_TEST",
     "ADD(get_work_dim() == 1 ? memory_order_release : memory_order_relaxed, "
     "get_work_dim() == 1 ? memory_scope_device : memory_scope_work_group)",
     GIVES(GroupSize)},
    {"atomic_flag", "FLAG_TEST",
     "global, far, atomic_flag_test_and_set(flag), atomic_flag_clear(flag)",
     GIVES(2)},
    {"atomic_flag_order", "FLAG_TEST",
     "global, far, "
     "atomic_flag_test_and_set_explicit(flag, memory_order_acquire), "
     "atomic_flag_clear_explicit(flag, memory_order_release)",
     GIVES(2)},
    {"atomic_flag_scope", "FLAG_TEST",
     "local, &nearby, atomic_flag_test_and_set_explicit(flag, "
     "memory_order_relaxed, memory_scope_work_group), "
     "atomic_flag_clear_explicit(flag, memory_order_relaxed, "
     "memory_scope_work_group)",
     GIVES(2)},
};

static constexpr Row SubGroupBarriers[] = {
    {"sub_group_barrier", "SUB_GROUP_TEST",
     "sub_group_barrier(CLK_LOCAL_MEM_FENCE)", GIVES(Id)},
    {"sub_group_barrier_scope", "SUB_GROUP_TEST",
     "sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group)",
     GIVES(Id)},
};

static constexpr Row Shuffles[] = {
    {"sub_group_shuffle_after_loop", "RECONVERGENCE_TEST", "sub_group_shuffle",
     GIVES(Id)},
};

static constexpr Row Casts[] = {
    {"generic_load_store", "GENERIC_TEST", "(*p *= 3, *(volatile uint *)p)",
     GIVES(3 * (Id + 1))},
    {"to_global", "GENERIC_TEST", "to_global(p) ? *to_global(p) : 0",
     GIVES(Id % 3 == 0 ? Id + 1 : 0)},
    {"to_local", "GENERIC_TEST", "to_local(p) ? *to_local(p) : 0",
     GIVES(Id % 3 == 1 ? Id + 1 : 0)},
    {"to_private", "GENERIC_TEST", "to_private(p) ? *to_private(p) : 0",
     GIVES(Id % 3 == 2 ? Id + 1 : 0)},
    // Any flags will do for private memory.
    {"get_fence", "GENERIC_TEST",
     "ID % 3 == 2 || (get_fence(p) & (ID % 3 ? CLK_LOCAL_MEM_FENCE : "
     "CLK_GLOBAL_MEM_FENCE))",
     GIVES(1)},
};

static void testRow(Test &T, const Row &R) {
  Buffer Out = T.output(UInt, Items);
  T.kernel().run({{Items}, {GroupSize}}, Out,
                 T.buffer(std::vector<cl_uint>(Items)));
  std::vector<cl_uint> Results = Out.read<cl_uint>();
  for (uint32_t Id = 0; Id < Items; ++Id)
    OCL_ASSERT_EQUAL(Results[Id], R.Expected(Id), "work-item %u of %s(%s)", Id,
                     R.Macro, R.Arguments);
}

static void addRows(std::span<const Row> Rows, const char *Needs) {
  KernelSet Set({.File = "compiler_memory.cl",
                 .Standard = *Needs ? OpenCLC3 : "",
                 .Needs = Needs});
  for (const Row &R : Rows)
    Set.add(format("compiler_%s", R.Name), R.Macro, {R.Arguments},
            [&R](Test &T) { testRow(T, R); });
}

MAKE_UTESTS(memory) {
  addRows(Fences, "");
  addRows(Orders, "__opencl_c_atomic_order_acq_rel "
                  "__opencl_c_atomic_order_seq_cst "
                  "__opencl_c_atomic_scope_device "
                  "__opencl_c_atomic_scope_all_devices");
  addRows(SubGroupBarriers, "__opencl_c_subgroups");
  addRows(Shuffles, "__opencl_c_subgroups cl_khr_subgroup_shuffle");
  addRows(Casts, "__opencl_c_generic_address_space");
}
