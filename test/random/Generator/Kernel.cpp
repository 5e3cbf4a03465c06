// The launch, the arguments, and the frames of the kernel and its functions.

#include "Generator/Generator.h"

#include "Host/Kernel.h"

#include <algorithm>
#include <array>

namespace fuzz {

std::vector<size_t> Generator::anyLocalSize() {
  if (chance(20))
    return oneOf<std::vector<size_t>>({{8, 8},
                                       {16, 8},
                                       {4, 4},
                                       {32, 4},
                                       {2, 16},
                                       {1, 20},
                                       {4, 4, 4},
                                       {8, 2, 2},
                                       {128}});
  std::vector<size_t> Local(oneOf({1, 1, 1, 1, 2, 2, 3}));
  for (size_t &Size : Local)
    Size = 1 + below(3);
  bool IsFlat = Local.size() == 1;
  Local[0] = IsSmall && chance(50) ? 32 + below(IsFlat ? 110 : 9)
             : !IsFlat             ? oneOf({1, 3, 4, 8, 9, 16, 17})
             : chance(50)          ? oneOf({1, 2, 4, 8, 16, 32, 64})
                                   : 1 + below(70);
  return Local;
}

void Generator::chooseRange() {
  Result.Local = anyLocalSize();
  GroupItems = utest::product(Result.Local);
  // The reference takes time for each work-item.
  size_t Room = (IsSmall ? 160 : 80) / GroupItems;
  for (size_t Local : Result.Local) {
    size_t Count = 1 + below(std::clamp<size_t>(Room, 1, chance(70) ? 2 : 40));
    size_t Tail = IsRagged && Room && chance(60) ? below(Local) : 0;
    Room /= Count + (Tail != 0);
    Result.Global.push_back(Local * Count + Tail);
    // Some global ids cross the limit of int or uint.
    size_t Edge = size_t(1) << (31 + below(2));
    Result.Offset.push_back(chance(70)   ? 0
                            : chance(70) ? below(40)
                                         : Edge - 1 - below(Local));
  }
  Items = utest::product(Result.Global);
  Groups = Result.groupCount();
}

Text Generator::idDeclarations() {
  // Numbers the points of the range, by default with dimension 0 fastest.
  auto Linear = [&](const char *Id, const char *Size, bool Reverse = false) {
    Text Sum;
    for (size_t Count = Result.Global.size(), Left = Count; Left--;) {
      size_t D = Reverse ? Count - 1 - Left : Left;
      Sum = Sum.empty()
                ? fill(Id, {D})
                : fill("(@) * @ + @", {Sum, fill(Size, {D}), fill(Id, {D})});
    }
    return Sum;
  };
  auto Declare = [&](const char *Name, const Text &Value) {
    return reducible(fill("const @ @ = @;\n", {IdType, Name, Value}));
  };
  Text Declarations =
      Declare("item", !IsTransposed && chance(20)
                          ? "get_global_linear_id()"
                          : Linear("get_global_id(@0) - get_global_offset(@0)",
                                   "get_global_size(@)", IsTransposed));
  if (!UsesGroups)
    return Declarations;
  return Declarations + Declare("lid", "get_local_id(0)") +
         Declare("lin", Linear("get_local_id(@)", "get_local_size(@)")) +
         Declare("group", Linear("get_group_id(@)", "get_num_groups(@)")) +
         Declare("count", Result.Global.size() == 1
                              ? "get_local_size(0)"
                              : "get_local_size(0) * get_local_size(1) * "
                                "get_local_size(2)");
}

void Generator::declareVariables() {
  Scope Start;
  auto Declare = [&](const Type *T, bool IsUniform) {
    Place Variable = {newName(IsUniform ? "w" : "v"), T};
    Current.Declarations +=
        reducible(fill("@ @ = @;\n", {T->Name, Variable.Name,
                                      IsUniform ? integer(T, Start, true, 0)
                                                : initializer(T, &Start)}));
    (IsUniform ? Current.Uniforms : Current.Variables).push_back(Variable);
  };
  bool IsRich = Current.IsKernel && !IsSmall;
  for (unsigned Left = 1 + below(2); Left; --Left)
    Declare(anyInteger(), true);
  for (unsigned Left = 1 + below(IsRich ? 3 : 1); Left; --Left)
    Declare(anyInteger(), false);
  if (UsesVectors && chance(50))
    Declare(anyVector(), false);
  for (unsigned Left = UsesAggregates ? below(2 + IsRich) : 0; Left; --Left)
    Declare(anyAggregate(1), false);

  const Type *Pointee = oneOf(Current.Variables).Of;
  if (Pointee->Kind == Type::Array)
    Pointee = Pointee->Members[0];
  if (Pointee->Kind != Type::Integer || chance(50))
    return;
  Text Name = newName("p"), Address = addressOf(Pointee, Start);
  bool InStruct = chance(40);
  Current.Declarations += reducible(
      fill(InStruct ? "struct { char tag; @0 @1 *to; } @2 = {1, @3};\n"
                    : "@0 @1 *@2 = @3;\n",
           {PrivatePointer, Pointee->Name, Name, Address}));
  Current.Pointers.push_back({InStruct ? Name + ".to" : Name, Pointee});
}

/// Folds every integer of the function's variables into h.
Text Generator::hashVariables() {
  std::vector<Place> Pending = Current.Variables;
  Pending.insert(Pending.end(), Current.Uniforms.begin(),
                 Current.Uniforms.end());
  Text Statements;
  while (!Pending.empty()) {
    Place Next = Pending.back();
    Pending.pop_back();
    const Type *T = Next.Of;
    if (T->Kind == Type::Integer)
      Statements +=
          reducible(fill(T->Bits == 64 ? "h = h * 33 + (uint)(@0 ^ @0 >> 31);\n"
                                       : "h = h * 33 + @0;\n",
                         {Next.Name}));
    size_t Count = T->Kind == Type::Struct  ? T->Members.size()
                   : T->Kind == Type::Union ? 1
                                            : T->Count;
    for (size_t I = 0; I != Count; ++I)
      Pending.push_back(member(Next, I));
  }
  return reducible(Statements);
}

/// A convergent part if \p Outer allows one, then a divergent part. \p Finish
/// hands on the value of h and returns.
Text Generator::functionBody(const Scope &Outer, const Text &Start,
                             const Text &Finish, unsigned MoreStatements) {
  declareVariables();
  Scope S = Outer.sealed();
  S.Counters.clear();
  S.Jumps.push_back(Finish);
  Text Body;
  if (S.IsConvergent)
    Body = block(S, !Current.IsKernel || IsSmall ? 1 + below(2)
                    : UsesGroups                 ? 2 + below(4)
                                                 : below(3));
  S.IsConvergent = false;
  Body += block(S, MoreStatements + 1 +
                       below(Current.IsKernel && !IsSmall ? 3 : 2));
  return fill("{\n@@@@@@\n}\n", {idDeclarations(), Start, Current.Declarations,
                                 Body, hashVariables(), Finish});
}

Text Generator::kernel() {
  Current.IsKernel = true;
  Scope S;
  Text Start = "uint h = " + reducible("item * 2654435761u >> 7", "0") + ";\n";
  Text Finish = outputSlot("0") + " += h";
  if (UsesGroups)
    Start += reducible("local uint cell;\n") +
             reducible(fill("COLLECTIVE_MEMORY(@)\n", {GroupItems}));
  if (!IsOwner.empty())
    Start += reducible(fill("local uint own;\nif @ own = u1;\n", {IsOwner}));
  if (HasLocalLock)
    Start += lockDeclarations();
  if (HasSharedArrays) {
    S.Shared[0] = S.Shared[1] = Sharing::OwnElement;
    Start += sharedDeclarations();
    Finish += reducible(" + s0[lin]") + reducible(" + 3 * s1[lin]");
  }
  Text Body = functionBody(S, Start, Finish + "; return;");

  std::vector<size_t> Local = Result.Local;
  Local.resize(3, 1);
  Text Required = fill("__attribute__((reqd_work_group_size(@, @, @))) ",
                       {Local[0], Local[1], Local[2]});
  bool IsRequired = UsesGroups && !IsRagged && chance(50);
  Text Twin = Twinned.empty()
                  ? ""
                  : fill(", global @ *twin",
                         {Twinned == "narrow" ? Narrow->Name : "uint"});
  return fill("kernel @0void @1(global const uint *@2in, global uint *@2out, "
              "global @3 *@2narrow, global uint *counters, local uint *lent, "
              "int u0, uint u1@4) @5",
              {IsRequired ? reducible(Required) : "", Result.Name,
               Twinned.empty() && chance(30) ? "restrict " : "", Narrow->Name,
               Twin, Body});
}

Generator::Generator(uint64_t Seed) : Dice(Seed) {
  Tag = fill("_@", {Seed});
  Result.Name = "random" + Tag;
  // Runs of neighbouring seeds can share a program.
  IsRagged = Seed / 20 % 3 != 2;
  Result.IsUniform = !IsRagged;
  IsSmall = chance(90);
  UsesGroups = chance(IsSmall ? 70 : 85);
  HasSharedArrays = UsesGroups && chance(IsSmall ? 55 : 90);
  UsesVectors = chance(IsSmall ? 25 : 60);
  UsesAggregates = chance(IsSmall ? 35 : 70);
  Uses64Bits = chance(35);
  UsesCollectives = UsesGroups && chance(20);
  UsesSubGroups = UsesGroups && chance(12);
  if (UsesGroups && chance(25))
    IsOwner = fill("(lin == @)", {oneOf({"0", "count - 1", "u0 % count"})});
  UsesOrders = chance(25);
  UsesWideLiterals = chance(12);
  UsesLocks = chance(12);
  HasLocalLock = UsesLocks && UsesGroups && chance(60);
  for (unsigned &Kind : LockKinds)
    Kind = Dice.bits();
  HelperBudget = chance(18) ? 1 + below(2) : 0;
  if (chance(20)) {
    Result.Twin = {oneOf<size_t>({1, 1, 2, 2, 2, 3})};
    Twinned = std::array{"out", "narrow", "counters"}[Result.Twin[0] - 1];
  }
  Result.AnyLocalSize = !UsesGroups && chance(50);
  IsItemMajor = chance(50);
  IsTransposed = chance(UsesGroups ? 10 : 50);
  IdType = oneOf({"int", "uint", "size_t"});
  PrivatePointer = oneOf({"private", "GENERIC"});
  SharedSpace = oneOf({"local", "local", "global"});
  Narrow = anyInteger();
  NarrowVector = vectorType(Narrow, chance(Twinned == "narrow" ? 60 : 15)
                                        ? oneOf({8, 8, 16})
                                        : 2 + below(3));
  unsigned Bits = anyInteger()->Bits;
  SharedElement = integerType(Bits, Bits < 32 && chance(50));
  Budget = IsSmall ? 1 + below(2) : 3 + below(5);
  chooseRange();
  Result.Values = {chance(30) ? oneOf({16U, 32U}) : below(41),
                   chance(50) ? below(20) : uint32_t(Dice.bits())};

  const Type *Row = arrayType(integerType(32, true), TableLength);
  for (const Place &Table :
       {Place{"first" + Tag, Row}, Place{"second" + Tag, Row},
        Place{"table" + Tag, anyAggregate(1)}}) {
    Definitions += reducible(
        fill("constant @ @ = @;\n",
             {Table.Of->Name, Table.Name, initializer(Table.Of, nullptr)}));
    Tables.push_back(Table);
  }
  Definitions += reducible(fill("ROWS(@)\n", {Tag}));
  Text Kernel = kernel();
  Result.Source = Definitions + Kernel;
}

TestCase generate(uint64_t Seed) { return Generator(Seed).takeResult(); }

} // namespace fuzz
