// The launch, the arguments, and the frames of the kernel and its functions.

#include "Generator/Generator.h"

#include <utility>

namespace fuzz {

const char Prelude[] = R"(#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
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
#endif
)";

void Generator::chooseRange() {
  unsigned Dimensions = oneOf({1, 1, 1, 2, 2, 3});
  for (unsigned D = 0; D != Dimensions; ++D) {
    size_t Local = D ? 1 + below(3)
                   : IsSmall && chance(60)
                       ? 32 + below(Dimensions > 1 ? 9 : 110)
                   : Dimensions > 1 ? oneOf({1, 3, 4, 8, 9, 16, 17})
                   : chance(50)     ? oneOf({8, 16, 32, 64})
                                    : 1 + below(70);
    size_t Count = Items * Local > (IsSmall ? 80 : 32) ? 1 : 1 + below(2);
    size_t Tail =
        IsRagged && Items * Local < 100 && chance(60) ? below(Local) : 0;
    Result.Local.push_back(Local);
    Result.Global.push_back(Local * Count + Tail);
    // Some global ids cross the limit of int or uint.
    size_t Edge = size_t(1) << (31 + below(2));
    Result.Offset.push_back(chance(70)   ? 0
                            : chance(70) ? below(40)
                                         : Edge - 1 - below(Local));
    Items *= Result.Global.back();
    GroupItems *= Local;
    Groups *= Count + (Tail != 0);
  }
}

void Generator::makeArguments() {
  std::vector<uint32_t> Input(InputWords + ZeroWords);
  for (unsigned I = 0; I != InputWords; ++I)
    Input[I] = chance(25)   ? below(8)
               : chance(10) ? oneOf({0u, ~0u, 1u << 31, ~0u >> 1})
                            : uint32_t(Dice.bits());
  // `out` has the work-items' slots, a word for each group, and room for s1.
  size_t OutputWords = Items * OutputSlots + Groups + Groups * GroupItems;
  // `narrow` has a vector for each work-item, and then four scalars.
  Result.Buffers = {
      std::string(reinterpret_cast<char *>(Input.data()), 4 * Input.size()),
      std::string(4 * OutputWords, 1), std::string(Items * Narrow->Bits, 2),
      std::string(4 * 17, 0)};
  Result.LocalBytes = 4 * GroupItems;
  Result.Values = {below(41), chance(50) ? below(20) : uint32_t(Dice.bits())};
}

Text Generator::idDeclarations() {
  // Numbers the points of the range with dimension 0 fastest.
  auto Linear = [&](const char *Id, const char *Size) {
    Text Sum;
    for (size_t D = Result.Global.size(); D--;)
      Sum = Sum.empty()
                ? fill(Id, {D})
                : fill("(@) * @ + @", {Sum, fill(Size, {D}), fill(Id, {D})});
    return Sum;
  };
  auto Declare = [&](const char *Name, const Text &Value) {
    return reducible(fill("const @ @ = @;\n", {IdType, Name, Value}));
  };
  Text Declarations = Declare(
      "item", chance(20) ? "get_global_linear_id()"
                         : Linear("get_global_id(@0) - get_global_offset(@0)",
                                  "get_global_size(@)"));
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
  if (chance(IsRich ? 50 : 20))
    Declare(anyVector(), false);
  for (unsigned Left = IsRich ? below(3) : chance(30); Left; --Left)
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
                             const Text &Finish) {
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
  Body += block(S, 1 + below(Current.IsKernel && !IsSmall ? 3 : 2));
  return fill("{\n@@@@@@\n}\n", {idDeclarations(), Start, Current.Declarations,
                                 Body, hashVariables(), Finish});
}

/// Defines a function that is valid in \p S, and calls it.
Text Generator::call(const Scope &S) {
  Place Passed = oneOf(Current.Variables), Lent = oneOf(Current.Variables);
  if (Passed.Of->Kind == Type::Array)
    Passed = leafOf(Passed, S, false);
  bool ReturnsPassed = chance(40);
  Text Name = newGlobalName("function");
  Text Parameters = fill("global const uint *in, global uint *out, global @ "
                         "*narrow, global uint *counters, int u0, uint u1, ",
                         {Narrow->Name});
  Text Arguments = "in, out, narrow, counters, u0, u1, ";
  if (HasSharedArrays) {
    Parameters +=
        fill("local @ *s0, @ uint *s1, ", {SharedElement->Name, SharedSpace});
    Arguments += "s0, s1, ";
  }

  Frame Caller = std::exchange(Current, {});
  Current.Variables = {{"passed", Passed.Of}, {"(*lent)", Lent.Of}};
  Text Body =
      functionBody(S, "uint h = *hash;\n",
                   ReturnsPassed ? "*hash = h; return passed;" : "return h;");
  Current = std::move(Caller);
  Definitions += reducible(fill(
      "@@ @(@@ passed, @ @ *lent, @ uint *hash) @",
      {oneOf({"__attribute__((noinline)) ", "__attribute__((noinline)) ", "",
              "static "}),
       ReturnsPassed ? Passed.Of->Name : "uint", Name, Parameters,
       Passed.Of->Name, PrivatePointer, Lent.Of->Name, PrivatePointer, Body}));

  // The callee may change what the target's subscripts read.
  Text Call = fill("{\n@0 r = @1(@2@3, &@4, &h);\n@5 = r;\n}\n",
                   {ReturnsPassed ? Passed.Of->Name : "uint", Name, Arguments,
                    Passed.Name, Lent.Name, ReturnsPassed ? Passed.Name : "h"});
  return chance(25) ? reducible(Call) + reducible(Call) : Call;
}

Text Generator::kernel() {
  Current.IsKernel = true;
  Scope S;
  Text Start = "uint h = " + reducible("item * 2654435761u >> 7", "0") + ";\n";
  Text Finish = outputSlot("0") + " += h";
  if (UsesGroups)
    Start += reducible("local uint cell;\n") +
             reducible(fill("COLLECTIVE_MEMORY(@)\n", {GroupItems}));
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
  return fill("kernel @0void @1(global const uint *@2in, global uint *@2out, "
              "global @3 *@2narrow, global uint *counters, local uint *lent, "
              "int u0, uint u1) @4",
              {IsRequired ? reducible(Required) : "", Result.Name,
               chance(30) ? "restrict " : "", Narrow->Name, Body});
}

Generator::Generator(uint64_t Seed) : Dice(Seed) {
  Result.Seed = Seed;
  Tag = fill("_@", {Seed});
  Result.Name = "random" + Tag;
  IsRagged = Seed / 20 % 3 != 2;
  if (!IsRagged)
    Result.BuildOptions = "-cl-uniform-work-group-size";
  IsSmall = chance(60);
  UsesGroups = chance(IsSmall ? 60 : 85);
  HasSharedArrays = UsesGroups && chance(IsSmall ? 60 : 90);
  Result.AnyLocalSize = !UsesGroups && chance(50);
  IsItemMajor = chance(50);
  IdType = oneOf({"int", "uint", "size_t"});
  PrivatePointer = oneOf({"private", "GENERIC"});
  SharedSpace = oneOf({"local", "local", "global"});
  Narrow = anyInteger();
  NarrowVector = vectorType(Narrow, oneOf({2, 3, 4}));
  unsigned Bits = oneOf({8, 16, 32, 32, 64});
  SharedElement = integerType(Bits, Bits < 32 && chance(50));
  Budget = IsSmall ? below(4) : 3 + below(7);
  chooseRange();
  makeArguments();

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
