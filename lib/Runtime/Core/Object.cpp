#include "Runtime/Core/Object.h"

#include "Runtime/Check/Session.h"
#include "System/Thread.h"

#include <cstdio>

namespace oclc::runtime {

static constexpr const char *Nouns[] = {
    "platform",      "device",         "context",        "command queue",
    "memory object", "sampler",        "program",        "kernel",
    "event",         "command buffer", "recorded launch"};

static size_t indexOf(Tag Kind) { return size_t(Kind) - size_t(Tag::Platform); }

const char *nounOf(Tag Kind) { return Nouns[indexOf(Kind)]; }

/// Null unless \p Handle is a live object of our platform.
static const ObjectHeader *headerOf(const void *Handle) {
  const auto *Header = static_cast<const ObjectHeader *>(Handle);
  return Header && Header->Dispatch == &DispatchTable &&
                 indexOf(Header->Kind) < std::size(Nouns)
             ? Header
             : nullptr;
}

Context *contextOf(const void *Handle) {
  const ObjectHeader *Header = headerOf(Handle);
  return Header ? Header->Scope : nullptr;
}

std::string describeBadHandle(const void *Handle, Tag Wanted) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << "the " << nounOf(Wanted) << " ";
  if (!Handle)
    Out << "is null";
  else if (const ObjectHeader *Header = headerOf(Handle))
    Out << Handle << " is a handle of the type '" << nounOf(Header->Kind)
        << "'";
  else
    Out << Handle << " has been released, or is not of this platform";
  return Text;
}

static std::atomic<size_t> LiveCounts[std::size(Nouns)];

size_t liveObjects(Tag Kind) { return LiveCounts[indexOf(Kind)]; }

/// Threads that make and release events would contend for the counts.
static bool keepsCounts() { return logLevel() >= 2 || check::Session::get(); }

void countObject(Tag Kind, int Change) {
  if (keepsCounts())
    LiveCounts[indexOf(Kind)] += Change;
}

static std::atomic<unsigned> LateReleases;

LateRelease::LateRelease() {
  if (keepsCounts())
    ++LateReleases;
}

LateRelease::~LateRelease() {
  if (keepsCounts())
    --LateReleases;
}

/// Runs after the host program's exit handlers and static destructors.
[[gnu::destructor]] static void logLiveObjects() {
  awaitAtExit(LateReleases);
  check::Session *Checker = check::Session::get();
  for (size_t I = indexOf(Tag::Context); I < std::size(Nouns); ++I) {
    size_t Count = liveObjects(Tag(size_t(Tag::Platform) + I));
    if (Count == 0)
      continue;
    std::string Text = "never released: " + check::counted(Count, Nouns[I]);
    if (logLevel() >= 2)
      fprintf(stderr, "oclc: %s\n", Text.c_str());
    if (Checker && Checker->Given.FindsLeaks)
      Checker->reportCall("exit", Text, Nouns[I]);
  }
  if (Checker)
    Checker->close();
}

} // namespace oclc::runtime
