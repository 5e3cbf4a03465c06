// Program binaries, from the runtime and from oclc.

#include "Fixture.h"

using namespace utest;

static std::string compileOffline(std::vector<std::string> Options) {
  Options.insert(Options.begin(), {compilerPath(), "-", "-o", "-"});
  return runCommand(Options, AnswerSource);
}

static cl_int load(const std::string &Binary, OwnedProgram &Program) {
  cl_device_id Id = device().id();
  const auto *Bytes = reinterpret_cast<const unsigned char *>(Binary.data());
  size_t Size = Binary.size();
  cl_int Own, Status;
  Program = OwnedProgram(clCreateProgramWithBinary(context(), 1, &Id, &Size,
                                                   &Bytes, &Own, &Status));
  EXPECT_EQ(Own, Status);
  return Status;
}

TEST(Binaries, SurviveARoundTrip) {
  std::string Binary = binaryOf(device().buildSource(AnswerSource, ""));
  OwnedProgram Loaded = device().buildBinary(Binary);
  EXPECT_EQ(answerOf(Loaded), 42);
  EXPECT_TRUE(binaryOf(Loaded) == Binary);
}

TEST(Binaries, ExecutableNeedsNoCallToBuild) {
  OwnedProgram Program;
  load(compileOffline({"--target=native"}), Program);
  EXPECT_EQ(answerOf(Program), 42);
}

TEST(Binaries, NativeOneNeedsNoCompiler) {
  useWatchedCompiler();
  std::filesystem::remove(CompilerScript);
  EXPECT_EQ(answerOf(device().buildBinary(compileOffline({"--target=native"}))),
            42);
  EXPECT_FALSE(device().info<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE));
  EXPECT_EQ(build(programOf(AnswerSource)), CL_COMPILER_NOT_AVAILABLE);
}

TEST(Binaries, ObjectsAndThoseForOtherProcessorsAreRebuilt) {
  for (const char *Target : {"--target=aarch64", "--target=x86_64"}) {
    EXPECT_EQ(answerOf(device().buildBinary(compileOffline({Target}))), 42);
    EXPECT_EQ(answerOf(device().buildBinary(compileOffline({Target, "-c"}))),
              42);
  }
}

/// The size of its sub-groups tells which version of a binary was loaded.
static size_t loadedWidth(const std::string &Processors,
                          const std::string &Option = "-O2") {
  OwnedProgram Program = device().buildBinary(
      compileOffline({"--target=x86_64", "-mcpu=" + Processors, Option}));
  EXPECT_EQ(answerOf(Program), 42);
  size_t Local = 64;
  return query<size_t>(clGetKernelSubGroupInfo,
                       Kernel(device(), Program.get(), "k").get(),
                       device().id(), CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                       sizeof Local, &Local);
}

TEST(Binaries, BestVersionIsLoadedWithoutACompiler) {
  useWatchedCompiler();
  std::filesystem::remove(CompilerScript);
  unsetenv("OCLC_AVX512");
  size_t UpToAVX = __builtin_cpu_supports("x86-64-v3") ? 8 : 4;
  size_t Best = __builtin_cpu_supports("x86-64-v4") ? 16 : UpToAVX;
  EXPECT_EQ(loadedWidth("x86-64-v2"), 4U);
  EXPECT_EQ(loadedWidth("x86-64-v3,x86-64"), UpToAVX);
  EXPECT_EQ(loadedWidth("x86-64-v2,x86-64-v3,x86-64-v4"), Best);
  EXPECT_EQ(loadedWidth("x86-64-v4,x86-64-v2,x86-64-v3"), Best);
  setenv("OCLC_AVX512", "0", /*replace=*/1);
  EXPECT_EQ(loadedWidth("x86-64-v2,x86-64-v3,x86-64-v4"), UpToAVX);
}

TEST(Binaries, APortableOneIsMadeAnewForABetterProcessor) {
  EXPECT_EQ(loadedWidth("x86-64"), loadedWidth("native"));
  EXPECT_EQ(loadedWidth("x86-64", "-fno-shortcut=on-demand"), 4U);
}

TEST(Binaries, TruncatedOrAlteredOnesAreRefused) {
  const std::string Binary = compileOffline({"--target=native"});
  OwnedProgram Program;
  ASSERT_EQ(load(Binary, Program), CL_SUCCESS);
  EXPECT_EQ(load(Binary + '\0', Program), CL_INVALID_BINARY);
  for (size_t I = 0; I < Binary.size(); ++I) {
    std::string Altered = Binary;
    Altered[I] ^= 1 << I % 8;
    ASSERT_EQ(load(Altered, Program), CL_INVALID_BINARY) << I;
    ASSERT_EQ(load(Binary.substr(0, I), Program),
              I ? CL_INVALID_BINARY : CL_INVALID_VALUE);
  }
}

TEST(Binaries, SPIRVIsBuilt) {
  std::string Module = compileOffline({"--target=spirv64"});
  EXPECT_EQ(answerOf(device().buildSPIRV(Module, "")), 42);
  EXPECT_REFUSED(CL_INVALID_VALUE, clCreateProgramWithIL, context(),
                 Module.data(), Module.size() - 1);
}

TEST(Binaries, KeepThatDenormalsAreZero) {
  constexpr char Source[] = "kernel void k(global int *Out) {"
                            "*Out = as_int(*Out * -FLT_MIN * 0.5f); }";
  auto Offline = [&](const char *Form, const char *Option) {
    return runCommand({compilerPath(), "-", "-o", "-", Form, Option}, Source);
  };
  for (auto [Option, Bits] :
       {std::pair("-cl-denorms-are-zero", 0), std::pair("-w", 1 << 22)})
    for (const std::string &Binary :
         {binaryOf(device().buildSource(Source, Option)), Offline("-c", Option),
          Offline("-create-library", Option),
          Offline("--target=aarch64", Option)})
      EXPECT_EQ(answerOf(device().buildBinary(Binary)), Bits);
}
