#include "Backend/Standalone/Interface.h"

#include "Backend/Passes/ArgumentTypes.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Standalone/Declarations.h"
#include "Backend/Standalone/Embedded.h"
#include "Backend/Standalone/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc {

/// With "@" in the place of its name.
static std::string declareParameter(const Argument &Parameter,
                                    Declarations &Types) {
  switch (describeArgument(Parameter).Kind) {
  case ArgumentKind::Local:
    return "size_t @";
  case ArgumentKind::Image:
    return "const oclc_image *@";
  case ArgumentKind::Sampler:
    return "oclc_sampler @";
  default:
    return Types.add(typeOfArgument(Parameter));
  }
}

static std::string wishedName(const KernelArgument &Argument, size_t Index) {
  if (Argument.Name.empty())
    return "argument" + utostr(Index);
  if (Argument.Kind == ArgumentKind::Local)
    return Argument.Name + "_bytes";
  // The caller may well have a macro such as N or I.
  return none_of(Argument.Name, isLower) ? Argument.Name + "_" : Argument.Name;
}

static CFunction declareFunction(const std::string &Name,
                                 const KernelInfo &Kernel,
                                 ArrayRef<std::string> Parameters,
                                 const Declarations &Types) {
  constexpr size_t LineLength = 80;
  CFunction Result = {
      Name, "int " + Name + "(const oclc_range *range", {"range"}};
  size_t LineStart = 0;
  for (auto [Index, Argument, Pattern] :
       enumerate(Kernel.Arguments, Parameters)) {
    Result.Parameters.push_back(
        freeName(wishedName(Argument, Index), [&](StringRef Tried) {
          return is_contained(Result.Parameters, Tried) ||
                 Types.isTypedef(Tried);
        }));
    std::string Text = Pattern;
    Text.replace(Text.find('@'), 1, Result.Parameters.back());
    std::string &Line = Result.Prototype;
    bool Fits = Line.size() - LineStart + Text.size() + 4 <= LineLength;
    if (!Fits)
      LineStart = Line.size() + 2;
    Line += (Fits ? ", " : ",\n    ") + Text;
  }
  Result.Prototype += ")";
  return Result;
}

/// What a caller must know, and cannot see in the prototype.
static std::string commentOn(const KernelInfo &Kernel) {
  auto [X, Y, Z] = Kernel.RequiredGroupSize;
  return X ? formatv("/* The local size is {0} x {1} x {2}. */\n", X, Y, Z)
                 .str()
           : "";
}

Expected<CInterface> describeInC(Module &M, StringRef Prefix) {
  SmallVector<Function *> Kernels = kernelsOf(M);
  std::vector<std::string> Names;
  Error Errors = Error::success();
  for (const Function *Kernel : Kernels) {
    Names.push_back((Prefix + Kernel->getName()).str());
    if (const char *Objection = objectionToFunction(Names.back()))
      Errors = joinErrors(std::move(Errors),
                          errorAt(*Kernel, "the function name '" +
                                               Names.back() + "' " + Objection +
                                               "; rename the kernel, or use "
                                               "--prefix"));
  }
  if (Errors)
    return Errors;

  // All types come first, as no parameter may hide one.
  Declarations Types(Prefix, Names);
  std::vector<std::vector<std::string>> Parameters(Kernels.size());
  for (auto [Kernel, Own] : zip(Kernels, Parameters))
    for (const Argument &Parameter : Kernel->args())
      Own.push_back(declareParameter(Parameter, Types));
  CInterface Result;
  std::string Prototypes;
  for (auto [Kernel, Name, Own] : zip(Kernels, Names, Parameters)) {
    KernelInfo Info = describeKernel(*Kernel);
    Result.Functions.push_back(declareFunction(Name, Info, Own, Types));
    Prototypes += commentOn(Info) + Result.Functions.back().Prototype + ";\n";
  }
  Result.Header =
      formatv(R"(/* Written by oclc. Do not edit. */
#ifndef OCLC_KERNELS_{0}
#define OCLC_KERNELS_{0}

{1}
#ifdef __cplusplus
extern "C" {{
#endif
{2}
/* Each returns 0 or an error when all its work-items are done. */
{3}
#ifdef __cplusplus
}
#endif

#endif
)",
              Names.front(), commonHeader(), Types.text(), Prototypes);
  return Result;
}

} // namespace oclc
