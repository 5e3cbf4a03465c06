// A pipe as CPU code sees it. Both C++ and OpenCL C include this file, and it
// is part of the launch ABI.

#ifndef OCLC_PROGRAM_PIPEABI_H
#define OCLC_PROGRAM_PIPEABI_H

/// Counts of the packets that have ever passed one end. Published rises to
/// Committed whenever no reservation is open, and tells the other end how far
/// it may go.
struct PipeEnd {
  unsigned long Reserved;
  unsigned long Committed;
  unsigned long Published;
} __attribute__((aligned(128)));

/// It never changes. Packet N has the slot N & Mask.
struct PipeDescriptor {
  /// The addresses of the two PipeEnds, and of slot 0.
  unsigned long Reader, Writer, Slots;
  unsigned Mask;
  unsigned MaxPackets;
  unsigned PacketSize;
};

#endif
