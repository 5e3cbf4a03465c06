// What the bits of an image stand for on the CPU.

#ifndef OCLC_BUILTINS_CPU_DESCRIPTOR_H
#define OCLC_BUILTINS_CPU_DESCRIPTOR_H

#include "Builtins/Generic.h"
#include "Program/ImageABI.h"

typedef const constant struct ImageDescriptor *Descriptor;

HELPER global void *rowOf(Descriptor d, int3 at) {
  return (global char *)d->Address + at.y * d->RowPitch + at.z * d->SlicePitch;
}

#endif
