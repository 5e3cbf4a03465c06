#include "Runtime/Core/BuildCache.h"

#include "Program/DebugSources.h"
#include "Program/PathObserver.h"
#include "Program/Serialization.h"
#include "System/Host.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

static constexpr StringLiteral Magic = "OCLCHIT1";
static constexpr uint64_t DefaultMebibytes = 512;
static constexpr uint64_t BlockSize = 4096;
/// A file with one byte for each block written since the last eviction.
static constexpr char TallyName[] = "tally";

static std::string entryName(StringRef Key) {
  return toHex(BLAKE3::hash(arrayRefFromStringRef(Key)), /*LowerCase=*/true);
}

std::optional<BuildCache> BuildCache::openDefault(bool EvenIfOff) {
  if (!EvenIfOff && host::numberFromEnvironment("OCLC_CACHE") == 0)
    return std::nullopt;
  uint64_t Limit = SaturatingMultiply<uint64_t>(
      host::numberFromEnvironment("OCLC_CACHE_SIZE").value_or(DefaultMebibytes),
      1 << 20);
  // The XDG specification has relative paths ignored.
  if (StringRef Base = secure_getenv("XDG_CACHE_HOME"); Base.starts_with("/"))
    return open(Base.str() + "/oclc", Limit);
  if (StringRef Home = secure_getenv("HOME"); Home.starts_with("/"))
    return open(Home.str() + "/.cache/oclc", Limit);
  return std::nullopt;
}

std::optional<BuildCache> BuildCache::open(const std::string &Path,
                                           uint64_t SizeLimit) {
  std::ignore = sys::fs::create_directories(Path, /*IgnoreExisting=*/true,
                                            sys::fs::owner_all);
  File Folder(::open(Path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // Entries are code that we run, and show the user's programs.
  struct stat Status;
  if (fstat(Folder.descriptor(), &Status) != 0 || Status.st_uid != geteuid() ||
      (Status.st_mode & (S_IWGRP | S_IWOTH)))
    return std::nullopt;
  return BuildCache(Path, std::move(Folder), SizeLimit);
}

File BuildCache::openFile(const char *Name, int Flags) const {
  return File(openat(Folder.descriptor(), Name,
                     Flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600));
}

std::optional<BuildResponse> BuildCache::find(StringRef Key) const {
  std::string Name = entryName(Key);
  File Entry = openFile(Name.c_str(), O_RDONLY);
  std::string Bytes = Entry.read(SizeLimit);
  std::optional<StringRef> Contents = unseal(Magic, Bytes);
  if (!Contents || !Contents->consume_front(Name))
    return std::nullopt;
  std::optional<BuildResponse> Response = decodeResponse(*Contents);
  if (!Response || !stillHold(Response->Dependencies))
    return std::nullopt;
  // Eviction goes by the time of the last use.
  futimens(Entry.descriptor(), nullptr);
  return Response;
}

void BuildCache::store(StringRef Key, const BuildResponse &Response) const {
  std::string Name = entryName(Key);
  write(Name, seal(Magic, Name + encode(Response)));
}

bool BuildCache::publish(const std::string &Name, StringRef Bytes) const {
  if (openFile(Name.c_str(), O_RDONLY).read(Bytes.size() + 1) != Bytes &&
      !write(Name, Bytes))
    return false;
  // Without a time of modification, gdb takes no file for stale.
  constexpr timespec Times[] = {{.tv_nsec = UTIME_NOW}, {}};
  utimensat(Folder.descriptor(), Name.c_str(), Times, AT_SYMLINK_NOFOLLOW);
  return true;
}

bool BuildCache::write(const std::string &Name, StringRef Bytes) const {
  if (Bytes.size() > SizeLimit / 2)
    return false;
  // Before writing, so that what a killed writer leaves is counted too.
  account(Bytes.size());

  std::string Draft = Name + "." + utostr(gettid()) + "." + utostr(host::now());
  File Entry = openFile(Draft.c_str(), O_WRONLY | O_CREAT | O_EXCL);
  bool Written = Entry && Entry.write(Bytes) &&
                 renameat(Folder.descriptor(), Draft.c_str(),
                          Folder.descriptor(), Name.c_str()) == 0;
  if (Entry && !Written)
    unlinkat(Folder.descriptor(), Draft.c_str(), 0);
  return Written;
}

/// Makes room for a file. Listing the folder takes longer than a small build,
/// so it is done only after an eighth of the limit has been written.
void BuildCache::account(uint64_t Size) const {
  uint64_t Reserve = SizeLimit / 8;
  File Tally = openFile(TallyName, O_WRONLY | O_CREAT | O_APPEND);
  struct stat Status;
  if (Tally.write(std::string(divideCeil(Size, BlockSize), '.')) &&
      fstat(Tally.descriptor(), &Status) == 0 &&
      Status.st_size * BlockSize <= Reserve)
    return;
  std::ignore = ftruncate(Tally.descriptor(), 0);
  evictDownTo(SizeLimit - Reserve - Size);
}

void BuildCache::evictDownTo(uint64_t Size) const {
  struct Stored {
    std::pair<time_t, long> LastUse;
    uint64_t Size;
    std::string Name;
  };
  DIR *Listing = fdopendir(
      openat(Folder.descriptor(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!Listing)
    return;
  std::vector<Stored> Files;
  uint64_t Total = 0;
  while (const dirent *Next = readdir(Listing)) {
    // Only entries, published files and their drafts are ours to delete.
    StringRef Hash = StringRef(Next->d_name).split('.').first;
    bool IsPublished =
        Hash.size() == ContentsHashLength && Hash.size() < strlen(Next->d_name);
    struct stat Status;
    if ((Hash.size() != 2 * LLVM_BLAKE3_OUT_LEN && !IsPublished) ||
        !all_of(Hash, isHexDigit) ||
        fstatat(Folder.descriptor(), Next->d_name, &Status, 0) != 0)
      continue;
    timespec LastUse = IsPublished ? Status.st_atim : Status.st_mtim;
    Files.push_back({{LastUse.tv_sec, LastUse.tv_nsec},
                     alignTo(Status.st_size, BlockSize),
                     Next->d_name});
    Total += Files.back().Size;
  }
  closedir(Listing);

  sort(Files,
       [](const Stored &A, const Stored &B) { return A.LastUse > B.LastUse; });
  for (; Total > Size; Files.pop_back()) {
    unlinkat(Folder.descriptor(), Files.back().Name.c_str(), 0);
    Total -= Files.back().Size;
  }
}

} // namespace oclc::runtime
