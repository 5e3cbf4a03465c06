// Binaries, objects and libraries of earlier formats, from Stored/.

#include "Fixture.h"

#include <cfloat>

using namespace utest;

/// The parameter is the format.
using Stored = testing::TestWithParam<int>;
INSTANTIATE_TEST_SUITE_P(Format, Stored, testing::Values(1, 2),
                         testing::PrintToStringParamName());

static std::string pathOf(const std::string &File) {
  return OCLC_STORED_FOLDER "/" + std::to_string(Stored::GetParam()) + "/" +
         File;
}

static OwnedProgram load(const std::string &File) {
  std::string Binary = readFile(pathOf(File));
  const auto *Bytes = reinterpret_cast<const unsigned char *>(Binary.data());
  size_t Size = Binary.size();
  cl_device_id Id = device().id();
  return OwnedProgram(OCL_CREATE(clCreateProgramWithBinary, context(), 1, &Id,
                                 &Size, &Bytes, nullptr));
}

static OwnedProgram linkInRuntime(const std::vector<std::string> &Files) {
  std::vector<OwnedProgram> Parts;
  std::vector<cl_program> Handles;
  Handles.reserve(Files.size());
  for (const std::string &File : Files)
    Handles.push_back(Parts.emplace_back(load(File)).get());
  return OwnedProgram(OCL_CREATE(clLinkProgram, context(), 0, nullptr, "",
                                 Handles.size(), Handles.data(), nullptr,
                                 nullptr));
}

static std::string linkInOclc(const std::vector<std::string> &Files,
                              const char *Target = "--target=native") {
  std::vector<std::string> Command = {compilerPath(), Target, "-o", "-"};
  for (const std::string &File : Files)
    Command.push_back(pathOf(File));
  return runCommand(Command, "");
}

static constexpr const char *Writers[] = {".oclc", ".runtime"};

/// Checks the program as each writer left it, and on each way to the device.
static void forEachRoute(const std::string &Name,
                         void (*Check)(const OwnedProgram &)) {
  for (const char *Writer : Writers) {
    SCOPED_TRACE(Writer);
    std::string Binary = Name + Writer + ".bin", Object = Name + Writer + ".o";
    Check(device().buildBinary(readFile(pathOf(Binary))));
    Check(load(Binary));
    Check(linkInRuntime({Object}));
    for (const std::string &File : {Binary, Object})
      Check(device().buildBinary(linkInOclc({File})));
  }
}

static void checkBarrier(const OwnedProgram &Program) {
  Buffer Data = bufferOf(sequence(40));
  Kernel(device(), Program.get(), "reverse").run({{40}, {40}}, Data);
  Ints Reversed = sequence(40);
  std::ranges::reverse(Reversed);
  EXPECT_EQ(Data.read<int>(), Reversed);
}

static void checkImages(const OwnedProgram &Program) {
  const cl_image_format Format = {CL_R, CL_SIGNED_INT32};
  const cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, 4, 1};
  Ints From = {1, 2, 3, 4}, To(4);
  auto ImageOf = [&](Ints &Texels) {
    return OwnedMemory(OCL_CREATE(clCreateImage, context(), CL_MEM_USE_HOST_PTR,
                                  &Format, &Shape, Texels.data()));
  };
  OwnedMemory Source = ImageOf(From), Target = ImageOf(To);
  Kernel(device(), Program.get(), "sample")
      .run({{4}}, Source.get(), Target.get());
  const size_t Origin[3] = {}, Region[] = {4, 1, 1};
  OCL_CALL(clEnqueueReadImage, queue(), Target.get(), CL_TRUE, Origin, Region,
           0, 0, To.data(), NO_EVENTS);
  EXPECT_EQ(To, Ints({4, 6, 8, 8}));
}

static void checkPrintf(const OwnedProgram &Program) {
  std::string Printed;
  {
    CapturedOutput Output;
    Kernel(device(), Program.get(), "print").run({{1}}, 7);
    OCL_CALL(clFinish, queue());
    Printed = Output.text();
  }
  EXPECT_EQ(Printed, "old 7 2.5 3,4\n");
}

static void checkFeatures(const OwnedProgram &Program) {
  checkBarrier(Program);
  checkImages(Program);
  checkPrintf(Program);
  // A program-scope variable counts the launches.
  EXPECT_EQ(answerOf(Program), 61);
  EXPECT_EQ(answerOf(Program), 74);
}

TEST_P(Stored, HasBarriersImagesPrintfAndVariables) {
  forEachRoute("features", checkFeatures);
}

TEST_P(Stored, BecomesSPIRV) {
  for (const char *File : {"features.oclc.o", "features.runtime.bin"})
    checkFeatures(
        device().buildSPIRV(linkInOclc({File}, "--target=spirv64"), ""));
}

TEST_P(Stored, RunsConstructors) {
  forEachRoute("constructors", [](const OwnedProgram &Program) {
    EXPECT_EQ(answerOf(Program), 42);
  });
}

TEST_P(Stored, FlushesDenormals) {
  forEachRoute("denormals", [](const OwnedProgram &Program) {
    const float Values[] = {FLT_MIN, 3};
    Buffer Data(device(), Values, sizeof Values);
    Kernel(device(), Program.get(), "k").run({{2}}, Data);
    EXPECT_EQ(Data.read<float>(), std::vector({0.0F, 1.5F}));
  });
}

TEST_P(Stored, GivesEachItemATicket) {
  forEachRoute("tickets", [](const OwnedProgram &Program) {
    Buffer Tickets = bufferOf(Ints(129));
    Kernel(device(), Program.get(), "k")
        .run({{128}, {64}}, bufferOf({0}), Tickets);
    // The first word has counted them.
    Ints Drawn = Tickets.read<int>();
    std::ranges::sort(Drawn);
    EXPECT_EQ(Drawn, sequence(129));
  });
}

TEST_P(Stored, ObjectsLinkWithLibraries) {
  for (std::string Object : Writers)
    for (std::string Library : Writers) {
      std::vector<std::string> Files = {"caller" + Object + ".o",
                                        "callee" + Library + ".lib"};
      EXPECT_EQ(answerOf(linkInRuntime(Files)), 42);
      EXPECT_EQ(answerOf(device().buildBinary(linkInOclc(Files))), 42);
    }
}

TEST_P(Stored, LibrariesLinkWithNewSources) {
  EXPECT_EQ(answerOf(device().buildBinary(
                linkInOclc({"../caller.cl", "callee.runtime.lib"}))),
            42);
}

TEST(StoredCode, OfFormat2NeedsNoCompiler) {
  useWatchedCompiler();
  std::filesystem::remove(CompilerScript);
  checkFeatures(device().buildBinary(
      readFile(OCLC_STORED_FOLDER "/2/features.oclc.bin")));
}
