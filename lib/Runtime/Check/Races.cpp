// The path of each access that a kernel does not deal with by itself.
//
// Threads share the cells of global memory without locks. Two accesses within
// a few nanoseconds may miss each other, but no order of them makes up a race.

#include "Runtime/Check/Worker.h"

#include "llvm/ADT/Hashing.h"

#include <cstring>

namespace oclc::check {

static Stamp load(const Stamp &Cell) {
  return __atomic_load_n(&Cell, __ATOMIC_ACQUIRE);
}

static void store(Stamp &Cell, Stamp Value) {
  __atomic_store_n(&Cell, Value, __ATOMIC_RELEASE);
}

inline bool Worker::isUsual(const Access &A) const {
  return A.Offset < A.Object.Size && A.Size <= A.Object.Size - A.Offset &&
         (A.Offset & (Sites[A.By.Site].Alignment - 1)) == 0 &&
         !A.Object.IsRestricted;
}

/// For two stamps of one epoch.
bool Worker::races(const Target &Object, Stamp Old, Stamp Own) const {
  if (!((Old | Own) & WriteStamp))
    return false;
  const LaunchOrder &Format = Clock.All;
  // Atomics race only if the scope of one leaves the other out.
  if ((Old & Own & AtomicStamp) &&
      (Format.groupOf(Old) == Format.groupOf(Own) ||
       !(Sites[Format.siteOf(Old)].IsNarrow ||
         Sites[Format.siteOf(Own)].IsNarrow)))
    return false;
  return !Clock.precedes(Old, Own, Object.Sharing);
}

/// For a read or an atomic.
inline void Worker::share(const Access &A, Stamp Own) {
  const Target &Object = A.Object;
  const CellView &View = Object.Stamps;
  uint64_t Start = Object.Origin + A.Offset;
  Own |= View.Epoch;
  auto Precedes = [&](Stamp Old) {
    return Clock.surelyPrecedes(Old, Own, View.Epoch, Object.Sharing);
  };
  bool HasRaced = false;
  for (uint64_t Cell = Start >> View.Shift; Cell << View.Shift < Start + A.Size;
       ++Cell) {
    auto Check = [&](Stamp Old) {
      if (!Precedes(Old) && !HasRaced && races(Object, Old, Own)) [[unlikely]] {
        HasRaced = true;
        reportRace(A, Old, Cell, /*IsUniform=*/false);
      }
    };
    if (Object.Used.sharesPlanes())
      if (Stamp Old = load(View.Writes[Cell]);
          Old < View.Epoch || (!(Old & WriteStamp) && Precedes(Old))) {
        store(View.Writes[Cell], Own);
        continue;
      }
    Stamp First = load(View.First[Cell]);
    bool Replaces = Precedes(First);
    if (Object.Used.IsAtomic) {
      Check(First);
      Check(load(View.Latest[Cell]));
      // An access of another sort may race with what this one cannot.
      Replaces &=
          First < View.Epoch || !((First ^ Own) & (AtomicStamp | WriteStamp));
    }
    store((Replaces ? View.First : View.Latest)[Cell], Own);
    Check(load(View.Writes[Cell]));
  }
}

/// Makes the write before its stamp can be seen. Another thread or lane can
/// then tell whether it is about to write the same.
inline void Worker::overwrite(const Access &A, Stamp Own, char *Address,
                              const char *Source) {
  const Target &Object = A.Object;
  const CellView &View = Object.Stamps;
  uint64_t Start = Object.Origin + A.Offset;
  uint64_t FirstCell = Start >> View.Shift;
  uint64_t EndCell = (Start + A.Size + (1 << View.Shift) - 1) >> View.Shift;
  bool IsFill = Sites[A.By.Site].Kind == SiteKind::Fill;
  Own |= View.Epoch;
  auto Races = [&](Stamp Old) {
    return !Clock.surelyPrecedes(Old, Own, View.Epoch, Object.Sharing) &&
           races(Object, Old, Own);
  };
  auto IsSame = [&](uint64_t Cell) {
    for (uint64_t At = (Cell - FirstCell) << View.Shift, Left = 1 << View.Shift;
         Left > 0 && At < A.Size; ++At, --Left)
      if (!Source || Address[At] != Source[IsFill ? 0 : At])
        return false;
    return true;
  };
  bool IsUniform = false;
  for (uint64_t Cell = FirstCell; Cell < EndCell; ++Cell) {
    Stamp Old = 0;
    if (Stamp Written = load(View.Writes[Cell]); Races(Written)) [[unlikely]] {
      if (!(Written & WriteStamp) || !IsSame(Cell))
        Old = Written;
      else if (!std::exchange(IsUniform, true))
        reportRace(A, Written, Cell, /*IsUniform=*/true);
    }
    for (const Stamp *Plane : {View.First, View.Latest})
      if (Stamp Shared = Object.Used.Reads ? load(Plane[Cell]) : 0;
          !Old && Races(Shared))
        Old = Shared;
    if (Old) [[unlikely]] {
      reportRace(A, Old, Cell, /*IsUniform=*/false);
      break;
    }
  }
  if (Source) {
    if (IsFill)
      memset(Address, *Source, A.Size);
    else if (Source + A.Size <= Address || Address + A.Size <= Source)
      memcpy(Address, Source, A.Size);
  }
  for (uint64_t Cell = FirstCell; Cell < EndCell; ++Cell)
    store(View.Writes[Cell], Own);
}

static Thread::Word verdictFor(const Target &Object, uint64_t Offset) {
  return Object.Shadow ? Thread::Word(Object.Shadow + Object.Origin + Offset)
                       : Allowed;
}

/// A misaligned access may share a granule with its neighbour.
static bool hasCells(const Target &Object, uint64_t Offset) {
  return Object.Stamps.Writes &&
         ((Object.Origin + Offset) & ((1 << Object.Stamps.Shift) - 1)) == 0;
}

Thread::Word Worker::read(Thread *Base, Word Site, Word Item, Word Tag,
                          Word Offset, Word Size) {
  Worker &Self = self(Base);
  const Target &Object = Self.Targets[Tag & tag::ObjectMask];
  Access A = {{Site, Item}, Object, Offset + Object.Bias, Size};
  if (!Self.isUsual(A) && !Self.judge(A)) [[unlikely]]
    return Refused;
  if (hasCells(Object, A.Offset))
    Self.share(
        A, Self.Clock.stamp(A.By.Site, Item, Self.Sites[A.By.Site].IsAsync));
  return verdictFor(Object, A.Offset);
}

Thread::Word Worker::write(Thread *Base, Word Site, Word Item, Word Tag,
                           Word Offset, Word Size, Word Address, Word Source) {
  Worker &Self = self(Base);
  const Target &Object = Self.Targets[Tag & tag::ObjectMask];
  Access A = {{Site, Item}, Object, Offset + Object.Bias, Size};
  if (!Self.isUsual(A) && !Self.judge(A)) [[unlikely]]
    return Refused;
  if (!hasCells(Object, A.Offset))
    return verdictFor(Object, A.Offset);
  auto *To = reinterpret_cast<char *>(Address);
  const auto *From = reinterpret_cast<const char *>(Source);
  const check::Site &At = Self.Sites[A.By.Site];
  if (At.Kind < SiteKind::AtomicRead) {
    Self.overwrite(A,
                   Self.Clock.stamp(A.By.Site, Item, WriteStamp | At.IsAsync),
                   To, From);
  } else {
    // An exchange that fails only reads.
    bool Writes = At.Kind == SiteKind::CompareExchange
                      ? !From || memcmp(To, From, Size) == 0
                      : At.Kind == SiteKind::AtomicWrite;
    Self.share(A, Self.Clock.stamp(A.By.Site, Item,
                                   AtomicStamp | (Writes ? WriteStamp : 0)));
  }
  return verdictFor(Object, A.Offset);
}

Thread::Word Worker::texel(Thread *Base, Word Site, Word Item, Word Descriptor,
                           Word X, Word Y, Word Z, Word Color) {
  Worker &Self = self(Base);
  bool Writes = Self.Sites[Site & SiteMask].Kind == SiteKind::Write;
  for (uint32_t Number : Self.Images[Writes]) {
    const Target &Object = Self.Targets[Number];
    const ImageDescriptor &Image = *Object.Image;
    if (Word(&Image) != Descriptor)
      continue;
    Word Offset =
        Z * Image.SlicePitch + Y * Image.RowPitch + X * Image.TexelSize;
    if (!Writes)
      return read(Base, Site, Item, Number, Offset, Image.TexelSize);
    // No texel has more bytes.
    Word Hash[2] = {llvm::hash_value(Color)};
    return write(Base, Site, Item, Number, Offset, Image.TexelSize,
                 Word(Object.Colors) + Object.Origin + Offset, Word(Hash));
  }
  return Allowed;
}

} // namespace oclc::check
