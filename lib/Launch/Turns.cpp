// Work-items run in the order of their linear ids, each until it stops. Within
// a sub-group, those at the earliest place go on first, as others may still
// join those at a later one. A barrier opens when nothing else can run.
//
// A work-item that yields gets another turn after all others have had theirs.
// So one that waits for a lock never holds up its owner.
//
// This file needs no C++ library, as small loaders are built with it.

#include "Launch/Turns.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <sched.h>
#include <type_traits>

namespace oclc {

namespace {

constexpr uint64_t MaxSubGroupSize = 64;
/// In iterations. Another thread is seldom slow to release a lock, and waiting
/// for it keeps work-items from piling up.
constexpr int64_t FirstPatience = 1000;
constexpr int64_t LaterPatience = 16;
/// In rounds of turns. After this many, the thread that is waited for may need
/// our processor.
constexpr uint64_t RoundsPerYield = 8;
/// And after this many, a lock's owner is taken to be waiting for a ballot.
constexpr uint64_t RoundsUntilStall = 4096;
/// The next owners will do the same.
constexpr uint64_t RoundsUntilNextStall = 2;

/// Consecutive work-items.
struct Items {
  char *First;
  uint64_t Size;
  uint64_t Count;

  ItemState &operator[](uint64_t Index) const {
    return *reinterpret_cast<ItemState *>(First + Index * Size);
  }
  Items slice(uint64_t Start, uint64_t Most) const {
    return {First + Start * Size, Size, std::min(Most, Count - Start)};
  }
};

template <class T> T read(uint64_t Bits) {
  T Value;
  memcpy(&Value, &Bits, sizeof(T));
  return Value;
}

template <class T> void write(ItemState &Item, T Value) {
  memcpy(&Item.Value, &Value, sizeof(T));
}

template <class T> T combine(GroupOperation Operation, T Left, T Right) {
  if constexpr (std::is_floating_point_v<T>) {
    if (Operation == GroupOperation::Add)
      return Left + Right;
    bool KeepsLeft =
        Operation == GroupOperation::Min ? Left < Right : Left > Right;
    return KeepsLeft || std::isnan(Right) ? Left : Right;
  } else {
    using Signed = std::make_signed_t<T>;
    switch (Operation) {
    case GroupOperation::Add:
      return Left + Right;
    case GroupOperation::Min:
      return std::min<Signed>(Left, Right);
    case GroupOperation::Max:
      return std::max<Signed>(Left, Right);
    case GroupOperation::UnsignedMin:
      return std::min(Left, Right);
    case GroupOperation::UnsignedMax:
      return std::max(Left, Right);
    }
  }
}

/// One reduction or scan. It combines values in the order of the lane form.
template <class T> class Collective {
public:
  explicit Collective(const ItemState &Any)
      : Place(Any.Place), Kind(Any.Kind), Operation(Any.Operation),
        Identity(read<T>(Any.Operand)) {}

  void run(Items All, const GroupState &Group);

private:
  bool takesPart(const ItemState &Item) const {
    return Item.Place == Place && Item.Kind == Kind;
  }
  void load(Items Tree, uint64_t Width, T Filler);
  T fold(uint64_t Width);
  T scan(Items Tree, uint64_t Width, T Filler, T Before);

  uint32_t Place;
  StopKind Kind;
  GroupOperation Operation;
  T Identity;
  T Terms[MaxSubGroupSize];
};

template <class T>
void Collective<T>::load(Items Tree, uint64_t Width, T Filler) {
  for (uint64_t Lane = 0; Lane < Width; ++Lane)
    Terms[Lane] = Lane < Tree.Count && takesPart(Tree[Lane])
                      ? read<T>(Tree[Lane].Value)
                      : Filler;
}

template <class T> T Collective<T>::fold(uint64_t Width) {
  for (uint64_t Half = Width / 2; Half; Half /= 2)
    for (uint64_t Lane = 0; Lane < Half; ++Lane)
      Terms[Lane] = combine(Operation, Terms[Lane], Terms[Lane + Half]);
  return Terms[0];
}

template <class T>
T Collective<T>::scan(Items Tree, uint64_t Width, T Filler, T Before) {
  for (uint64_t By = 1; By < Width; By *= 2)
    for (uint64_t Lane = Width - 1; Lane >= By; --Lane)
      Terms[Lane] = combine(Operation, Terms[Lane - By], Terms[Lane]);
  for (uint64_t Lane = 0; Lane < Tree.Count; ++Lane)
    write(Tree[Lane],
          combine(Operation, Before, Lane ? Terms[Lane - 1] : Filler));
  return Terms[Width - 1];
}

template <class T> void Collective<T>::run(Items All, const GroupState &Group) {
  T Total = Identity;
  if (Kind == StopKind::LaneReduce) {
    load(All, Group.SubGroupSize, Identity);
    Total = fold(Group.SubGroupSize);
  } else {
    // -0 alone changes no floating-point sum.
    T Filler = Operation == GroupOperation::Add ? T(-T(0)) : Identity;
    uint64_t Width = Group.TreeSize;
    for (uint64_t Row = 0; Row < All.Count; Row += Group.RowSize)
      for (uint64_t Start = 0; Start < Group.RowSize; Start += Width) {
        Items Tree = All.slice(Row, Group.RowSize).slice(Start, Width);
        load(Tree, Width, Filler);
        Total = combine(Operation, Total,
                        Kind == StopKind::GroupScan
                            ? scan(Tree, Width, Filler, Total)
                            : fold(Width));
      }
  }
  for (uint64_t Index = 0; Kind != StopKind::GroupScan && Index < All.Count;
       ++Index)
    if (takesPart(All[Index]))
      write(All[Index], Total);
}

void reduce(Items All, const ItemState &Any, const GroupState &Group) {
  switch (Any.Type) {
  case GroupValueType::Int:
    return Collective<uint32_t>(Any).run(All, Group);
  case GroupValueType::Long:
    return Collective<uint64_t>(Any).run(All, Group);
  case GroupValueType::Float:
    return Collective<float>(Any).run(All, Group);
  case GroupValueType::Double:
    return Collective<double>(Any).run(All, Group);
  }
}

bool isInSubGroup(const ItemState &Item) {
  return Item.Kind >= StopKind::Yield;
}

/// Gives the work-items that stopped where \p Any did their results. Returns
/// one bit for each of them.
uint64_t meet(Items Lanes, const ItemState &Any, const GroupState &Group) {
  uint64_t Present = 0;
  uint64_t Votes = 0;
  uint64_t Values[MaxSubGroupSize];
  for (uint64_t Lane = 0; Lane < Lanes.Count; ++Lane) {
    bool IsPresent =
        isInSubGroup(Lanes[Lane]) && Lanes[Lane].Place == Any.Place;
    Values[Lane] = Lanes[Lane].Value;
    Present |= uint64_t(IsPresent) << Lane;
    Votes |= uint64_t(IsPresent && Values[Lane] != 0) << Lane;
  }
  if (Any.Kind == StopKind::LaneReduce)
    reduce(Lanes, Any, Group);
  for (uint64_t Rest = Present; Rest; Rest &= Rest - 1) {
    ItemState &Item = Lanes[std::countr_zero(Rest)];
    if (Item.Kind == StopKind::Ballot)
      Item.Value = Votes;
    else if (Item.Kind == StopKind::Shuffle)
      Item.Value =
          Values[std::min(Item.Operand % Group.SubGroupSize, Lanes.Count - 1)];
  }
  return Present;
}

/// The work-item at the earliest place within the sub-group, or null. A stall
/// leaves out those that wait for others.
const ItemState *earliest(Items Lanes, bool IsStalled) {
  const ItemState *Found = nullptr;
  for (uint64_t Lane = 0; Lane < Lanes.Count; ++Lane)
    if (const ItemState &Item = Lanes[Lane];
        (IsStalled ? Item.Kind > StopKind::SubGroupBarrier
                   : isInSubGroup(Item)) &&
        (!Found || Item.Place < Found->Place))
      Found = &Item;
  return Found;
}

/// Returns whether the whole sub-group has reached a barrier or its end.
bool giveTurn(Items Lanes, GroupState &Group, uint64_t Round,
              bool &HasStalled) {
  bool MustMeet = false;
  for (uint64_t Lane = 0; Lane < Lanes.Count; ++Lane) {
    ItemState &Item = Lanes[Lane];
    if (Item.Kind == StopKind::Ready || Item.Kind == StopKind::Yield) {
      Group.Patience = Round == 0 ? FirstPatience : LaterPatience;
      Group.Resume(&Group, &Item);
    }
    MustMeet |= isInSubGroup(Item);
  }
  bool IsStalled =
      (Round + 1) % (HasStalled ? RoundsUntilNextStall : RoundsUntilStall) == 0;
  while (const ItemState *Next = MustMeet ? earliest(Lanes, false) : nullptr) {
    if (Next->Kind == StopKind::Yield) {
      Next = IsStalled ? earliest(Lanes, true) : nullptr;
      HasStalled |= Next != nullptr;
      IsStalled = false;
    }
    if (!Next)
      return false;
    for (uint64_t Rest = meet(Lanes, *Next, Group); Rest; Rest &= Rest - 1)
      Group.Resume(&Group, &Lanes[std::countr_zero(Rest)]);
  }
  return true;
}

/// Returns false if all work-items have returned.
bool openBarrier(Items All, const GroupState &Group) {
  bool IsOpen = false;
  for (uint64_t Index = 0; Index < All.Count; ++Index) {
    ItemState &Item = All[Index];
    if (Item.Kind == StopKind::Returned)
      continue;
    if (!IsOpen && Item.Kind != StopKind::Barrier)
      reduce(All, Item, Group);
    IsOpen = true;
    Item.Kind = StopKind::Ready;
  }
  return IsOpen;
}

} // namespace

void takeTurns(GroupState *Group) {
  const uint64_t *Size = Group->LocalSize;
  Items All = {Group->Items, Group->ItemSize, Size[0] * Size[1] * Size[2]};
  uint32_t Linear = 0;
  for (uint32_t Z = 0; Z < Size[2]; ++Z)
    for (uint32_t Y = 0; Y < Size[1]; ++Y)
      for (uint32_t X = 0; X < Size[0]; ++X, ++Linear)
        All[Linear] = {.LocalId = {X, Y, Z},
                       .Lane = uint32_t(Linear & (Group->SubGroupSize - 1))};
  do {
    bool HasStalled = false;
    for (uint64_t Round = 0;; ++Round) {
      bool HaveArrived = true;
      for (uint64_t Start = 0; Start < All.Count; Start += Group->SubGroupSize)
        HaveArrived &= giveTurn(All.slice(Start, Group->SubGroupSize), *Group,
                                Round, HasStalled);
      if (HaveArrived)
        break;
      if (Round % RoundsPerYield == RoundsPerYield - 1)
        sched_yield();
    }
  } while (openBarrier(All, *Group));
}

} // namespace oclc
