#include "Runtime/Check/Inspection.h"

#include "Runtime/Check/Worker.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc::check {

static std::string nameOf(StringRef Name, StringRef What) {
  return Name.empty() ? ("unnamed " + What).str()
                      : (What + " '" + Name + "'").str();
}

static Target unknownMemory(uint64_t Address) {
  constexpr uint64_t MaxAlignment = 4096;
  return {.Size = tag::MaxSize,
          .Bias = UnknownOffset + Address % MaxAlignment,
          .Space = GenericSpace,
          .Name = "host memory",
          .IsUnknown = true};
}

static Target wholeBlock(std::shared_ptr<Block> Found) {
  return {.Size = Found->Size,
          .Space = GlobalSpace,
          .Name = "the allocation at 0x" +
                  utohexstr(uintptr_t(Found->Start), /*LowerCase=*/true),
          .MayRead = Found->Use.MayRead,
          .MayWrite = Found->Use.MayWrite,
          .Within = std::move(Found)};
}

static Usage usageOf(const ImageDescriptor &Image, AccessQualifier Access) {
  return {.Reads = Access != AccessQualifier::WriteOnly,
          .Writes = Access != AccessQualifier::ReadOnly,
          .Granule = uint32_t(
              MinAlign(Image.TexelSize, Image.RowPitch | Image.SlicePitch))};
}

Target Inspection::describe(const Variable &Object, const KernelInfo &Kernel,
                            ArrayRef<Binding> Arguments) {
  static constexpr StringLiteral Variables[] = {
      "private variable", "global variable", "constant", "local variable"};
  Target New = {.Size = Object.Size, .Space = Object.Space};
  if (Object.Argument == NoArgument) {
    New.Name = nameOf(Object.Name, Variables[Object.Space % 4]);
    if (Object.Space == GlobalSpace)
      New.Within = std::make_shared<Block>(nullptr, Object.Size);
  } else {
    const Binding &Given = Arguments[Object.Argument];
    std::string Name = Kernel.Arguments[Object.Argument].Name;
    New.Size = Given.Size;
    if (Given.Within) {
      New.Within = Given.Within;
      New.Origin = Given.Address - Given.Within->Start;
      New.Image = Given.Image;
    } else if (!Given.Address) {
      New.IsNull = Object.Space != LocalSpace;
    } else if (std::shared_ptr<Block> Found =
                   Checker.Memory.find(Given.Address)) {
      New = wholeBlock(Found);
      New.Bias = Given.Address - Found->Start;
    } else {
      New = unknownMemory(uintptr_t(Given.Address));
    }
    New.MayRead &= Given.MayRead;
    New.MayWrite &= Given.MayWrite;
    StringRef What = Object.Space == LocalSpace ? "local argument"
                     : Given.Image              ? "image"
                     : !Given.Within            ? "argument"
                     : Given.IsSubBuffer        ? "sub-buffer"
                                                : "buffer";
    New.Name = Name.empty() ? (What + " " + Twine(Object.Argument)).str()
                            : nameOf(Name, What);
  }
  New.MayWrite &= Object.Space != ConstantSpace;
  New.Sharing = Object.Space == LocalSpace ? InLocal
                : New.Image                ? InImage
                                           : InGlobal;
  New.Used = New.Image
                 ? usageOf(*New.Image, Kernel.Arguments[Object.Argument].Access)
                 : Table.usageOf(&Object - Table.Objects.data());
  if (New.Image) {
    New.MayRead = New.Used.Reads;
    New.MayWrite = New.Used.Writes;
  }
  New.Used.Granule = MinAlign(New.Used.Granule, New.Origin + New.Bias);
  if (New.Within)
    visit(New.Within).Used.add(New.Used);
  return New;
}

Inspection::Visit &Inspection::visit(const std::shared_ptr<Block> &Which) {
  return Visits.try_emplace(Which.get(), Visit{Which, Table.Stray})
      .first->second;
}

