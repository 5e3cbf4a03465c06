// Runs CPU code where the runtime cannot: it needs only the C library, so it
// is easy to build for another architecture.

#include "Loader.h"

#include "Launch/Turns.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void require(bool Condition, const char *Message) {
  if (Condition)
    return;
  fprintf(stderr, "loader: %s\n", Message);
  exit(1);
}

/// Aligned memory that ends as close as it can to an inaccessible page.
static char *allocate(size_t Size) {
  size_t Page = sysconf(_SC_PAGESIZE), Usable = (Size / Page + 1) * Page;
  auto *Start =
      static_cast<char *>(mmap(nullptr, Usable + Page, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  require(Start != MAP_FAILED && !mprotect(Start + Usable, Page, PROT_NONE),
          "out of memory");
  return Start + ((Usable - Size) & ~(oclc::LaunchAlignment - 1));
}

static char *readBytes(size_t Size) {
  char *Bytes = allocate(Size);
  require(fread(Bytes, 1, Size, stdin) == Size, "the input is cut short");
  return Bytes;
}

static void *loadObject() {
  uint64_t Size;
  memcpy(&Size, readBytes(sizeof Size), sizeof Size);
  int File = memfd_create("kernels", 0);
  require(write(File, readBytes(Size), Size) == ssize_t(Size),
          "cannot store the shared object");
  char Path[32];
  snprintf(Path, sizeof Path, "/proc/self/fd/%d", File);
  void *Object = dlopen(Path, RTLD_NOW);
  require(Object, dlerror());
  return Object;
}

static void run(void *Object, fuzz::LoaderLaunch &Job) {
  Job.Shared.TakeTurns = oclc::takeTurns;
  Job.Shared.Yield = sched_yield;
  auto *Entry =
      reinterpret_cast<oclc::KernelEntry *>(dlsym(Object, Job.Symbol));
  require(Entry, "a kernel is missing");
  char *Arguments = allocate(sizeof Job.Arguments);
  memcpy(Arguments, Job.Arguments, sizeof Job.Arguments);
  char *Buffers[sizeof Job.Buffers / sizeof Job.Buffers[0]];
  for (uint64_t I = 0; I != Job.BufferCount; ++I) {
    Buffers[I] = readBytes(Job.Buffers[I].Size);
    memcpy(Arguments + Job.Buffers[I].ArgumentOffset, &Buffers[I],
           sizeof(char *));
    memcpy(Arguments + Job.Buffers[I].TwinOffset, &Buffers[I], sizeof(char *));
  }
  // Code must not rely on clean scratch memory.
  char *Scratch = allocate(Job.Shared.ScratchSize);
  memset(Scratch, 0xa5, Job.Shared.ScratchSize);
  const uint64_t *Groups = Job.Shared.NumGroups;
  Entry(&Job.Shared, Arguments, Scratch, 0, Groups[0] * Groups[1] * Groups[2]);
  putchar(int(Job.VectorWidth));
  for (uint64_t I = 0; I != Job.BufferCount; ++I)
    fwrite(Buffers[I], 1, Job.Buffers[I].Size, stdout);
}

int main() {
  // A miscompiled loop must not outlive the test.
  alarm(60);
  void *Object = loadObject();
  for (fuzz::LoaderLaunch Job; fread(&Job, sizeof Job, 1, stdin) == 1;)
    run(Object, Job);
  return 0;
}
