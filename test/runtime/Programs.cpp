// Building, compiling and linking.

#include "Fixture.h"

using namespace utest;
using testing::IsSubstring;

static OwnedProgram compile(const std::string &Source) {
  OwnedProgram Object = programOf(Source);
  OCL_CALL(clCompileProgram, Object.get(), 0, nullptr, "", 0, nullptr, nullptr,
           nullptr, nullptr);
  return Object;
}

static OwnedProgram link(std::vector<cl_program> Inputs, const char *Options,
                         cl_int Expected = CL_SUCCESS) {
  cl_int Status;
  OwnedProgram Linked(clLinkProgram(context(), 0, nullptr, Options,
                                    Inputs.size(), Inputs.data(), nullptr,
                                    nullptr, &Status));
  EXPECT_EQ(Status, Expected);
  return Linked;
}

static constexpr char Caller[] =
    "int helper(void); kernel void k(global int *Out) { *Out = helper(); }";

TEST(Programs, OptionsAsProgramsWriteThem) {
  std::filesystem::create_directory("dir with spaces");
  writeFile("dir with spaces/answer.h", "#define ANSWER 7\n");
  std::string Including = std::string("#include \"answer.h\"\n") + AnswerSource;
  for (const char *Options :
       {R"(-I"dir with spaces")", R"(-I "dir with spaces")",
        R"("-Idir with spaces")", R"(-I dir\ with\ spaces)"})
    EXPECT_EQ(answerOf(Including, Options), 7) << Options;
  for (const char *Options :
       {"-D ANSWER=7", "\t-DANSWER=7\n", R"(-D"ANSWER=3 + 4")",
        R"(-DANSWER="3 + 4")", R"(-DANSWER=sizeof(\"abcdef\"))",
        R"(-DANSWER='\a')",
        "-DANSWER=7 -cl-mad-enable -cl-std=CL2.0 -w -Werror"})
    EXPECT_EQ(answerOf(AnswerSource, Options), 7) << Options;
}

TEST(Programs, WrongOptionsAreNamed) {
  for (const char *Options :
       {"-cl-nonsense", "-o", "stray", "-create-library"}) {
    OwnedProgram Program = programOf(AnswerSource);
    EXPECT_EQ(build(Program, Options), CL_INVALID_BUILD_OPTIONS);
    EXPECT_PRED_FORMAT2(IsSubstring, Options, logOf(Program));
  }
}

