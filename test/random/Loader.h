// What the loader reads on standard input: the size of a shared object as 64
// bits, that object, and then any number of launches.
#pragma once

#include "Program/LaunchABI.h"

namespace fuzz {

/// The contents of the buffers follow. After the launch, the loader writes the
/// vector width as a byte, and the buffers, to standard output.
struct LoaderLaunch {
  char Symbol[128];
  oclc::Launch Shared;
  unsigned char Arguments[128];
  uint64_t VectorWidth, BufferCount;
  struct {
    /// Two arguments may point to it.
    uint64_t ArgumentOffset, TwinOffset, Size;
  } Buffers[16];
};

} // namespace fuzz
