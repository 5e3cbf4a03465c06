#include "Runtime/Core/Transfer.h"

#include "Runtime/Check/Session.h"
#include "System/ThreadPool.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;

namespace oclc::runtime {

/// Threads share a long row in pieces of this size.
static constexpr size_t PieceSize = 64 << 10;
/// Roughly; it only decides how finely the work is shared.
static constexpr double BytesPerNanosecond = 16;

static bool isDense(Placement Box, Extent Size) {
  return (Size.Rows == 1 || Box.RowPitch == Size.RowBytes) &&
         (Size.Slices == 1 || Box.SlicePitch == Size.RowBytes * Size.Rows);
}

/// Calls Visit(Row, Slice, Offset, Bytes) for runs that cover the box.
template <class Visitor>
static void visitRuns(ThreadPool &Pool, Extent Size, Visitor Visit) {
  if (Size.bytes() == 0)
    return;
  size_t Pieces = divideCeil(Size.RowBytes, PieceSize);
  auto Body = [&](uint64_t First, uint64_t End) {
    while (First < End) {
      size_t Row = First / Pieces, Piece = First % Pieces;
      size_t Count = std::min(End - First, Pieces - Piece);
      size_t Offset = Piece * PieceSize;
      Visit(Row % Size.Rows, Row / Size.Rows, Offset,
            std::min(Count * PieceSize, Size.RowBytes - Offset));
      First += Count;
    }
  };
  uint64_t Count = Pieces * Size.Rows * Size.Slices;
  if (Size.isSmall())
    return Body(0, Count);
  Pool.runLoop({0, Count, Size.bytes() / BytesPerNanosecond / Count, Body});
}

bool overlaps(Placement A, Placement B, Extent Size) {
  // The rows of each box ascend, so walk both as in a merge.
  size_t Count = Size.Rows * Size.Slices;
  auto RowOf = [&](Placement Box, size_t Index) {
    return Box.row(Index % Size.Rows, Index / Size.Rows);
  };
  if (RowOf(A, Count - 1) + Size.RowBytes <= B.Start ||
      RowOf(B, Count - 1) + Size.RowBytes <= A.Start)
    return false;
  for (size_t I = 0, J = 0; I < Count && J < Count;) {
    if (RowOf(A, I) + Size.RowBytes <= RowOf(B, J))
      ++I;
    else if (RowOf(B, J) + Size.RowBytes <= RowOf(A, I))
      ++J;
    else
      return true;
  }
  return false;
}

/// Tells the checker which bytes are written. \p From starts at null for a
/// fill.
static void noteWrite(Placement To, Placement From, Extent Size) {
  check::Session *Checker = check::Session::get();
  if (!Checker || !Checker->Given.wants(check::Kind::Uninitialized))
    return;
  for (size_t Slice = 0; Slice < Size.Slices; ++Slice)
    for (size_t Row = 0; Row < Size.Rows; ++Row)
      Checker->Memory.write(To.row(Row, Slice), From.row(Row, Slice),
                            Size.RowBytes);
}

void copyBox(ThreadPool &Pool, Placement To, Placement From, Extent Size) {
  if (isDense(To, Size) && isDense(From, Size))
    Size = {Size.bytes()};
  noteWrite(To, From, Size);
  // A buffer may be read into the host memory that it uses.
  visitRuns(Pool, Size,
            [&](size_t Row, size_t Slice, size_t Offset, size_t Bytes) {
              memmove(To.row(Row, Slice) + Offset,
                      From.row(Row, Slice) + Offset, Bytes);
            });
}

void fillBox(ThreadPool &Pool, Placement To, Extent Size, StringRef Pattern) {
  if (isDense(To, Size))
    Size = {Size.bytes()};
  noteWrite(To, {}, Size);
  char Block[256];
  for (size_t I = 0; I < sizeof(Block); ++I)
    Block[I] = Pattern[I & (Pattern.size() - 1)];
  bool OneByte = Pattern.count(Pattern.front()) == Pattern.size();
  visitRuns(Pool, Size,
            [&](size_t Row, size_t Slice, size_t Offset, size_t Bytes) {
              char *Next = To.row(Row, Slice) + Offset;
              if (OneByte) {
                memset(Next, Block[0], Bytes);
                return;
              }
              for (; Bytes >= sizeof(Block);
                   Bytes -= sizeof(Block), Next += sizeof(Block))
                memcpy(Next, Block, sizeof(Block));
              memcpy(Next, Block, Bytes);
            });
}

} // namespace oclc::runtime