TEST(Programs, LogShowsErrorsAndWarnings) {
  OwnedProgram Program =
      programOf(std::string("\n#warning careful\n") + AnswerSource);
  EXPECT_EQ(build(Program, "-DANSWER=missing"), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_PRED_FORMAT2(IsSubstring, "'missing'", logOf(Program));
  EXPECT_EQ(query<cl_build_status>(clGetProgramBuildInfo, Program.get(),
                                   device().id(), CL_PROGRAM_BUILD_STATUS),
            CL_BUILD_ERROR);
  EXPECT_REFUSED(CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel, Program.get(),
                 "k");
  // The second build comes from the cache.
  for (int Round = 0; Round < 2; ++Round) {
    EXPECT_EQ(build(Program), CL_SUCCESS);
    EXPECT_PRED_FORMAT2(IsSubstring, ":2:2: warning: careful", logOf(Program));
  }
}

TEST(Programs, RebuildNeedsItsKernelsReleased) {
  OwnedProgram Program = device().buildSource(AnswerSource, "");
  {
    Kernel Attached(device(), Program.get(), "k");
    EXPECT_EQ(build(Program, "-DANSWER=1"), CL_INVALID_OPERATION);
  }
  EXPECT_EQ(build(Program, "-DANSWER=1"), CL_SUCCESS);
  EXPECT_EQ(answerOf(Program), 1);
}

TEST(Programs, EmbeddedHeadersComeBeforeFiles) {
  std::filesystem::create_directory("inner");
  writeFile("inner/a.h", "#error the file was read\n");
  OwnedProgram Outer = programOf("#include \"b.h\"\n"),
               Inner = programOf("#define ANSWER 5\n"),
               Object = programOf(std::string("#include <inner/a.h>\n") +
                                  AnswerSource);
  cl_program Headers[] = {Outer.get(), Inner.get()};
  const char *Names[] = {"inner/a.h", "b.h"};
  OCL_CALL(clCompileProgram, Object.get(), 0, nullptr, "", 2, Headers, Names,
           nullptr, nullptr);
  EXPECT_EQ(answerOf(link({Object.get()}, "")), 5);
}

TEST(Programs, ObjectsAndLibrariesLink) {
  OwnedProgram Library =
      link({compile("int base(void) { return 8; }").get(),
            compile("int base(void); int helper(void) { return base() + 1; }")
                .get()},
           "-create-library");
  EXPECT_EQ(query<cl_int>(clGetProgramBuildInfo, Library.get(), device().id(),
                          CL_PROGRAM_BINARY_TYPE),
            CL_PROGRAM_BINARY_TYPE_LIBRARY);
  EXPECT_EQ(answerOf(link({compile(Caller).get(), Library.get()}, "")), 9);
}

TEST(Programs, FailedLinkHasALog) {
  OwnedProgram Failed =
      link({compile(Caller).get()}, "", CL_LINK_PROGRAM_FAILURE);
  EXPECT_PRED_FORMAT2(IsSubstring, "helper", logOf(Failed));
}

TEST(Programs, EachProgramHasItsOwnVariables) {
  constexpr char Counter[] = "global int Count = 10; kernel void k(global int "
                             "*Out) { *Out = ++Count; }";
  OwnedProgram First = device().buildSource(Counter, "-cl-std=CL3.0"),
               Second = device().buildSource(Counter, "-cl-std=CL3.0");
  EXPECT_EQ(answerOf(First), 11);
  EXPECT_EQ(answerOf(First), 12);
  EXPECT_EQ(answerOf(Second), 11);
}

TEST(Programs, CompilerCrashIsAFailedBuild) {
  useCompilerScript("echo last words >&2; ulimit -c 0; kill -SEGV $$");
  OwnedProgram Program = programOf(AnswerSource);
  EXPECT_EQ(build(Program), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_PRED_FORMAT2(IsSubstring, "last words", logOf(Program));
  useWatchedCompiler();
  EXPECT_EQ(answerOf(AnswerSource), 42);
}

TEST(Programs, OneCompilerServesBuildsUntilItIsKilled) {
  useCompilerScript("echo $$ >pid; exec " + quoteForShell(compilerPath()) +
                    " \"$@\"");
  EXPECT_EQ(answerOf(AnswerSource, "-DANSWER=1"), 1);
  ASSERT_EQ(kill(std::stoi(readFile("pid")), SIGKILL), 0);
  EXPECT_EQ(answerOf(AnswerSource, "-DANSWER=2"), 2);
  EXPECT_EQ(answerOf(AnswerSource, "-DANSWER=3"), 3);
  EXPECT_EQ(readFile("starts").size(), 2U);
}

TEST(Programs, LogNamesTheLimitThatStoppedTheCompiler) {
  for (auto [Limit, Cause] :
       {std::pair("-v 20000", "memory"), std::pair("-v 300000", "memory"),
        std::pair("-d 140000", "memory"),
        std::pair("-f 0", "limit on file size")}) {
    useCompilerScript(format("ulimit -c 0; ulimit %s; exec ", Limit) +
                      quoteForShell(compilerPath()) + " \"$@\"");
    OwnedProgram Program = programOf(
        Limit[1] == 'f' ? AnswerSource : "constant int A[] = {[1 << 25] = 1};");
    EXPECT_EQ(build(Program, "-fno-shortcut=on-demand"),
              CL_BUILD_PROGRAM_FAILURE);
    EXPECT_PRED_FORMAT2(IsSubstring, Cause, logOf(Program));
  }
}

TEST(Programs, HeadersAreLastSoughtInTheWorkingDirectory) {
  std::string Source = std::string("#include <h.h>\n") + AnswerSource;
  std::filesystem::create_directory("inc");
  writeFile("h.h", "#define ANSWER 1\n");
  writeFile("inc/h.h", "#define ANSWER 2\n");
  EXPECT_EQ(answerOf(Source), 1);
  EXPECT_EQ(answerOf(Source, "-isystem inc"), 2);
}

TEST(Programs, InlineFunctionServesOtherUnits) {
  OwnedProgram User = compile("int f(void); int g(void); kernel void "
                              "k(global int *Out) { *Out = 10 * f() + g(); }"),
               Unused = compile("inline int f(void) { return 1; }"),
               Own = compile("inline int f(void) { return 2; }"
                             "int g(void) { return f(); }"),
               External = compile("int f(void) { return 3; }");
  EXPECT_EQ(answerOf(link({User.get(), Unused.get(), Own.get()}, "")), 12);
  OwnedProgram Library = link({Own.get(), User.get()}, "-create-library");
  EXPECT_EQ(answerOf(link({Library.get()}, "")), 22);
  EXPECT_EQ(answerOf(link({Library.get(), External.get()}, "")), 32);
}
