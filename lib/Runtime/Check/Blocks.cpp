#include "Runtime/Check/Blocks.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <cstring>

using namespace llvm;

namespace oclc::check {

bool Mapping::overlaps(uint64_t Offset, uint64_t Size) const {
  if (Offset >= End || Offset + Size <= Start)
    return false;
  uint64_t InSlice = (std::max(Offset, Start) - Start) % Slice.Pitch;
  return InSlice < Slice.Length && InSlice % Row.Pitch < Row.Length;
}

void Block::makeShadow() {
  if (Shadow)
    return;
  Shadow = std::make_shared<Pages>(Size);
  memset(Shadow->data() + WrittenUpTo, -1, Size - WrittenUpTo);
}

std::shared_ptr<Pages> Block::shadow() {
  std::lock_guard Guard(Lock);
  if (Shadow)
    WrittenUpTo = std::min<uint64_t>(
        StringRef(Shadow->data(), Size).find_first_not_of('\0', WrittenUpTo),
        Size);
  if (WrittenUpTo == Size)
    return Shadow = nullptr;
  makeShadow();
  return Shadow;
}

void Block::write(uint64_t Offset, uint64_t Count, const char *Given) {
  std::lock_guard Guard(Lock);
  // Programs read into a mapped buffer, and then change the data there.
  if (any_of(Mappings, [&](const Mapping &Each) {
        return Each.IsForWriting && Each.overlaps(Offset, Count);
      }))
    Given = nullptr;
  if (!Given && Offset <= WrittenUpTo && !Shadow) {
    WrittenUpTo = std::max(WrittenUpTo, Offset + Count);
    return;
  }
  if (Given &&
      StringRef(Given, Count).find_first_not_of('\0') != StringRef::npos) {
    makeShadow();
    WrittenUpTo = std::min(WrittenUpTo, Offset);
    memmove(Shadow->data() + Offset, Given, Count);
  } else if (WrittenUpTo < Size) {
    makeShadow();
    memset(Shadow->data() + Offset, 0, Count);
  }
}

void Block::map(const char *Address, uint64_t Count, bool IsForWriting,
                Mapping::Stride Row, Mapping::Stride Slice) {
  uint64_t Offset = Address - Start;
  if (IsForWriting)
    write(Offset, Count);
  std::lock_guard Guard(Lock);
  Mappings.push_back({Offset, Offset + Count, IsForWriting, Row, Slice});
}

void Block::unmap(const char *Address) {
  std::lock_guard Guard(Lock);
  auto Found =
      std::ranges::find(Mappings, uint64_t(Address - Start), &Mapping::Start);
  if (Found != Mappings.end())
    Mappings.erase(Found);
}

std::vector<Mapping> Block::mappings() {
  std::lock_guard Guard(Lock);
  return Mappings;
}

Cells Block::borrowCells() {
  std::lock_guard Guard(Lock);
  return std::exchange(Spare, {});
}

void Block::giveBack(Cells Used) {
  std::lock_guard Guard(Lock);
  Spare = std::move(Used);
}

std::shared_ptr<Block> Blocks::add(const char *Start, uint64_t Size,
                                   Rules Use) {
  std::lock_guard Guard(Lock);
  return ByAddress[Start] = std::make_shared<Block>(Start, Size, Use);
}

void Blocks::release(const char *Start, std::shared_ptr<void> Storage) {
  constexpr uint64_t MaxBytes = 64 << 20, Overhead = 1024;
  std::lock_guard Guard(Lock);
  std::shared_ptr<Block> Gone = ByAddress.at(Start);
  {
    std::lock_guard Own(Gone->Lock);
    Gone->IsReleased = true;
    Gone->WrittenUpTo = Gone->Size;
    Gone->Shadow = nullptr;
    Gone->Spare = {};
  }
  for (; ReleasedBytes > MaxBytes; Released.pop_front()) {
    ReleasedBytes -= Released.front().first->Size + Overhead;
    ByAddress.erase(Released.front().first->Start);
  }
  discardPages(Start, Gone->Size);
  ReleasedBytes += Gone->Size + Overhead;
  Released.emplace_back(std::move(Gone), std::move(Storage));
}

std::shared_ptr<Block> Blocks::find(const void *Address) {
  std::lock_guard Guard(Lock);
  auto After = ByAddress.upper_bound(Address);
  if (After == ByAddress.begin())
    return nullptr;
  const std::shared_ptr<Block> &Found = std::prev(After)->second;
  return Address <= Found->Start + Found->Size ? Found : nullptr;
}

void Blocks::write(const char *To, const char *From, uint64_t Count) {
  auto Holding = [&](const char *Start) {
    std::shared_ptr<Block> Found = find(Start);
    return Found && Start + Count <= Found->Start + Found->Size ? Found
                                                                : nullptr;
  };
  std::shared_ptr<Block> Target = Holding(To);
  if (!Target || Target->Use.IsAlwaysWritten)
    return;
  std::shared_ptr<Block> Source = Holding(From);
  std::shared_ptr<Pages> Shadow = Source ? Source->shadow() : nullptr;
  Target->write(To - Target->Start, Count,
                Shadow ? Shadow->data() + (From - Source->Start) : nullptr);
}

} // namespace oclc::check