/// Once the uses of its block are all known.
void Inspection::complete(Target &Object, uint32_t Number) {
  bool IsMisaligned = Object.Bias % Object.Used.Alignment != 0;
  bool HasRaces = Checker.Instrumented & Races;
  bool IsWatched =
      Object.Space == LocalSpace && (Checker.Instrumented & (Races | Validity));
  if (Object.Within) {
    Visit &Own = visit(Object.Within);
    if (!std::exchange(Own.HasStarted, true)) {
      if (Checker.Instrumented & Validity)
        Own.Shadow = Own.Kept->shadow();
      if (HasRaces && Own.Used.Writes) {
        Own.Stamps = Own.Kept->borrowCells();
        Own.View = Own.Stamps.renew(Own.Kept->Size, Own.Used.Granule);
      }
    }
    if (Object.Image && Object.Used.Writes && Own.View.Writes) {
      if (!Own.Colors)
        Own.Colors = std::make_unique<Pages>(Own.Kept->Size);
      Object.Colors = Own.Colors->data();
    }
    Object.Used = Own.Used;
    Object.Stamps = Own.View;
    Object.Shadow = Own.Shadow ? Own.Shadow->data() : nullptr;
    Object.Mappings = Own.Kept->mappings();
    Object.IsRestricted = Own.Kept->IsReleased || !Object.Mappings.empty();
    IsWatched = Object.IsRestricted || Object.Shadow || Object.Stamps.Writes;
  }
  auto TagFor = [&](bool Watches) {
    Watches |= IsMisaligned;
    return tag::make(Number, Object.Size - Object.Bias,
                     (Watches || !Object.MayRead ? tag::WatchReads : 0) |
                         (Watches || !Object.MayWrite ? tag::WatchWrites : 0));
  };
  Object.Tag = TagFor(IsWatched);
  // Another argument may lead to the same block, and be used otherwise.
  Usage Expected =
      Number < Table.Objects.size() ? Table.usageOf(Number) : Usage();
  bool HasCells = Object.Stamps.Writes || Object.Space == LocalSpace;
  bool IsAsCompiled =
      !HasRaces || (Expected.Writes ? HasCells && Object.Used == Expected
                                    : !Object.Stamps.Writes);
  Object.OwnTag = TagFor(Object.IsRestricted || !IsAsCompiled);
  Object.IsRestricted |= !Object.MayRead || !Object.MayWrite;
}

Inspection::Inspection(const KernelTable &Table, const KernelInfo &Kernel,
                       ArrayRef<Binding> Arguments, const NDRange &Range,
                       Launch &Shape)
    : Table(Table), Range(Range), Shape(Shape),
      Order(Table, Shape, Kernel.SubGroupSize) {
  Checker.noteLaunch();
  Targets = {{.IsNull = true}, unknownMemory(0)};
  Targets[UnknownObject].Bias = 0;
  for (const Variable &Object : drop_begin(Table.Objects, Targets.size()))
    Targets.push_back(describe(Object, Kernel, Arguments));
  for (auto [Number, Object] : enumerate(Targets))
    complete(Object, Number);
}

Inspection::~Inspection() {
  for (auto &[Key, Each] : Visits)
    if (Each.View.Writes)
      Each.Kept->giveBack(std::move(Each.Stamps));
}

Target Inspection::targetFor(std::shared_ptr<Block> Found, uint32_t Number) {
  Target New = wholeBlock(std::move(Found));
  std::lock_guard Guard(Lock);
  complete(New, Number);
  return New;
}

void Inspection::run(KernelEntry *Entry, const void *Arguments, void *Scratch,
                     uint64_t First, uint64_t End) {
  std::unique_ptr<Worker> Own;
  {
    std::lock_guard Guard(Lock);
    if (!Idle.empty()) {
      Own = std::move(Idle.back());
      Idle.pop_back();
    }
  }
  if (!Own)
    Own = std::make_unique<Worker>(*this);
  Own->run(Entry, Arguments, Scratch, First, End);
  std::lock_guard Guard(Lock);
  Idle.push_back(std::move(Own));
}

} // namespace oclc::check
