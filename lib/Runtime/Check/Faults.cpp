// What is said about a faulty access.

#include "Runtime/Check/Worker.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc::check {

static StringRef nounOf(const Site &At) {
  switch (At.Kind) {
  case SiteKind::Read:
    return At.IsAsync ? "async read" : "read";
  case SiteKind::AtomicRead:
    return "atomic read";
  case SiteKind::AtomicWrite:
  case SiteKind::CompareExchange:
    return "atomic write";
  default:
    return At.IsAsync ? "async write" : "write";
  }
}

static std::string texelAt(int64_t X, int64_t Y, int64_t Z) {
  return "(" + itostr(X) + ", " + itostr(Y) + ", " + itostr(Z) + ")";
}

static Note placeIn(const Target &Object, uint64_t Offset) {
  if (const ImageDescriptor *Image = Object.Image) {
    uint64_t InSlice = Offset % Image->SlicePitch;
    return {"at " +
            texelAt(InSlice % Image->RowPitch / Image->TexelSize,
                    InSlice / Image->RowPitch, Offset / Image->SlicePitch) +
            " in " + Object.Name};
  }
  return {"at offset " + itostr(Offset) + " of " + Object.Name +
          ", which has " + counted(Object.Size, "byte")};
}

std::string Worker::describe(const Access &A) const {
  return nounOf(Sites[A.By.Site]).str() + " of " +
         (A.Object.Image ? "a texel" : counted(A.Size, "byte"));
}

void Worker::judgeFlags(const Access &A) {
  const Target &Object = A.Object;
  SiteKind How = Sites[A.By.Site].Kind;
  bool Reads = How != SiteKind::Write && How != SiteKind::Fill &&
               How != SiteKind::AtomicWrite;
  bool Writes = How != SiteKind::Read && How != SiteKind::AtomicRead;
  StringRef Reason;
  if (Writes && !Object.MayWrite)
    Reason = Object.Space == ConstantSpace ? "to constant memory"
                                           : "to a read-only buffer";
  else if (Reads && !Object.MayRead)
    Reason = "from a write-only buffer";
  else if (any_of(Object.Mappings, [&](const Mapping &Each) {
             return (Writes || Each.IsForWriting) &&
                    Each.overlaps(Object.Origin + A.Offset, A.Size);
           }))
    Reason = Object.Image ? "in a part of an image that the host has mapped"
                          : "in a part of a buffer that the host has mapped";
  else
    return;
  Out.report(Kind::AccessFlags, A.By, [&](Finding &Found) {
    Found.Message = describe(A) + " " + Reason.str();
    Found.Notes.push_back(placeIn(Object, A.Offset));
  });
}

bool Worker::judge(const Access &A) {
  const Target &Object = A.Object;
  if (A.Size == 0)
    return false;
  bool IsReleased = Object.Within && Object.Within->IsReleased;
  if (IsReleased || A.Offset > Object.Size || A.Size > Object.Size - A.Offset) {
    Out.report(Kind::OutOfBounds, A.By, [&](Finding &Found) {
      constexpr uint64_t NearNull = 1 << 30;
      Found.Message = describe(A);
      if (Object.IsNull) {
        bool IsWild = Object.Name.empty() && A.Offset + NearNull > 2 * NearNull;
        Found.Message += IsWild ? " at 0x" + utohexstr(A.Offset, true) +
                                      ", where there is no memory"
                                : " through a null pointer";
        if (!Object.Name.empty())
          Found.Notes.push_back({Object.Name + " is null"});
        return;
      }
      Found.Message += IsReleased              ? " in the released memory of "
                       : int64_t(A.Offset) < 0 ? " before the start of "
                                               : " past the end of ";
      Found.Message += Object.Name;
      Found.Notes.push_back(placeIn(Object, A.Offset));
    });
    return false;
  }
  if (uint32_t Alignment = Sites[A.By.Site].Alignment; A.Offset % Alignment)
    Out.report(Kind::Misaligned, A.By, [&](Finding &Found) {
      Found.Message = describe(A) + " at an address that is no multiple of " +
                      utostr(Alignment);
      if (!Object.IsUnknown)
        Found.Notes.push_back(placeIn(Object, A.Offset));
    });
  judgeFlags(A);
  // The program's constants lie in pages that cannot be written.
  SiteKind How = Sites[A.By.Site].Kind;
  return Object.Space != ConstantSpace || How == SiteKind::Read ||
         How == SiteKind::AtomicRead;
}

