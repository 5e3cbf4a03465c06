// The host program of the tests of oclc-check:
//
//   oclc-launch SOURCE [BUILD OPTION | FILE | --save=FILE | --leak]...
//
// It builds SOURCE, or the .spv or .bin file made from it, and runs what the
// lines of this form in SOURCE ask for:
//
//   // launch: KERNEL GLOBAL LOCAL ARGUMENT...
//
// A size is like 8 or 8x4. An argument is an int, `null`, or KIND:N with one of
// the kinds of setArgument(), for N ints or N x N texels.

#include "Host/Error.h"
#include "Host/Kernel.h"
#include "Host/System.h"

#include <algorithm>
#include <deque>
#include <iostream>
#include <numeric>
#include <sstream>

using namespace utest;

namespace {

class Launcher {
public:
  Launcher(const Device &Target, cl_program Program)
      : Target(Target), Program(Program) {}

  void launch(const std::vector<std::string> &Words);

private:
  cl_mem keep(cl_mem New) { return Memories.emplace_back(New).get(); }
  cl_mem buffer(cl_mem_flags Flags, size_t Size, void *Data) {
    return keep(clCreateBuffer(Target.context(), Flags, Size, Data, nullptr));
  }
  void *shared(const std::vector<int> &Data);
  void setArgument(Kernel &Code, unsigned Index, const std::string &Word);
  cl_mem memoryOf(const std::string &Kind, std::vector<int> &Data);

  const Device &Target;
  cl_program Program;
  std::deque<OwnedMemory> Memories;
  std::deque<std::vector<int>> HostData;
};

} // namespace

static std::vector<size_t> sizesOf(const std::string &Word) {
  std::vector<size_t> Sizes;
  std::istringstream In(Word);
  for (std::string Each; getline(In, Each, 'x');)
    Sizes.push_back(std::stoul(Each));
  return Sizes;
}

void *Launcher::shared(const std::vector<int> &Data) {
  auto *Start = static_cast<int *>(clSVMAlloc(Target.context(),
                                              CL_MEM_SVM_FINE_GRAIN_BUFFER,
                                              Data.size() * sizeof(int), 0));
  std::ranges::copy(Data, Start);
  return Start;
}

cl_mem Launcher::memoryOf(const std::string &Kind, std::vector<int> &Data) {
  cl_command_queue Queue = Target.queue();
  size_t Size = Data.size() * sizeof(int);
  if (Kind == "again")
    return Memories[Memories.size() - Data.size()].get();
  if (Kind == "image") {
    cl_image_format Format = {CL_RGBA, CL_FLOAT};
    cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, Data.size(), Data.size()};
    return keep(
        clCreateImage(Target.context(), 0, &Format, &Shape, nullptr, nullptr));
  }
  if (Kind == "sub") {
    std::vector<char> Zeros(Size + 256);
    cl_buffer_region Part = {128, Size};
    return keep(clCreateSubBuffer(
        buffer(CL_MEM_COPY_HOST_PTR, Zeros.size(), Zeros.data()), 0,
        CL_BUFFER_CREATE_TYPE_REGION, &Part, nullptr));
  }
  if (Kind == "fresh" || Kind == "half" || Kind == "copy-of-half") {
    cl_mem New = buffer(0, Size, nullptr);
    if (Kind != "fresh")
      OCL_CALL(clEnqueueWriteBuffer, Queue, New, CL_TRUE, 0, Size / 2,
               Data.data(), 0, nullptr, nullptr);
    if (Kind != "copy-of-half")
      return New;
    cl_mem Copy = buffer(0, Size, nullptr);
    OCL_CALL(clEnqueueCopyBuffer, Queue, New, Copy, 0, 0, Size, 0, nullptr,
             nullptr);
    return Copy;
  }
  if (Kind == "holder") {
    void *Pointer = shared(Data);
    return buffer(CL_MEM_COPY_HOST_PTR, sizeof(Pointer),
                  static_cast<void *>(&Pointer));
  }
  cl_mem New =
      buffer(CL_MEM_COPY_HOST_PTR | (Kind == "read-only"    ? CL_MEM_READ_ONLY
                                     : Kind == "write-only" ? CL_MEM_WRITE_ONLY
                                                            : 0),
             Size, Data.data());
  if (Kind == "half-mapped")
    clEnqueueMapBuffer(Queue, New, CL_TRUE, CL_MAP_WRITE, 0, Size / 2, 0,
                       nullptr, nullptr, nullptr);
  return New;
}

