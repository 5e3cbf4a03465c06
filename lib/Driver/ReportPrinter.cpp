#include "Driver/ReportPrinter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

#include <cmath>

using namespace llvm;

namespace oclc {

/// Changes only if a member goes away or takes a new meaning.
static constexpr int SchemaVersion = 1;

static long percentOf(const Remark &Said) { return lround(Said.Share * 100); }

static void printSummary(raw_ostream &OS, const KernelReport &Kernel) {
  OS << "kernel " << Kernel.Name << "\n"
     << "  vector width: " << Kernel.VectorWidth << "\n"
     << "  barrier regions: " << Kernel.Regions;
  if (Kernel.ScalarRegions > 0 && Kernel.Regions > 1)
    OS << ", of which " << Kernel.ScalarRegions << " in scalar code";
  OS << "\n  local memory: " << Kernel.LocalMemory << " bytes\n";
  if (Kernel.PrivateArrays > 0)
    OS << "  private arrays: " << Kernel.PrivateArrays
       << " bytes for each work-item\n";
  OS << "  kept across barriers: " << Kernel.KeptAcrossBarriers
     << " bytes for each work-item\n"
     << "  shortcuts: "
     << (Kernel.Shortcuts.empty() ? "none" : join(Kernel.Shortcuts, " "))
     << "\n";
}

std::string reportAsText(ArrayRef<KernelReport> Kernels,
                         SourceReader ReadSource) {
  StringMap<std::string> Texts;
  std::string Text;
  raw_string_ostream OS(Text);
  for (const KernelReport &Kernel : Kernels) {
    printSummary(OS, Kernel);
    for (const Remark &Said : Kernel.Remarks) {
      std::string Place = Said.Where ? Said.Where.str() : "oclc";
      OS << Place << ": remark: " << Said.Cause << " (about " << percentOf(Said)
         << "% of the time) [" << Said.Kind << "]\n";
      if (Said.Where) {
        auto [File, IsNew] = Texts.try_emplace(Said.Where.File);
        if (IsNew)
          File->second = ReadSource(Said.Where.File);
        printSourceLine(OS, Said.Where, File->second);
      }
      OS << Place << ": note: " << Said.Advice << "\n";
    }
  }
  return Text;
}

static void writeRemark(json::OStream &J, const Remark &Said) {
  J.attribute("kind", Said.Kind);
  J.attribute("file", json::fixUTF8(Said.Where.File));
  J.attribute("line", Said.Where.Line);
  J.attribute("column", Said.Where.Column);
  J.attribute("percent", percentOf(Said));
  J.attribute("cause", json::fixUTF8(Said.Cause));
  J.attribute("advice", Said.Advice);
}

static void writeKernel(json::OStream &J, const KernelReport &Kernel) {
  J.attribute("name", json::fixUTF8(Kernel.Name));
  J.attribute("form", Kernel.IsPlain ? "plain" : "lanes");
  J.attribute("vector_width", Kernel.VectorWidth);
  J.attribute("barrier_regions", Kernel.Regions);
  J.attribute("scalar_regions", Kernel.ScalarRegions);
  J.attribute("local_memory", Kernel.LocalMemory);
  J.attribute("private_arrays", Kernel.PrivateArrays);
  J.attribute("kept_across_barriers", Kernel.KeptAcrossBarriers);
  J.attribute("shortcuts", json::Array(Kernel.Shortcuts));
  J.attributeArray("remarks", [&] {
    for (const Remark &Said : Kernel.Remarks)
      J.object([&] { writeRemark(J, Said); });
  });
}

std::string reportAsJSON(ArrayRef<KernelReport> Kernels) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("schema", SchemaVersion);
    J.attributeArray("kernels", [&] {
      for (const KernelReport &Kernel : Kernels)
        J.object([&] { writeKernel(J, Kernel); });
    });
  });
  return Text + "\n";
}

} // namespace oclc
