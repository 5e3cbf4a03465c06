// Commands on buffers, from the arguments that the API gives.

#ifndef OCLC_RUNTIME_COMMANDS_BUFFERS_H
#define OCLC_RUNTIME_COMMANDS_BUFFERS_H

#include "Runtime/Commands/Transfers.h"

namespace oclc::runtime {

/// One side of a rectangular transfer.
struct Rectangle {
  const size_t *Origin;
  size_t RowPitch;
  size_t SlicePitch;
};

Extent rectangleExtent(Checks &Call, const size_t *Region);
Operand bufferRectangle(Checks &Call, cl_mem Handle, Rectangle Part,
                        Extent Size, Access Use);
Operand hostRectangle(Checks &Call, const void *Pointer, Rectangle Part,
                      Extent Size);

Command copyBuffer(Checks &Call, cl_mem Source, cl_mem Destination,
                   size_t SourceOffset, size_t DestinationOffset, size_t Size);
Command copyBufferRectangle(Checks &Call, cl_mem Source, cl_mem Destination,
                            Rectangle FromPart, Rectangle ToPart,
                            const size_t *Region);
Command fillBuffer(Checks &Call, cl_mem Buffer, const void *Pattern,
                   size_t PatternSize, size_t Offset, size_t Size);

} // namespace oclc::runtime

#endif