void Launcher::setArgument(Kernel &Code, unsigned Index,
                           const std::string &Word) {
  size_t Colon = Word.find(':');
  if (Word == "null")
    return Code.set(Index, cl_mem());
  if (Colon == Word.npos)
    return Code.set(Index, std::stoi(Word));
  std::string Kind = Word.substr(0, Colon);
  std::vector<int> &Data =
      HostData.emplace_back(std::stoul(Word.substr(Colon + 1)));
  if (Kind == "iota")
    std::iota(Data.begin(), Data.end(), 0);
  if (Kind == "local")
    return Code.set(Index, LocalBytes{Data.size() * sizeof(int)});
  if (Kind != "svm" && Kind != "svm-middle" && Kind != "freed" &&
      Kind != "host")
    return Code.set(Index, memoryOf(Kind, Data));
  auto *Pointer =
      Kind == "host" ? Data.data() : static_cast<int *>(shared(Data));
  OCL_CALL(clSetKernelArgSVMPointer, Code.get(), Index,
           Pointer + (Kind == "svm-middle" ? Data.size() / 2 : 0));
  if (Kind == "freed")
    clSVMFree(Target.context(), Pointer);
}

void Launcher::launch(const std::vector<std::string> &Words) {
  Kernel Code(Target, Program, Words.at(0));
  for (unsigned Index = 3; Index < Words.size(); ++Index)
    setArgument(Code, Index - 3, Words[Index]);
  Code.enqueue({sizesOf(Words.at(1)), sizesOf(Words.at(2))});
  OCL_CALL(clFinish, Target.queue());
}

static void save(cl_program Program, const std::string &Path) {
  size_t Size = 0;
  OCL_CALL(clGetProgramInfo, Program, CL_PROGRAM_BINARY_SIZES, sizeof(Size),
           &Size, nullptr);
  std::string Binary(Size, '\0');
  char *Start = Binary.data();
  OCL_CALL(clGetProgramInfo, Program, CL_PROGRAM_BINARIES, sizeof(Start),
           static_cast<void *>(&Start), nullptr);
  writeFile(Path, Binary);
}

static void run(const std::vector<std::string> &Arguments) {
  Device Target(std::string(OwnPlatform), 0);
  std::string Source = readFile(Arguments.at(1)), Options, Input, Saved;
  bool Leaks = false;
  for (size_t Next = 2; Next < Arguments.size(); ++Next)
    if (const std::string &Word = Arguments[Next]; Word.starts_with("--save="))
      Saved = Word.substr(Word.find('=') + 1);
    else if (Word == "--leak")
      Leaks = true;
    else if (Word.starts_with("-"))
      Options += " " + Word;
    else
      Input = Word;
  OwnedProgram Program = Input.empty() ? Target.buildSource(Source, Options)
                         : Input.ends_with(".spv")
                             ? Target.buildSPIRV(readFile(Input), Options)
                             : Target.buildBinary(readFile(Input));
  if (Leaks)
    clRetainProgram(Program.get());
  if (!Saved.empty())
    save(Program.get(), Saved);
  Launcher Kernels(Target, Program.get());
  std::istringstream Lines(Source);
  constexpr std::string_view Mark = "// launch: ";
  for (std::string Line; getline(Lines, Line);)
    if (Line.starts_with(Mark))
      Kernels.launch(splitWords(Line.substr(Mark.size())));
}

int main(int Count, char **Arguments) {
  constexpr int Failed = 3;
  try {
    run({Arguments, Arguments + Count});
  } catch (const Failure &Caught) {
    std::cerr << "oclc-launch: " << Caught.Message << "\n";
    return Failed;
  }
}
