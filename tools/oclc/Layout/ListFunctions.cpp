// oclc-list-functions OUTPUT C CXX: lists the functions that compiling these
// two samples runs, in the order of their first calls.
//
// They are a twentieth of oclc's code, and lie all over it. The system maps
// code in pieces of 64 KiB, which takes a third of a small compilation unless
// the linker puts these functions side by side.
//
// Each function gets an illegal instruction at its start. The signal's handler
// notes the address and puts the right bytes back.

#include "Driver/Command.h"

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <span>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unordered_map>

namespace {

/// On x86-64 and on AArch64.
constexpr uint32_t IllegalInstruction = 0xFFFFFFFF;
constexpr uint32_t MaxCalls = 1 << 20;

struct FirstCalls {
  uint32_t Count;
  uintptr_t Addresses[MaxCalls];
};

/// Shared with the processes that compile.
FirstCalls *Calls;
/// This executable as it is on disk.
const char *File;
const ElfW(Phdr) * Code;
std::span<const ElfW(Sym)> Symbols;
const char *Names;

/// Calls nothing, as that might not be there yet.
void noteCall(int, siginfo_t *Fault, void *) {
  auto *Start = static_cast<char *>(Fault->si_addr);
  auto Address = reinterpret_cast<uintptr_t>(Start);
  uint32_t Index = __atomic_fetch_add(&Calls->Count, 1, __ATOMIC_RELAXED);
  if (Index >= MaxCalls)
    _exit(EXIT_FAILURE);
  Calls->Addresses[Index] = Address;
  __builtin_memcpy(Start, File + Code->p_offset + (Address - Code->p_vaddr),
                   sizeof IllegalInstruction);
  __builtin___clear_cache(Start, Start + sizeof IllegalInstruction);
}

template <class T> std::span<const T> tableAt(size_t Offset, size_t Count) {
  return {reinterpret_cast<const T *>(File + Offset), Count};
}

void readExecutable() {
  int Self = open("/proc/self/exe", O_RDONLY);
  File = static_cast<const char *>(
      mmap(nullptr, lseek(Self, 0, SEEK_END), PROT_READ, MAP_PRIVATE, Self, 0));
  const auto &Header = tableAt<ElfW(Ehdr)>(0, 1).front();
  for (auto &Segment : tableAt<ElfW(Phdr)>(Header.e_phoff, Header.e_phnum))
    if (Segment.p_type == PT_LOAD && (Segment.p_flags & PF_X))
      Code = &Segment;
  auto Sections = tableAt<ElfW(Shdr)>(Header.e_shoff, Header.e_shnum);
  for (const auto &Section : Sections)
    if (Section.sh_type == SHT_SYMTAB) {
      Symbols = tableAt<ElfW(Sym)>(Section.sh_offset,
                                   Section.sh_size / Section.sh_entsize);
      Names = File + Sections[Section.sh_link].sh_offset;
    }
}

/// Only those of C++: the C library runs with signals blocked at times.
bool isWatched(const ElfW(Sym) & Symbol) {
  return ELF64_ST_TYPE(Symbol.st_info) == STT_FUNC &&
         Symbol.st_size >= sizeof IllegalInstruction &&
         Symbol.st_value != reinterpret_cast<uintptr_t>(noteCall) &&
         strncmp(Names + Symbol.st_name, "_Z", 2) == 0;
}

/// Runs before LLVM's constructors.
[[gnu::constructor(102)]] void watchFunctions() {
  readExecutable();
  Calls = static_cast<FirstCalls *>(mmap(nullptr, sizeof *Calls,
                                         PROT_READ | PROT_WRITE,
                                         MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  struct sigaction Action = {};
  Action.sa_sigaction = noteCall;
  Action.sa_flags = SA_SIGINFO;
  sigaction(SIGILL, &Action, nullptr);

  uintptr_t Start = Code->p_vaddr & -uintptr_t(getpagesize()),
            End = Code->p_vaddr + Code->p_memsz;
  // Where code cannot be written, oclc just starts a little more slowly.
  if (mprotect(reinterpret_cast<void *>(Start), End - Start,
               PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    return;
  for (const auto &Symbol : Symbols)
    if (isWatched(Symbol))
      memcpy(reinterpret_cast<void *>(Symbol.st_value), &IllegalInstruction,
             sizeof IllegalInstruction);
  __builtin___clear_cache(reinterpret_cast<char *>(Start),
                          reinterpret_cast<char *>(End));
}

} // namespace

int main(int, const char **Arguments) {
  // The tests tell whether the compiler works. A fault in it only cuts the list
  // short, so that there is still an oclc to look for the fault with.
  for (auto [Sample, Option] : {std::pair(Arguments[2], "--target=spirv64"),
                                {Arguments[3], "-cl-std=c++"},
                                {Arguments[2], "--target=native"}}) {
    if (fork() == 0) {
      alarm(60);
      _exit(oclc::runCommand({Sample, Option, "-w", "-o", "/dev/null"}));
    }
    wait(nullptr);
  }

  std::unordered_map<uintptr_t, const char *> Unlisted;
  for (const auto &Symbol : Symbols)
    if (isWatched(Symbol))
      Unlisted[Symbol.st_value] = Names + Symbol.st_name;
  FILE *Output = fopen(Arguments[1], "w");
  if (!Output)
    return EXIT_FAILURE;
  for (uintptr_t Address :
       std::span(Calls->Addresses, std::min(Calls->Count, MaxCalls)))
    if (auto First = Unlisted.extract(Address))
      fprintf(Output, "%s\n", First.mapped());
  return fclose(Output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
