// What a kernel asks of the runtime for device-side enqueue, through
// Launch::Serve. Both C++ and OpenCL C include this file, and it is part of the
// launch ABI.

#ifndef OCLC_PROGRAM_ENQUEUEABI_H
#define OCLC_PROGRAM_ENQUEUEABI_H

/// A builtin of OpenCL C 2.0.
enum DeviceService {
  ServeEnqueueKernel,
  ServeEnqueueMarker,
  ServeDefaultQueue,
  ServeCreateEvent,
  ServeRetainEvent,
  ServeReleaseEvent,
  ServeIsValidEvent,
  ServeSetEventStatus,
  ServeCaptureTimes,
  ServeGroupSize,
  ServeGroupMultiple,
  ServeSubGroupCount,
  ServeSubGroupSize,
};

/// ndrange_t. A local size of 0 leaves the choice to the runtime.
struct DeviceRange {
  unsigned Dimensions;
  unsigned long Offset[3], Global[3], Local[3];
};

/// Queues and events are the handles that the host has for them.
struct DeviceRequest {
  enum DeviceService Service;
  /// The place of a block among the program's blocks.
  unsigned Block;
  unsigned WaitCount;
  int Status;
  unsigned long Queue, Event;
  /// Addresses: of a DeviceRange, the block's captures, its `local` arguments'
  /// sizes, the events to wait for, and the place for a result.
  unsigned long Range, Literal, LocalSizes, WaitList, Out;
};

#endif