void Worker::reportRace(const Access &A, Stamp Old, uint64_t Cell,
                        bool IsUniform) {
  Out.report(IsUniform ? Kind::UniformWrite : Kind::DataRace, A.By,
             [&](Finding &Found) {
               const LaunchOrder &Format = Clock.All;
               const Target &Object = A.Object;
               Actor Other = {Format.siteOf(Old), Format.itemOf(Old)};
               StringRef Noun = nounOf(Sites[Other.Site]);
               bool IsNear =
                   Format.groupOf(Old) == Format.groupOf(Clock.stamp(0, 0, 0));
               bool IsOwn = IsNear && Object.Image && Other.Item == A.By.Item;
               Found.Message =
                   describe(A) + " races with " +
                   (Noun.starts_with("a") ? "an " : "a ") + Noun.str() +
                   (IsUniform ? " of the same value" : "") +
                   (Old & AsyncStamp ? " that has not been waited for"
                    : IsOwn
                        ? " of the same work-item, with no image fence between"
                    : IsNear ? " in the same work-group"
                             : " in another work-group");
               Found.Notes.push_back(placeIn(
                   Object, (Cell << Object.Stamps.Shift) - Object.Origin));
               Out.noteOther(Found, "the other " + Noun + " is by", Other,
                             IsNear ? Out.Group : Format.groupOf(Old));
             });
}

void Worker::fault(Actor By, Word First, Word Second, Word Third) {
  const Site &At = Sites[By.Site];
  auto Names = [&](function_ref<bool(const Target &)> Fits) {
    std::vector<std::string> Each;
    for (uint32_t Number : At.Objects)
      if (Number != UnknownObject && Fits(Targets[Number]) &&
          !is_contained(Each, Targets[Number].Name))
        Each.push_back(Targets[Number].Name);
    return join(Each, " or ");
  };
  if (At.Kind == SiteKind::MemberIndex)
    return Out.report(Kind::OutOfBounds, By, [&](Finding &Found) {
      Found.Message = "index " + itostr(First) +
                      " is outside a member that is an array of " +
                      counted(Second, "element");
      if (std::string Within = Names([](const Target &) { return true; });
          !Within.empty())
        Found.Notes.push_back({"in " + Within});
    });
  if (At.Kind == SiteKind::Texel)
    return Out.report(Kind::OutOfBounds, By, [&](Finding &Found) {
      Found.Message = "'" + At.Builtin + "' at " +
                      texelAt(First, Second, Third) + " is outside the image";
      for (uint32_t Number : At.Objects)
        if (const ImageDescriptor *Image = Targets[Number].Image)
          Found.Notes.push_back({Targets[Number].Name + " has " +
                                 itostr(Image->Width) + " x " +
                                 itostr(Image->Height) + " x " +
                                 itostr(Image->Depth) + " texels"});
    });
  if (At.Kind == SiteKind::PacketIndex)
    return Out.report(Kind::OutOfBounds, By, [&](Finding &Found) {
      Found.Message = "the reservation that '" + At.Builtin +
                      "' is given has no packet " + utostr(First);
    });
  // The pointer may be a generic one.
  if (At.Kind == SiteKind::UninitializedStore && First &&
      Targets[First & tag::ObjectMask].Space != GlobalSpace)
    return;
  Out.report(Kind::Uninitialized, By, [&](Finding &Found) {
    Found.Message = At.Kind == SiteKind::UninitializedBranch
                        ? "an uninitialized value decides a branch"
                    : At.Kind == SiteKind::UninitializedAddress
                        ? "an uninitialized value decides an address"
                        : "an uninitialized value is stored to global memory";
    if (std::string Sources = Names([](const Target &Each) {
          return Each.Shadow || Each.Space == PrivateSpace;
        });
        !Sources.empty())
      Found.Notes.push_back({"the value is computed from " + Sources});
  });
}

} // namespace oclc::check
