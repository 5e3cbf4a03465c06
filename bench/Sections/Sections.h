// The sections of the benchmark. Main.cpp has the table that names them.
//
// A section that runs OpenCL gives its cases to compare(), in Contest.h. One
// that measures something else fills a Table, in Report.h, with the rows that
// Options::selects() accepts. Neither may call OpenCL in the main process.
#pragma once

#include "Harness/Contest.h"

namespace bench {

void kernelSection(Session &Run);
void buildSection(Session &Run);
void threadSection(Session &Run);
void runtimeSection(Session &Run);
void featureSection(Session &Run);
void builtinSection(Session &Run);
void compileSection(Session &Run);
void growthSection(Session &Run);
void spirvSection(Session &Run);
void ispcSection(Session &Run);
void cxxSection(Session &Run);
void boundsCheckSection(Session &Run);
void allChecksSection(Session &Run);
void checkMemorySection(Session &Run);
void oclgrindSection(Session &Run);
void ptxSection(Session &Run);
void ptxMathSection(Session &Run);
void libclcSection(Session &Run);
void librarySection(Session &Run);
void applicationSection(Session &Run);
void largeBuildSection(Session &Run);

// Where Debian's darktable and hashcat-data put them.
inline constexpr char DarktableKernels[] = "/usr/share/darktable/kernels";
inline constexpr char HashcatKernels[] = "/usr/share/hashcat/OpenCL";
/// The definitions that hashcat makes for a CPU.
std::string hashcatOptions(int Mode, int Attack);

/// Our PTX on NVIDIA's driver, and then source.
Contenders nvidiaContenders();

/// Write what ptxSection and ptxMathSection need on a machine without oclc.
void precompileWorkloads(const Options &Given);
void precompileMath(const Options &Given);

} // namespace bench
