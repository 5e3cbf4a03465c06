// The build cache. A build is a hit if it starts no compiler.

#include "Fixture.h"

#include <sys/resource.h>
#include <sys/stat.h>

using namespace utest;
namespace fs = std::filesystem;

static constexpr char Folder[] = "cache/oclc";
static constexpr size_t HashLength = 64;
/// The native code is then in the build's entry, and not in one for each form.
static const std::string Whole = " -fno-shortcut=on-demand";

namespace {

class Cache : public testing::Test {
  void SetUp() override { useWatchedCompiler(); }

  const fs::path Starts = fs::absolute("starts");

protected:
  size_t compilerStarts() const { return fs::file_size(Starts); }

  /// Builds and runs a program, and expects \p Answer of it.
  bool hits(int Answer, const std::string &Options = "",
            const std::string &Prefix = "") const {
    OCL_CALL(clUnloadPlatformCompiler,
             device().info<cl_platform_id>(CL_DEVICE_PLATFORM));
    size_t Before = compilerStarts();
    EXPECT_EQ(answerOf(Prefix + AnswerSource, Options), Answer);
    return compilerStarts() == Before;
  }
  /// Expects a miss and then a hit.
  bool isStoredAnew(int Answer, const std::string &Options = "",
                    const std::string &Prefix = "") const {
    return !hits(Answer, Options, Prefix) && hits(Answer, Options, Prefix);
  }
};

} // namespace

static std::vector<fs::path> entries() {
  std::vector<fs::path> Found;
  for (const fs::path &File : fs::directory_iterator(Folder))
    if (File.filename().string().size() >= HashLength)
      Found.push_back(File);
  return Found;
}

static void defineIn(const fs::path &Header, int Answer) {
  fs::create_directories(Header.parent_path());
  writeFile(Header, format("#define ANSWER %d\n", Answer));
}

static constexpr char Include[] = "#include \"answer.h\"\n";

TEST_F(Cache, SourceAndOptionsAreInTheKey) {
  EXPECT_TRUE(isStoredAnew(42));
  EXPECT_TRUE(isStoredAnew(1, "-DANSWER=1"));
  EXPECT_TRUE(isStoredAnew(2, "", "#define ANSWER 2\n"));
  EXPECT_TRUE(hits(42));
}

TEST_F(Cache, ChangedHeaderIsAMissEvenWithItsOldSizeAndTime) {
  defineIn("a/answer.h", 1);
  auto Time = fs::last_write_time("a/answer.h");
  EXPECT_TRUE(isStoredAnew(1, "-Ia", Include));
  defineIn("a/answer.h", 2);
  fs::last_write_time("a/answer.h", Time);
  EXPECT_TRUE(isStoredAnew(2, "-Ia", Include));
}

TEST_F(Cache, NewHeaderEarlierInThePathIsAMiss) {
  fs::create_directory("empty");
  int Answer = 0;
  for (const char *Header :
       {"last/answer.h", "empty/answer.h", "missing/answer.h"}) {
    defineIn(Header, ++Answer);
    EXPECT_TRUE(isStoredAnew(Answer, "-Imissing -Iempty -Ilast", Include));
  }
}

TEST_F(Cache, HeaderThatWasOnlyAskedForCounts) {
  constexpr char Optional[] =
      "#if __has_include(<answer.h>)\n#define ANSWER 1\n#endif\n";
  EXPECT_TRUE(isStoredAnew(42, "-I.", Optional));
  writeFile("answer.h", "");
  EXPECT_TRUE(isStoredAnew(1, "-I.", Optional));
}

TEST_F(Cache, RelativePathsFollowTheWorkingDirectory) {
  fs::path Top = fs::current_path();
  for (int Answer : {1, 2}) {
    fs::path Own = Top / std::to_string(Answer);
    defineIn(Own / "answer.h", Answer);
    fs::current_path(Own);
    EXPECT_TRUE(isStoredAnew(Answer, "-I.", Include));
  }
}

TEST_F(Cache, FolderThatWasADuplicateCounts) {
  fs::path Top = fs::current_path();
  defineIn("last/answer.h", 1);
  defineIn("other/answer.h", 2);
  fs::create_directory("first");
  fs::create_directory_symlink("first", "link");
  std::string Options = format("-I%s/first -I%s/link -I. -I%s/last",
                               Top.c_str(), Top.c_str(), Top.c_str());
  constexpr char Angled[] = "#include <answer.h>\n";
  fs::current_path("first");
  EXPECT_TRUE(isStoredAnew(1, Options, Angled));
  fs::current_path("../other");
  EXPECT_TRUE(isStoredAnew(2, Options, Angled));
  fs::current_path("../first");
  EXPECT_TRUE(isStoredAnew(1, Options, Angled));
  fs::remove("../link");
  fs::create_directory_symlink("other", "../link");
  EXPECT_TRUE(isStoredAnew(2, Options, Angled));
}

TEST_F(Cache, LinkThatBecomesACopyIsAMiss) {
  constexpr char Both[] = "constant int Sum = 0\n#include \"a.h\"\n"
                          "#include \"b.h\"\n;\n#define ANSWER Sum\n";
  writeFile("a.h", "#pragma once\n+ 1\n");
  fs::create_symlink("a.h", "b.h");
  EXPECT_TRUE(isStoredAnew(1, "", Both));
  fs::remove("b.h");
  fs::copy_file("a.h", "b.h");
  EXPECT_TRUE(isStoredAnew(2, "", Both));
}

