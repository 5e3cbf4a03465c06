// Refuses what a device of --device cannot run. Only the writer knows which
// capabilities are left in the end, such as that for generic pointers.

#include "Backend/SPIRV/Writer/ModuleWriter.h"

using namespace llvm;

namespace oclc::spirv {

/// The driver checks the functions of the sub-group extensions by their names.
static constexpr struct Requirement {
  spv::Capability Capability;
  StringLiteral Use;
  StringLiteral Feature;
} Requirements[] = {
    {spv::CapabilityDeviceEnqueue, "device-side enqueue",
     "__opencl_c_device_enqueue"},
    {spv::CapabilityFloat16, "half", "cl_khr_fp16"},
    {spv::CapabilityFloat64, "double", "cl_khr_fp64"},
    {spv::CapabilityGenericPointer, "a generic pointer",
     "__opencl_c_generic_address_space"},
    {spv::CapabilityImageBasic, "an image or a sampler", "__opencl_c_images"},
    {spv::CapabilityImageReadWrite, "a read_write image",
     "__opencl_c_read_write_images"},
    {spv::CapabilityInt64, "a 64-bit integer", "__opencl_c_int64"},
    {spv::CapabilityInt64Atomics, "a 64-bit atomic",
     "cl_khr_int64_base_atomics"},
    {spv::CapabilityPipes, "a pipe", "__opencl_c_pipes"},
    {spv::CapabilityAtomicFloat32AddEXT, "a float atomic",
     "cl_ext_float_atomics"},
    {spv::CapabilityAtomicFloat32MinMaxEXT, "a float atomic",
     "cl_ext_float_atomics"},
    {spv::CapabilityAtomicFloat64AddEXT, "a double atomic",
     "cl_ext_float_atomics"},
    {spv::CapabilityAtomicFloat64MinMaxEXT, "a double atomic",
     "cl_ext_float_atomics"},
};

void ModuleWriter::checkNewCapabilities(const Value &At) {
  for (Words All = Out.capabilities(); CapabilitiesChecked < All.size();)
    if (const auto *Row = findRow(Requirements, &Requirement::Capability,
                                  All[CapabilitiesChecked++]))
      for (const TargetDevice &Target : Options.Devices)
        if (!Target.has(Row->Feature))
          fail(At, Row->Use + " " + Target.lacks(Row->Feature));
}

void ModuleWriter::checkOrdering(const Value &At, bool IsFence,
                                 const Value *OrderValue,
                                 const Value *ScopeValue) {
  // What is known only at run time is for the program to get right.
  auto Known = [](const Value *V, uint32_t Otherwise) {
    const auto *Number = dyn_cast<ConstantInt>(V);
    return Number ? Number->getZExtValue() : Otherwise;
  };
  uint64_t Order = Known(OrderValue, Relaxed);
  uint64_t Scope = Known(ScopeValue, WorkGroup);
  auto Need = [&](bool IsUsed, uint64_t Capability, StringRef Name) {
    for (const TargetDevice &Target : Options.Devices)
      if (IsUsed && !((IsFence ? Target.Fences : Target.Atomics) & Capability))
        fail(At, (IsFence ? "this fence " : "this atomic operation ") +
                     Target.lacks(Name));
  };
  Need(Order == Sequential, TargetDevice::OrderSequential,
       "memory_order_seq_cst");
  Need(Order != Relaxed && Order != Sequential,
       TargetDevice::OrderAcquireRelease, "memory_order_acq_rel");
  Need(Scope == AllDevices, TargetDevice::ScopeAllDevices,
       "memory_scope_all_devices");
  // Every device has the atomics of OpenCL 1.1, which are relaxed ones of this
  // scope.
  Need(Scope == Device && Order != Relaxed, TargetDevice::ScopeDevice,
       "memory_scope_device");
}

Order ModuleWriter::fenceOrder(Order Wanted) const {
  return any_of(Options.Devices,
                [](const TargetDevice &Target) { return Target.Version < 200; })
             ? Sequential
             : Wanted;
}

} // namespace oclc::spirv
