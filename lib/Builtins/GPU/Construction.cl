// Lets one work-item run the constructors of program-scope objects, once for
// the program. The GPU back end calls these at the start of each kernel.

#include "Builtins/Generic.h"

enum { Waiting, Running, Done };

static global atomic_int state = Waiting;

bool __oclc_claim_construction(void);
bool __oclc_claim_construction(void) {
  return atomic_load_explicit(&state, memory_order_relaxed) == Waiting &&
         atomic_fetch_max_explicit(&state, Running, memory_order_relaxed) ==
             Waiting;
}

void __oclc_end_construction(void);
void __oclc_end_construction(void) {
  atomic_store_explicit(&state, Done, memory_order_release);
}

void __oclc_await_construction(void);
void __oclc_await_construction(void) {
  while (atomic_load_explicit(&state, memory_order_acquire) != Done)
    ;
}
