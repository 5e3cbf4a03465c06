#include "Cases.h"

namespace utest {

KernelSet expressionProgram() {
  return KernelSet({.Text = R"(
    #define EXPRESSION(NAME, T, R, ...)                                   \
      kernel void NAME(global const uchar *in, global uchar *out) {       \
        in += 48 * get_global_id(0);                                      \
        T a = *(global const T *)in, b = *(global const T *)(in + 16),    \
          c = *(global const T *)(in + 32), r;                            \
        int n;                                                            \
        *(global R *)(out + 16 * get_global_id(0)) = (__VA_ARGS__);       \
      }
    )",
                    .Options = "-w"});
}

std::string hex(Bits Value) {
  return format("0x%016lx%016lx", uint64_t(Value >> 64), uint64_t(Value));
}

std::string expectBits(Bits Actual, Bits Expected) {
  return Actual == Expected ? "" : hex(Expected);
}

Bits anyBits(Random &Dice) {
  Bits Value = Bits(Dice.bits()) << 64 | Dice.bits();
  for (uint64_t Runs = Dice.below(3); Runs; --Runs) {
    Bits Run = ~Bits(0) >> Dice.below(128) << Dice.below(128);
    Value = Dice.below(2) ? Value | Run : Value & ~Run;
  }
  return Value;
}

static void check(Test &T, const Expression &Tested) {
  std::vector<Operands> Inputs;
  for (Bits A : Tested.Edges)
    for (Bits B : Tested.Edges)
      Inputs.push_back(
          {A, B, Tested.Edges[T.random().below(Tested.Edges.size())]});
  for (size_t Left = T.thorough() ? 100'000 : 300; Left; --Left)
    for (Bits &Operand : Inputs.emplace_back())
      Operand = Tested.Generate(T.random());

  Buffer Out = T.buffer(std::vector<Bits>(Inputs.size()));
  T.kernel().run({{Inputs.size()}}, T.buffer(Inputs), Out);
  std::vector<Bits> Results = Out.read<Bits>();
  for (size_t I = 0; I != Inputs.size(); ++I)
    if (std::string Wanted = Tested.Check(Inputs[I], Results[I]);
        !Wanted.empty())
      failUnequal(Tested.Text + "\na: " + hex(Inputs[I][0]) +
                      "\nb: " + hex(Inputs[I][1]) + "\nc: " + hex(Inputs[I][2]),
                  hex(Results[I]), Wanted);
}

void addExpression(KernelSet &Program, const Expression &Tested) {
  Program.add("routine_" + Tested.Name, "EXPRESSION",
              {Tested.Operand, Tested.Result, Tested.Text},
              [Tested](Test &T) { check(T, Tested); });
}

} // namespace utest
