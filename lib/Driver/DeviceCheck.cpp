// Compares a program with the limits and the extensions of a device.

#include "Driver/DeviceFile.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Builtins/Mangling.h"
#include "Driver/NeededExtensions.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc {
namespace {

class DeviceCheck {
public:
  explicit DeviceCheck(const TargetDevice &Device) : Device(Device) {}

  Error run(const Module &M) {
    for (const GlobalVariable &Variable : M.globals())
      checkVariable(Variable);
    for (const Function &F : M)
      if (isKernel(F))
        checkKernel(F);
      else if (F.isDeclaration() && !F.use_empty())
        checkBuiltin(F);
    return std::move(Errors);
  }

private:
  void fail(const Value &At, const Twine &Message) {
    Errors = joinErrors(std::move(Errors),
                        errorAt(At, "'" + sourceNameOf(At) + "' " + Message));
  }

  void limit(const Value &At, uint64_t Needed, uint64_t Most, StringRef What) {
    if (Needed > Most)
      fail(At, formatv("needs {} {}, and the device '{}' allows {}", Needed,
                       What, Device.Name, Most));
  }

  void require(const Value &At, StringRef Feature) {
    if (!Device.has(Feature))
      fail(At, Device.lacks(Feature));
  }

  void checkVariable(const GlobalVariable &Variable) {
    if (Variable.isDeclaration() || Variable.hasAppendingLinkage())
      return;
    uint64_t Size =
        Variable.getDataLayout().getTypeAllocSize(Variable.getValueType());
    if (Variable.getAddressSpace() == ConstantSpace) {
      limit(Variable, Size, Device.ConstantBuffer, "bytes of constant memory");
    } else if (Variable.getAddressSpace() == GlobalSpace) {
      require(Variable, "__opencl_c_program_scope_global_variables");
      if (Device.GlobalVariable)
        limit(Variable, Size, Device.GlobalVariable, "bytes in one variable");
    }
  }

  void checkBuiltin(const Function &F) {
    for (StringRef Extension : neededExtensions(F))
      require(F, Extension);
    StringRef Name = builtinName(F.getName());
    if (Name.starts_with("work_group_") && !Name.ends_with("barrier"))
      require(F, "__opencl_c_work_group_collective_functions");
  }

  void checkKernel(const Function &F) {
    KernelInfo Kernel = describeKernel(F);
    limit(F, Kernel.LocalMemorySize, Device.LocalMemory,
          "bytes of local memory");
    uint64_t Items = 1;
    for (auto [Index, Side] : enumerate(Kernel.RequiredGroupSize)) {
      Items = SaturatingMultiply(Items, Side);
      if (Side <= Device.GroupSize)
        limit(F, Side, Device.GroupSides[Index],
              formatv("work-items in dimension {}", Index).str());
    }
    limit(F, Items, Device.GroupSize, "work-items in a group");
    if (const MDNode *Size = F.getMetadata("intel_reqd_sub_group_size")) {
      uint64_t Lanes =
          mdconst::extract<ConstantInt>(Size->getOperand(0))->getZExtValue();
      if (!is_contained(Device.SubGroupSizes, Lanes))
        fail(F, Device.lacks(formatv("sub-groups of {}", Lanes).str()));
    }
    checkArguments(F, Kernel.Arguments);
  }

  void checkArguments(const Function &F, ArrayRef<KernelArgument> Arguments) {
    uint64_t Bytes = 0, Constants = 0, Samplers = 0;
    SmallDenseMap<AccessQualifier, uint64_t> Images;
    for (const KernelArgument &Argument : Arguments) {
      Bytes += Argument.Kind == ArgumentKind::Value ? Argument.Size
                                                    : Device.AddressBits / 8;
      Constants += Argument.Space == ConstantSpace;
      Samplers += Argument.Kind == ArgumentKind::Sampler;
      Images[Argument.Access] += Argument.Kind == ArgumentKind::Image;
    }
    limit(F, Bytes, Device.ArgumentBytes, "bytes of arguments");
    limit(F, Constants, Device.ConstantArguments, "constant arguments");
    limit(F, Samplers, Device.Samplers, "samplers");
    limit(F, Images[AccessQualifier::ReadOnly], Device.ReadImages,
          "read_only images");
    limit(F, Images[AccessQualifier::WriteOnly], Device.WriteImages,
          "write_only images");
    limit(F, Images[AccessQualifier::ReadWrite], Device.ReadWriteImages,
          "read_write images");
  }

  const TargetDevice &Device;
  Error Errors = Error::success();
};

} // namespace

Error checkForDevice(const Module &M, const TargetDevice &Device) {
  return DeviceCheck(Device).run(M);
}

} // namespace oclc
