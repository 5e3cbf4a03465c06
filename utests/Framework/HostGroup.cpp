#include "Framework/HostGroup.h"

#include "Host/Error.h"

#include <memory>
#include <ucontext.h>

namespace utest::host {

namespace {

struct WorkItem {
  ucontext_t Context;
  bool Finished;
};

/// The range that is running. Groups and their items have linear indices.
struct Position {
  Range Shape;
  const std::function<void()> *Body;
  std::vector<WorkItem> Items;
  size_t Group, Item;
  ucontext_t Scheduler;
} Now;

} // namespace

size_t get_global_size(unsigned D) { return Now.Shape.Global[D]; }
size_t get_global_offset(unsigned D) { return Now.Shape.Offset[D]; }
size_t get_local_size(unsigned D) { return Now.Shape.Local[D]; }

static size_t groupCount(unsigned D) {
  return get_global_size(D) / get_local_size(D);
}

static size_t digit(size_t Index, size_t (*Radix)(unsigned), unsigned D) {
  for (unsigned Lower = 0; Lower < D; ++Lower)
    Index /= Radix(Lower);
  return Index % Radix(D);
}

size_t get_local_id(unsigned D) { return digit(Now.Item, get_local_size, D); }
size_t get_group_id(unsigned D) { return digit(Now.Group, groupCount, D); }
size_t get_global_id(unsigned D) {
  return get_global_offset(D) + get_group_id(D) * get_local_size(D) +
         get_local_id(D);
}

void barrier(unsigned Flags) {
  swapcontext(&Now.Items[Now.Item].Context, &Now.Scheduler);
}

static void runItem() {
  (*Now.Body)();
  Now.Items[Now.Item].Finished = true;
}

static constexpr size_t StackSize = 32 << 10;

static void runGroup(char *Stacks) {
  for (WorkItem &Item : Now.Items) {
    Item.Finished = false;
    getcontext(&Item.Context);
    Item.Context.uc_stack.ss_sp = std::exchange(Stacks, Stacks + StackSize);
    Item.Context.uc_stack.ss_size = StackSize;
    Item.Context.uc_link = &Now.Scheduler;
    makecontext(&Item.Context, runItem, 0);
  }
  while (!Now.Items.front().Finished)
    for (Now.Item = 0; Now.Item < Now.Items.size(); ++Now.Item) {
      swapcontext(&Now.Scheduler, &Now.Items[Now.Item].Context);
      if (Now.Items[Now.Item].Finished != Now.Items.front().Finished)
        fail("the test is wrong: only part of a group reaches a barrier");
    }
}

void runRange(const Range &Shape, const std::function<void()> &Body) {
  Now.Shape = Shape;
  Now.Shape.Global.resize(3, 1);
  Now.Shape.Local.resize(3, 1);
  Now.Shape.Offset.resize(3, 0);
  Now.Body = &Body;
  Now.Items.resize(get_local_size(0) * get_local_size(1) * get_local_size(2));
  auto Stacks =
      std::make_unique_for_overwrite<char[]>(Now.Items.size() * StackSize);
  for (Now.Group = 0; Now.Group < groupCount(0) * groupCount(1) * groupCount(2);
       ++Now.Group)
    runGroup(Stacks.get());
}

} // namespace utest::host
