// Checked operands of copies and fills, and the commands that are made of them.

#ifndef OCLC_RUNTIME_COMMANDS_TRANSFERS_H
#define OCLC_RUNTIME_COMMANDS_TRANSFERS_H

#include "Runtime/Commands/Checks.h"
#include "Runtime/Core/Memory.h"
#include "Runtime/Core/Transfer.h"

namespace oclc::runtime {

/// What a command does with a memory object.
struct Access {
  bool ByHost, Reads, Writes;
};
inline constexpr Access HostReads{true, true, false};
inline constexpr Access HostWrites{true, false, true};
inline constexpr Access DeviceReads{false, true, false};
inline constexpr Access DeviceWrites{false, false, true};

/// The source or the destination of a transfer.
struct Operand {
  /// Null for the host's own memory.
  Ref<Memory> Holder;
  Placement Box;
};

/// What a mapping with \p Flags allows.
Access mapAccess(Checks &Call, cl_map_flags Flags);
void checkMigrationFlags(Checks &Call, cl_mem_migration_flags Flags);

/// Null after any failure.
Memory *buffer(Checks &Call, cl_mem Handle, Access Use);
Memory *image(Checks &Call, cl_mem Handle, Access Use);

Operand bufferRange(Checks &Call, cl_mem Handle, size_t Offset, size_t Size,
                    Access Use);
Operand hostRange(Checks &Call, const void *Pointer);
/// Host memory, which must not run past the end if we allocated it.
Operand sharedRange(Checks &Call, const void *Pointer, size_t Size);

Command copyCommand(Checks &Call, cl_command_type Type, Operand To,
                    Operand From, Extent Size);
Command fillCommand(Checks &Call, cl_command_type Type, Operand To, Extent Size,
                    std::string Pattern);
/// Checks the pattern of a fill that starts at the offset or address \p
/// Position.
Command fillRange(Checks &Call, cl_command_type Type, Operand To,
                  size_t Position, size_t Size, const void *Pattern,
                  size_t PatternSize);

Command copyShared(Checks &Call, cl_command_type Type, void *Destination,
                   const void *Source, size_t Size);
Command fillShared(Checks &Call, cl_command_type Type, void *Pointer,
                   const void *Pattern, size_t PatternSize, size_t Size);

} // namespace oclc::runtime

#endif
