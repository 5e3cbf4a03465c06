#include "Framework/UTest.h"

#include <forward_list>

namespace utest {

Program &Program::uses(const Type &T) {
  if (T.Extension && Needs.find(T.Extension) == std::string::npos)
    Needs.append(" ").append(T.Extension);
  return *this;
}

Test::Test(const std::string &Name, const Device &Target, cl_program Built,
           uint64_t Seed, bool Thorough)
    : Name(Name), Target(Target), Built(Built), Seed(Seed), Thorough(Thorough),
      Source(Random(Seed).bits() ^ hashText(Name)) {}

Kernel Test::kernel(const std::string &KernelName) const {
  return {Target, Built, KernelName};
}

Buffer Test::buffer(const Array &Values) const {
  return {Target, Values.data(), Values.byteSize()};
}

Buffer Test::output(const Type &Of, size_t Size) const {
  return buffer(Array(Of, Size));
}

Array Test::read(const Buffer &From, const Type &Of) {
  Array Values(Of, From.size() / Of.bytes());
  From.readInto(Values.data());
  return Values;
}

void Test::skip(const std::string &Reason) { throw Skip{Reason}; }

Program *addProgram(Program Kernels) {
  static std::forward_list<Program> Programs;
  return &Programs.emplace_front(std::move(Kernels));
}

static std::vector<TestCase> &registry() {
  static std::vector<TestCase> Tests;
  return Tests;
}

void addTest(std::string Name, const Program *Kernels,
             std::function<void(Test &)> Body) {
  registry().push_back({std::move(Name), Kernels, std::move(Body)});
}

const std::vector<TestCase> &allTests() { return registry(); }

void KernelSet::add(const std::string &Name, const char *Macro,
                    std::initializer_list<std::string> Arguments,
                    std::function<void(Test &)> Body) {
  Kernels.Text.append(Macro).append("(").append(Name);
  for (const std::string &Argument : Arguments)
    Kernels.Text.append(", ").append(Argument);
  Kernels.Text += ")\n";
  addTest(Name, &Kernels, std::move(Body));
}

std::string testName(const std::string &Builtin, const Type &T,
                     unsigned Width) {
  return "compiler_" + Builtin + "_" + T.name(Width);
}

std::string replaceAll(std::string Text, std::string_view From,
                       std::string_view To) {
  for (size_t At = Text.find(From); At != std::string::npos;
       At = Text.find(From, At + To.size()))
    Text.replace(At, From.size(), To);
  return Text;
}

void failUnequal(const std::string &What, const std::string &Actual,
                 const std::string &Expected) {
  fail("%s\nexpected: %s\nactual:   %s", What.c_str(), Expected.c_str(),
       Actual.c_str());
}

void failUnequal(const std::string &What, Wide Actual, Wide Expected) {
  auto Text = [](Wide Value) { return format("%.0Lf", Real(Value)); };
  failUnequal(What, Text(Actual), Text(Expected));
}

} // namespace utest
