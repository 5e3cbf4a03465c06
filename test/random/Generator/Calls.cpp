// Functions. One kind is made for the place that calls it, and may do all that
// is allowed there. The other, a helper, is called from many places, so that a
// compiler has reason to keep the calls.

#include "Generator/Generator.h"

#include <utility>

namespace fuzz {

/// A helper's loops count as if loops around it ran this often.
constexpr unsigned HelperTrips = 5;

Text Generator::context(bool IsDeclaration, bool WithSharedArrays) {
  Text List;
  auto Add = [&](const Text &TypeName, const char *Name) {
    List += (IsDeclaration ? TypeName : "") + Name + ", ";
  };
  Add("global const uint *", "in");
  Add("global uint *", "out");
  Add("global " + Narrow->Name + " *", "narrow");
  Add("global uint *", "counters");
  Add("int ", "u0");
  Add("uint ", "u1");
  if (!Twinned.empty())
    Add("global " + (Twinned == "narrow" ? Narrow->Name : "uint") + " *",
        "twin");
  if (HasLocalLock)
    Add("local uint *", "locked");
  if (WithSharedArrays) {
    Add("local " + SharedElement->Name + " *", "s0");
    Add(SharedSpace + " uint *", "s1");
  }
  return List;
}

/// Defines a function that is valid in \p S, and calls it.
Text Generator::call(const Scope &S) {
  Place Passed = oneOf(Current.Variables), Lent = oneOf(Current.Variables);
  if (Passed.Of->Kind == Type::Array)
    Passed = leafOf(Passed, S, false);
  bool ReturnsPassed = chance(40);
  Text Name = newGlobalName("function");
  bool Shares = S.Shared[0] != Sharing::None || S.Shared[1] != Sharing::None;
  Text Parameters = context(true, Shares), Arguments = context(false, Shares);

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

/// It may be called by any work-items at any time, so it has no barrier and
/// does not see the shared arrays.
Helper Generator::defineHelper() {
  --HelperBudget;
  Helper New = {newGlobalName("helper"),
                chance(70) ? anyAggregate(1) : anyVector(), chance(40),
                oneOf<Text>({"private", "GENERIC", SharedSpace})};
  if (New.Passed->Kind == Type::Array)
    New.Passed = recordType({Type::Struct, "", 0, false, 0, {New.Passed}}, "");
  Scope S;
  S.IsConvergent = false;
  S.Trips = HelperTrips;
  S.Depth = 2;

  Frame Caller = std::exchange(Current, {});
  Current.Variables = {{"passed", New.Passed}};
  bool IsLarge = chance(30);
  Text Start = "uint h = *word;\n", Finish = "*word ^= h >> 3; return ";
  int Left = std::exchange(Budget, 1);
  Text Body =
      functionBody(S, Start, Finish + (New.ReturnsPassed ? "passed;" : "h;"),
                   IsLarge ? 12 : 0);
  Budget = Left;
  Current = std::move(Caller);
  Definitions += reducible(
      fill("@@ @(@@ passed, @ uint *word) @",
           {IsLarge ? "" : "__attribute__((noinline)) ",
            New.ReturnsPassed ? New.Passed->Name : "uint", New.Name,
            context(true, false), New.Passed->Name, New.Space, Body}));
  return Helpers.emplace_back(New);
}

/// Returns "" if no helper may be called here.
Text Generator::callHelper(const Scope &S) {
  if (S.Held != Lock::None || S.Trips > 2 * HelperTrips ||
      (Helpers.empty() && !HelperBudget))
    return "";
  Helper Callee = Helpers.empty() || (HelperBudget && chance(30))
                      ? defineHelper()
                      : oneOf(Helpers);
  bool OwnsShared = S.Shared[1] == Sharing::OwnElement;
  if (Callee.Space == SharedSpace && !OwnsShared)
    return "";
  Text Calls;
  for (unsigned Left = 1 + below(2); Left; --Left) {
    bool LendsShared = Callee.Space == SharedSpace ||
                       (Callee.Space == "GENERIC" && OwnsShared && chance(60));
    Text Word = LendsShared ? "s1[lin]" : "h";
    bool IsGeneric = Callee.Space == "GENERIC";
    Text Result = Callee.ReturnsPassed
                      ? leafOf({"r", Callee.Passed}, S, false).Name
                      : "r";
    Calls += reducible(fill(
        "if @ {\n@ a = @;\n@@ r = @(@a, @);\n@h = h * 31 + @ + @;\n}\n",
        {chance(50) ? "(1)" : condition(S, false, 0), Callee.Passed->Name,
         initializer(Callee.Passed, &S),
         IsGeneric ? fill("BORROW(@)\n", {Word}) : "",
         Callee.ReturnsPassed ? Callee.Passed->Name : "uint", Callee.Name,
         context(false, false), IsGeneric ? "borrowed" : "&" + Word,
         IsGeneric ? fill("GIVE_BACK(@)\n", {Word}) : "", "(uint)" + Result,
         "(uint)" + leafOf({"a", Callee.Passed}, S, false).Name}));
  }
  return Calls;
}

} // namespace fuzz