TEST_F(Cache, DeletedWorkingDirectoryHasNoHeaders) {
  defineIn("a/answer.h", 1);
  fs::create_directory("gone");
  fs::path Gone = fs::absolute("gone");
  fs::current_path("a");
  EXPECT_EQ(answerOf(std::string(Include) + AnswerSource), 1);
  fs::current_path(Gone);
  fs::remove(Gone);
  EXPECT_EQ(build(programOf(std::string(Include) + AnswerSource)),
            CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(answerOf(AnswerSource), 42);
}

TEST_F(Cache, ProgramThatTellsTheTimeIsNotStored) {
  hits(9, "-DANSWER=sizeof(__TIME__)" + Whole);
  EXPECT_TRUE(entries().empty());
}

TEST_F(Cache, ChangedCompilerIsAMiss) {
  EXPECT_TRUE(isStoredAnew(42));
  writeFile(CompilerScript, readFile(CompilerScript) + "\n");
  EXPECT_TRUE(isStoredAnew(42));
}

#ifdef __x86_64__
/// The compiler runs on the real processor, and must build for the emulated.
TEST_F(Cache, AnotherProcessorIsAMiss) {
  EXPECT_TRUE(isStoredAnew(42));
  for (int Round = 0; Round < 2; ++Round)
    EXPECT_EQ(runCommand({"qemu-x86_64", "-cpu", "core2duo", executablePath(),
                          AnswerOption},
                         ""),
              "42");
  EXPECT_EQ(compilerStarts(), 2U);
}
#endif

TEST_F(Cache, DamagedEntryCostsARebuild) {
  hits(1, "-DANSWER=1");
  fs::path Entry = entries().at(0);
  const std::string Good = readFile(Entry);
  hits(2, "-DANSWER=2");
  std::string Flipped = Good,
              Foreign = readFile(entries().at(entries()[0] == Entry));
  Flipped[Good.size() / 2] ^= 1;
  for (const std::string &Bytes :
       {std::string(), Good.substr(0, Good.size() / 2), Flipped, Foreign}) {
    writeFile(Entry, Bytes);
    EXPECT_TRUE(isStoredAnew(1, "-DANSWER=1"));
  }
  // Opening this in the usual way would block.
  fs::remove(Entry);
  mkfifo(Entry.c_str(), 0600);
  EXPECT_TRUE(isStoredAnew(1, "-DANSWER=1"));
}

TEST_F(Cache, ProcessesShareIt) {
  inParallel(6, [](unsigned) {
    EXPECT_EQ(runCommand({executablePath(), AnswerOption}, ""), "42");
  });
  // The build, and the form of its kernel.
  EXPECT_EQ(entries().size(), 2U);
  EXPECT_TRUE(hits(42));
}

TEST_F(Cache, SizeIsBoundedAndRecentEntriesStay) {
  setenv("OCLC_CACHE_SIZE", "1", /*replace=*/1);
  hits(42);
  fs::path Draft = entries().at(0).string() + ".1.1",
           Foreign = fs::path(Folder) / "notes";
  // What a killed writer leaves, and what is not ours.
  for (const fs::path &File : {Draft, Foreign})
    writeFile(File, "data");
  std::string Bulk = "constant char Bulk[] = \"" + std::string(50'000, 'x') +
                     "\"; kernel void use(global char *P) { *P = Bulk[*P]; }\n";
  for (int I = 0; I < 15; ++I) {
    hits(I, format("-DANSWER=%d", I) + Whole, Bulk);
    EXPECT_TRUE(hits(42));
    size_t Total = 0;
    for (const fs::path &File : entries())
      Total += fs::file_size(File);
    EXPECT_LE(Total, 1U << 20);
  }
  EXPECT_FALSE(hits(0, "-DANSWER=0" + Whole, Bulk));
  EXPECT_FALSE(fs::exists(Draft));
  EXPECT_TRUE(fs::exists(Foreign));
}

TEST_F(Cache, IsPrivate) {
  umask(0);
  hits(42);
  EXPECT_EQ(fs::status(Folder).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(entries().at(0)).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  // Someone else could have put code there.
  fs::permissions(Folder, fs::perms::all);
  EXPECT_FALSE(hits(42));
}

TEST_F(Cache, CanBeTurnedOff) {
  setenv("OCLC_CACHE", "0", /*replace=*/1);
  hits(42);
  EXPECT_FALSE(fs::exists(Folder));
}

TEST_F(Cache, UnwritablePlaceCostsARebuild) {
  // Even root can make no folder there.
  setenv("XDG_CACHE_HOME", "/proc", /*replace=*/1);
  EXPECT_FALSE(hits(42));
  EXPECT_FALSE(hits(42));
}

TEST_F(Cache, FailedWriteLeavesNothing) {
  hits(42, Whole);
  // The loaded code is smaller than the entry, and still fits.
  rlimit Limit = {fs::file_size(entries().at(0)) - 1000, RLIM_INFINITY};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &Limit), 0);
  EXPECT_EQ(answerOf(AnswerSource, "-DANSWER=1" + Whole), 1);
  EXPECT_EQ(entries().size(), 1U);
}
