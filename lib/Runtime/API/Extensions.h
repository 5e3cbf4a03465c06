// The entry points and the device queries that extensions add.

#ifndef OCLC_RUNTIME_API_EXTENSIONS_H
#define OCLC_RUNTIME_API_EXTENSIONS_H

#include "Runtime/API/Boundary.h"

namespace oclc::runtime {

/// Entry points that the host program finds by their names.
using ExtensionFunctions = std::vector<std::pair<const char *, void *>>;

#define OCLC_EXTENSION(Function) {#Function, reinterpret_cast<void *>(Function)}

ExtensionFunctions commandBufferFunctions();
ExtensionFunctions recordingFunctions();
ExtensionFunctions mutableDispatchFunctions();
ExtensionFunctions unifiedMemoryFunctions();

Status describeExtensions(Device &Self, Reply R);

} // namespace oclc::runtime

cl_int clSetKernelArgDevicePointerEXT(cl_kernel Handle, cl_uint Index,
                                      cl_ulong Address);

#endif
