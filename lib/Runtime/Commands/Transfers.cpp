#include "Runtime/Commands/Transfers.h"

#include "Runtime/Profile/Profile.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace oclc::runtime {

Access mapAccess(Checks &Call, cl_map_flags Flags) {
  Call.require(Flags == CL_MAP_WRITE_INVALIDATE_REGION ||
                   !(Flags & ~cl_map_flags(CL_MAP_READ | CL_MAP_WRITE)),
               CL_INVALID_VALUE,
               "the map flags {} are unknown, or exclude each other",
               Hex{Flags});
  return {true, bool(Flags & CL_MAP_READ),
          bool(Flags & ~cl_map_flags(CL_MAP_READ))};
}

void checkMigrationFlags(Checks &Call, cl_mem_migration_flags Flags) {
  constexpr cl_mem_migration_flags Known =
      CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  Call.require(!(Flags & ~Known), CL_INVALID_VALUE,
               "the migration flags {} are unknown", Hex{Flags & ~Known});
}

static Memory *accessible(Checks &Call, cl_mem Handle, MemoryKind Kind,
                          Access Use) {
  Memory *Object = Call.object<Memory>(Handle);
  if (!Object)
    return nullptr;
  Call.check(Object->checkKind(Kind));
  auto Forbid = [&](bool Applies, cl_mem_flags Flag, const char *Name) {
    Call.require(!Applies || !(Object->Flags & Flag), CL_INVALID_OPERATION,
                 "the command would {} {} that was created with {}",
                 Use.Writes && Flag != CL_MEM_HOST_WRITE_ONLY ? "write"
                                                              : "read",
                 Object->kindName(), Name);
  };
  Forbid(Use.ByHost && (Use.Reads || Use.Writes), CL_MEM_HOST_NO_ACCESS,
         "CL_MEM_HOST_NO_ACCESS");
  Forbid(Use.ByHost && Use.Reads, CL_MEM_HOST_WRITE_ONLY,
         "CL_MEM_HOST_WRITE_ONLY");
  Forbid(Use.ByHost && Use.Writes, CL_MEM_HOST_READ_ONLY,
         "CL_MEM_HOST_READ_ONLY");
  Forbid(Use.Writes, CL_MEM_IMMUTABLE_EXT, "CL_MEM_IMMUTABLE_EXT");
  return Call.failed() ? nullptr : Object;
}

Memory *buffer(Checks &Call, cl_mem Handle, Access Use) {
  return accessible(Call, Handle, MemoryKind::Buffer, Use);
}

Memory *image(Checks &Call, cl_mem Handle, Access Use) {
  return accessible(Call, Handle, MemoryKind::Image, Use);
}

Operand bufferRange(Checks &Call, cl_mem Handle, size_t Offset, size_t Size,
                    Access Use) {
  Memory *Buffer = buffer(Call, Handle, Use);
  if (!Buffer ||
      !Call.require(fitsWithin(Offset, Size, Buffer->Size), CL_INVALID_VALUE,
                    "{} bytes at offset {} do not fit a buffer of {}", Size,
                    Offset, Buffer->Size))
    return {};
  return {Buffer, {Buffer->data() + Offset}};
}

Operand hostRange(Checks &Call, const void *Pointer) {
  Call.given(Pointer, "the pointer");
  return {nullptr, {static_cast<char *>(const_cast<void *>(Pointer))}};
}

Operand sharedRange(Checks &Call, const void *Pointer, size_t Size) {
  Operand Range = hostRange(Call, Pointer);
  if (!Call.failed())
    if (size_t Available = Call.context().Shared.bytesAt(Pointer))
      Call.require(
          Size <= Available, CL_INVALID_VALUE,
          "{} bytes at {} do not fit the {} that are left of its allocation",
          Size, Pointer, Available);
  return Range;
}

static void checkApart(Checks &Call, Placement To, Placement From,
                       Extent Size) {
  if (!Call.failed())
    Call.require(!overlaps(To, From, Size), CL_MEM_COPY_OVERLAP,
                 "the source and the destination overlap: they start {} bytes "
                 "apart, and {} are copied",
                 std::abs(To.Start - From.Start), Size.bytes());
}

Command copyCommand(Checks &Call, cl_command_type Type, Operand To,
                    Operand From, Extent Size) {
  if (To.Holder && From.Holder)
    checkApart(Call, To.Box, From.Box, Size);
  if (Call.failed())
    return {};
  auto Work = [Target = &Call.device(), To = std::move(To),
               From = std::move(From), Size] {
    bool IsCopy = bool(To.Holder) == bool(From.Holder);
    Span Profiled(Activity::Transfer, IsCopy      ? "copy"
                                      : To.Holder ? "write"
                                                  : "read");
    Profiled.set("bytes", Size.bytes());
    copyBox(Target->pool(), To.Box, From.Box, Size);
    return Status();
  };
  return {Type, std::move(Work), Size.isSmall()};
}

Command fillCommand(Checks &Call, cl_command_type Type, Operand To, Extent Size,
                    std::string Pattern) {
  if (Call.failed())
    return {};
  auto Work = [Target = &Call.device(), To = std::move(To), Size,
               Pattern = std::move(Pattern)] {
    Span Profiled(Activity::Transfer, "fill");
    Profiled.set("bytes", Size.bytes());
    fillBox(Target->pool(), To.Box, Size, Pattern);
    return Status();
  };
  return {Type, std::move(Work), Size.isSmall()};
}

Command fillRange(Checks &Call, cl_command_type Type, Operand To,
                  size_t Position, size_t Size, const void *Pattern,
                  size_t PatternSize) {
  Call.given(Pattern, "the pattern");
  if (!Call.require(
          isPowerOf2_64(PatternSize) && PatternSize <= sizeof(cl_long16),
          CL_INVALID_VALUE,
          "the pattern has {} bytes, which is no power of two up to {}",
          PatternSize, sizeof(cl_long16)) ||
      !Call.require(Position % PatternSize == 0 && Size % PatternSize == 0,
                    CL_INVALID_VALUE,
                    "the start {} and the size {} must be multiples of the "
                    "pattern's {} bytes",
                    Hex{Position}, Size, PatternSize))
    return {};
  return fillCommand(
      Call, Type, std::move(To), {Size},
      std::string(static_cast<const char *>(Pattern), PatternSize));
}

Command copyShared(Checks &Call, cl_command_type Type, void *Destination,
                   const void *Source, size_t Size) {
  Operand To = sharedRange(Call, Destination, Size);
  Operand From = sharedRange(Call, Source, Size);
  checkApart(Call, To.Box, From.Box, {Size});
  return copyCommand(Call, Type, To, From, {Size});
}

Command fillShared(Checks &Call, cl_command_type Type, void *Pointer,
                   const void *Pattern, size_t PatternSize, size_t Size) {
  return fillRange(Call, Type, sharedRange(Call, Pointer, Size),
                   reinterpret_cast<uintptr_t>(Pointer), Size, Pattern,
                   PatternSize);
}

} // namespace oclc::runtime
