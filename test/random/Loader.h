// What the loader reads on standard input: the size of a shared object as 64
// bits, that object, and then any number of launches.
#pragma once

#include "Program/LaunchABI.h"

namespace fuzz {

/// The contents of the buffers follow. The loader writes them to standard
/// output after the launch.
struct LoaderLaunch {
  char Symbol[64];
  oclc::Launch Shared;
  unsigned char Arguments[128];
  uint64_t BufferCount;
  struct {
    uint64_t ArgumentOffset, Size;
  } Buffers[8];
};

} // namespace fuzz
