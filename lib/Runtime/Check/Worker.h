// One thread of an inspection: what the instrumented code calls.

#ifndef OCLC_RUNTIME_CHECK_WORKER_H
#define OCLC_RUNTIME_CHECK_WORKER_H

#include "Runtime/Check/Rendezvous.h"

namespace oclc::check {

class Worker : Thread {
public:
  explicit Worker(Inspection &All);

  void run(KernelEntry *Entry, const void *Arguments, void *Scratch,
           uint64_t First, uint64_t End);

private:
  struct Access {
    Actor By;
    const Target &Object;
    /// From the object's start.
    uint64_t Offset;
    uint64_t Size;
  };
  /// The shadows of a local object.
  struct LocalMemory {
    uint32_t Object;
    Cells Stamps;
    std::unique_ptr<Pages> Shadow;
  };

  static Worker &self(Thread *Base) { return *static_cast<Worker *>(Base); }
  void startGroup(uint64_t Group);
  void show(uint32_t Number);

  Word find(Word Address, Word Space);
  Word offsetIn(Word Tag, Word Address) const;
  bool isMapped(Word Address);

  // Races.cpp
  static Word read(Thread *, Word Site, Word Item, Word Tag, Word Offset,
                   Word Size);
  static Word write(Thread *, Word Site, Word Item, Word Tag, Word Offset,
                    Word Size, Word Address, Word Source);
  static Word texel(Thread *, Word Site, Word Item, Word Descriptor, Word X,
                    Word Y, Word Z, Word Color);
  bool isUsual(const Access &A) const;
  void share(const Access &A, Stamp Own);
  void overwrite(const Access &A, Stamp Own, char *Address, const char *Source);
  bool races(const Target &Object, Stamp Old, Stamp Own) const;

  // Faults.cpp
  /// Reports what is wrong with an access, and returns whether to make it.
  bool judge(const Access &A);
  void judgeFlags(const Access &A);
  void reportRace(const Access &A, Stamp Old, uint64_t Cell, bool IsUniform);
  void fault(Actor By, Word First, Word Second, Word Third);
  std::string describe(const Access &A) const;

  const Site *Sites;
  std::vector<Target> Targets;
  Ordering Clock;
  Inspection &All;
  Reporter Out;
  Rendezvous Meetings;

  std::vector<Lookout> Shown;
  std::vector<LocalMemory> Locals;
  /// For reads and for writes: the images in which they may be faults.
  std::vector<uint32_t> Images[2];
  /// The objects that have been looked up, by their ends.
  std::map<Word, uint32_t> Found;
  /// Pages of unknown memory that are known to exist.
  Word MappedPages[64] = {};
};

} // namespace oclc::check

#endif
