#include "System/Host.h"

#include "System/File.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <charconv>
#include <ctime>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime::host {

uint64_t now() {
  timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec * 1'000'000'000ULL + Time.tv_nsec;
}

static std::string readFile(const std::string &Path) {
  return File::openToRead(Path).read();
}

// StringRef's own trim() and split() are not inline.
static StringRef trim(StringRef Text) {
  while (!Text.empty() && isSpace(Text.back()))
    Text = Text.drop_back();
  return Text.drop_while(isSpace);
}

/// Removes the first \p Separator from \p Text, and what is before it.
static StringRef takeUntil(StringRef &Text, char Separator) {
  StringRef Taken = Text.take_front(Text.find(Separator));
  Text = Text.substr(Taken.size() + 1);
  return Taken;
}

/// Gives nothing for "max" and "-1", which mean that there is no limit.
static std::optional<uint64_t> parseNumber(StringRef Text) {
  Text = trim(Text);
  uint64_t Number = 0;
  auto [End, Fault] = std::from_chars(Text.begin(), Text.end(), Number);
  if (Fault != std::errc() || End != Text.end())
    return std::nullopt;
  return Number;
}

/// Visits the folders of this process's control groups for \p Controller, of
/// both versions, and their ancestors, whose limits hold too.
static void visitControlGroups(const std::string &Root,
                               const std::string &Controller,
                               function_ref<void(const std::string &)> Visit) {
  std::string Groups = readFile(Root + "/proc/self/cgroup");
  for (StringRef Lines = Groups; !Lines.empty();) {
    StringRef Path = takeUntil(Lines, '\n');
    takeUntil(Path, ':');
    std::string Controllers = "," + takeUntil(Path, ':').str() + ",";
    std::string Top = Root + "/sys/fs/cgroup";
    if (Controllers.find("," + Controller + ",") != std::string::npos)
      Top += "/" + Controller;
    else if (Controllers != ",,")
      continue;
    for (Path.consume_back("/"); Path.contains('/');
         Path = Path.take_front(Path.rfind('/')))
      Visit(Top + Path.str());
    Visit(Top);
  }
}

unsigned usableProcessors(const std::string &Root) {
  cpu_set_t Mask;
  uint64_t Count = sched_getaffinity(getpid(), sizeof(Mask), &Mask) == 0
                       ? CPU_COUNT(&Mask)
                       : CPU_SETSIZE;
  auto Limit = [&](StringRef QuotaText, StringRef PeriodText) {
    auto Quota = parseNumber(QuotaText), Period = parseNumber(PeriodText);
    if (Quota && Period && *Period > 0)
      Count = std::min(Count, divideCeil(*Quota, *Period));
  };
  visitControlGroups(Root, "cpu", [&](const std::string &Folder) {
    std::string Max = readFile(Folder + "/cpu.max");
    StringRef Period = Max, Quota = takeUntil(Period, ' ');
    Limit(Quota, Period);
    Limit(readFile(Folder + "/cpu.cfs_quota_us"),
          readFile(Folder + "/cpu.cfs_period_us"));
  });
  return std::max<uint64_t>(Count, 1);
}

unsigned defaultThreads() {
  uint64_t Asked = numberFromEnvironment("OCLC_THREADS").value_or(0);
  return Asked ? std::min<uint64_t>(Asked, MaxThreads) : usableProcessors();
}

uint64_t usableMemory(const std::string &Root) {
  uint64_t Size = uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  visitControlGroups(Root, "memory", [&](const std::string &Folder) {
    for (const char *Name : {"/memory.max", "/memory.limit_in_bytes"})
      Size =
          std::min(Size, parseNumber(readFile(Folder + Name)).value_or(Size));
  });
  return Size;
}

std::string processorFact(StringRef Key) {
  std::string Facts = File::openToRead("/proc/cpuinfo").read(1024);
  for (StringRef Line : split(Facts, '\n'))
    if (auto [Name, Value] = Line.split(':'); Name.trim() == Key)
      return Value.trim().str();
  return "";
}

std::optional<uint64_t> numberFromEnvironment(const char *Name) {
  return parseNumber(getenv(Name));
}

bool isTraced() {
  std::string Status = File::openToRead("/proc/self/status").read();
  return !StringRef(Status).contains("TracerPid:\t0\n");
}

bool hasStackForKernels() {
  constexpr uintptr_t Needed = 1 << 20;
  struct Bounds {
    void *Bottom = nullptr;
    size_t Size = 0;
  };
  thread_local const Bounds Stack = [] {
    Bounds Found;
    pthread_attr_t Attributes;
    if (pthread_getattr_np(pthread_self(), &Attributes) == 0) {
      pthread_attr_getstack(&Attributes, &Found.Bottom, &Found.Size);
      pthread_attr_destroy(&Attributes);
    }
    return Found;
  }();
  // A coroutine's stack lies outside the bounds, and its size is unknown.
  uintptr_t Left = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) -
                   reinterpret_cast<uintptr_t>(Stack.Bottom);
  return Left >= Needed && Left <= Stack.Size;
}

} // namespace oclc::runtime::host
