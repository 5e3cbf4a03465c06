// Atomic operations and locks, whose results do not depend on who comes first.
//
// Of `counters`, each four of the first sixteen words take one commutative
// operation, and the next hands out tickets. From GlobalLock on stand a lock
// and what it protects, as in the local array `locked`.

#include "Generator/Generator.h"

namespace fuzz {

constexpr unsigned GlobalLock = 20;
/// Two words of the lock, a ticket, and sums.
constexpr unsigned LockWords = 7;
static_assert(GlobalLock + LockWords <= CounterWords);

static const char *const Operations[] = {"add", "xor", "max", "or"};

Text Generator::anyOrder(bool MayAcquire, bool MayRelease) {
  std::vector<Text> Orders = {"relaxed", "seq_cst"};
  if (MayAcquire)
    Orders.emplace_back("acquire");
  if (MayRelease)
    Orders.emplace_back("release");
  if (MayAcquire && MayRelease)
    Orders.emplace_back("acq_rel");
  return oneOf(Orders);
}

Text Generator::anyScope(bool IsWithinGroup) {
  return IsWithinGroup && chance(70) ? "work_group"
                                     : oneOf({"device", "all_svm_devices"});
}

Text Generator::globalAtomic(const Scope &S) {
  unsigned Kind = below(6);
  if (Kind == 5)
    return fill("{\nuint v = @, seen = 0, was;\ndo {\nwas = seen;\nseen = "
                "atomic_cmpxchg(&@1[@2], was, was + v);\n} while (seen != "
                "was);\n}\n",
                {integer(integerType(32, false), S, chance(30), 0),
                 buffer("counters"), subscript(S, chance(50), 4)});
  // Whoever draws which ticket, the set of tickets is the same.
  if (Kind == 4)
    return fill("atomic_xor(&counters[4], atomic_inc(&@[16]) * 40503u);\n",
                {buffer("counters")});
  return fill("atomic_@(&@[@ + @], @);\n",
              {Operations[Kind], buffer("counters"), 4 * Kind,
               subscript(S, chance(50), 4),
               integer(integerType(32, false), S, chance(30), 1)});
}

Text Generator::orderedAtomic(const Scope &S) {
  // An update that changes nothing tempts a compiler to leave it out.
  Text Operand =
      chance(20) ? "0u" : integer(integerType(32, false), S, chance(30), 1);
  Text Own = "&" + outputSlot(subscript(S, chance(70), OutputSlots));
  unsigned Kind = below(4);
  switch (below(8)) {
  case 0:
    return fill("FENCE(@, @);\n", {anyOrder(), anyScope(true)});
  case 1:
    return fill("h += LOAD(global, @, @, @);\n",
                {Own, anyOrder(true, false), anyScope(true)});
  case 2:
    return fill("STORE(global, @, @, @, @);\n",
                {Own, Operand, anyOrder(false, true), anyScope(true)});
  case 3:
    return fill("{\nuint v = FETCH(@, global, @, @, @, @);\nh ^= v;\n}\n",
                {Operations[Kind], Own, Operand, anyOrder(), anyScope(true)});
  case 4:
    return fill("{\nuint v = @0, seen = 0;\nwhile (!REPLACE(global, "
                "&@1[@2], seen, seen + v, @3, @4))\n;\n}\n",
                {Operand, buffer("counters"), subscript(S, chance(50), 4),
                 anyOrder(), anyScope(false)});
  case 5:
    return fill(
        "atomic_xor(&counters[4], FETCH(add, global, &@[16], 1, @, @) * "
        "40503u);\n",
        {buffer("counters"), anyOrder(), anyScope(false)});
  default:
    return fill("FETCH(@, global, &@[@ + @], @, @, @);\n",
                {Operations[Kind], buffer("counters"), 4 * Kind,
                 subscript(S, chance(50), 4), Operand, anyOrder(),
                 anyScope(false)});
  }
}

Text Generator::lockDeclarations() {
  return reducible(
      fill("local uint locked[@0];\nfor (int k = lin; k < @0; k += "
           "count)\nlocked[k] = 0;\nbarrier(CLK_LOCAL_MEM_FENCE);\n",
           {LockWords}));
}

/// @0 is the address space, @1 the address of two zeros, and @2 the scope.
static constexpr struct {
  const char *Take, *Release;
} Locks[] = {
    {"while (SWAP(@0, @1, 1, acquire, @2))\n;\n",
     "STORE(@0, @1, 0, release, @2);\n"},
    {"do\nwhile (LOAD(@0, @1, relaxed, @2))\n;\n"
     "while (FETCH(or, @0, @1, 1, acq_rel, @2));\n",
     "FETCH(and, @0, @1, 0, release, @2);\n"},
    {"while (atomic_cmpxchg(@1, 0, 1))\n;\nFENCE(acquire, @2);\n",
     "FENCE(release, @2);\natomic_xchg(@1, 0);\n"},
    // Tickets.
    {"for (uint mine = FETCH(add, @0, @1, 1, relaxed, @2); "
     "LOAD(@0, @1 + 1, acquire, @2) != mine;)\n;\n",
     "FETCH(add, @0, @1 + 1, 1, release, @2);\n"},
    // Semaphores.
    {"for (uint seen = 0; seen || !REPLACE(@0, @1, seen, seen + 1, seq_cst, "
     "@2);)"
     "\nseen = LOAD(@0, @1, seq_cst, @2);\n",
     "FETCH(sub, @0, @1, 1, seq_cst, @2);\n"},
    {"while (FETCH(add, @0, @1, 1, acquire, @2))\n"
     "FETCH(sub, @0, @1, 1, relaxed, @2);\n",
     "FETCH(sub, @0, @1, 1, release, @2);\n"},
};

/// Returns "" if no lock may be taken here.
Text Generator::criticalSection(const Scope &S) {
  if (S.Held == Lock::Global || S.Trips > 6)
    return "";
  bool IsLocal = HasLocalLock && S.Held == Lock::None && chance(70);
  Scope Inner = S.divergent().sealed().nested();
  Inner.Held = IsLocal ? Lock::Local : Lock::Global;
  Text Words = IsLocal ? "locked" : fill("counters + @", {GlobalLock});
  auto Spell = [&](const char *Pattern) {
    return fill(Pattern, {IsLocal ? "local" : "global", Words,
                          IsLocal ? "work_group" : "device"});
  };

  // Each work-item reads another ticket at the same address.
  Text Work = reducible(Spell("atomic_add(&counters[3], TAKE_TICKET(@1 + 2) * "
                              "40503u >> 5);\n"));
  if (!IsLocal)
    Work +=
        reducible(fill("ADD_LOCKED(@ + 3 + @, @);\n",
                       {Words, subscript(S, chance(50), LockWords - 3),
                        integer(integerType(32, false), S, chance(20), 1)}));
  if (S.Depth < 3)
    Work += block(Inner, below(2));
  const auto &How = Locks[LockKinds[IsLocal] % std::size(Locks)];
  return "{\n" + Spell(How.Take) + Work + Spell(How.Release) + "}\n";
}

} // namespace fuzz
