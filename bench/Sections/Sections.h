// The sections of the benchmark. Main.cpp has the table that names them.
//
// A section that runs OpenCL gives its cases to compare(), in Contest.h. One
// that measures something else fills a Table, in Report.h, with the rows that
// Options::selects() accepts. Neither may call OpenCL in the main process.
#pragma once

#include "Harness/Report.h"

namespace bench {

void kernelSection(Session &Run);
void buildSection(Session &Run);
void threadSection(Session &Run);
void runtimeSection(Session &Run);
void builtinSection(Session &Run);
void spirvSection(Session &Run);
void cxxSection(Session &Run);
void ptxSection(Session &Run);
void librarySection(Session &Run);
void applicationSection(Session &Run);
void largeBuildSection(Session &Run);

/// Writes what ptxSection needs on a machine without oclc.
void precompileWorkloads(const Options &Given);

} // namespace bench
