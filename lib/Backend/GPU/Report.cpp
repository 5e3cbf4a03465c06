// The text of --report for GPUs.

#include "Backend/GPU/Stages.h"

#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc {

std::string nvidia::reportCosts(const Function &F, const KernelInfo &Kernel) {
  return formatv("kernel {}\n"
                 "  registers and spills: decided by the driver\n"
                 "  local memory: {} bytes\n"
                 "  private memory: {} bytes for each work-item\n",
                 Kernel.Name, Kernel.LocalMemorySize, privateSize(F));
}

static std::string describe(msgpack::MapDocNode Kernel) {
  auto Field = [&](StringRef Name) { return Kernel[Name].toString(); };
  return formatv("kernel {}\n"
                 "  registers: {} vector, {} scalar\n"
                 "  spills: {} vector, {} scalar\n"
                 "  local memory: {} bytes\n"
                 "  private memory: {} bytes for each work-item\n",
                 Field(".name"), Field(".vgpr_count"), Field(".sgpr_count"),
                 Field(".vgpr_spill_count"), Field(".sgpr_spill_count"),
                 Field(".group_segment_fixed_size"),
                 Field(".private_segment_fixed_size"));
}

Expected<std::string> amd::reportCosts(StringRef Object) {
  auto File = cantFail(object::ELF64LEFile::create(Object));
  std::string Text;
  for (const auto &Section : cantFail(File.sections())) {
    if (Section.sh_type != ELF::SHT_NOTE)
      continue;
    Error Problem = Error::success();
    for (auto Note : File.notes(Section, Problem)) {
      msgpack::Document Metadata;
      if (Note.getType() == ELF::NT_AMDGPU_METADATA &&
          Metadata.readFromBlob(Note.getDescAsStringRef(Section.sh_addralign),
                                /*Multi=*/false))
        for (msgpack::DocNode &Kernel :
             Metadata.getRoot().getMap()["amdhsa.kernels"].getArray())
          Text += describe(Kernel.getMap());
    }
    if (Problem)
      return Problem;
  }
  return Text;
}

} // namespace oclc
