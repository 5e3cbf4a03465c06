// The host program of the tests of oclc-check:
//
//   oclc-launch SOURCE [BUILD OPTION | FILE | --save=FILE | --leak]...
//
// It builds SOURCE, or the .spv or .bin file made from it, and runs what the
// lines of this form in SOURCE ask for:
//
//   // launch: KERNEL GLOBAL LOCAL ARGUMENT...
//
// With `replay` in place of `launch`, it runs twice from a command buffer. A
// size is like 8 or 8x4. An argument is an int, `null`, `queue`, or KIND:N with
// one of the kinds of setArgument(), for N ints or N x N texels.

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

  void launch(const std::vector<std::string> &Words, bool IsRecorded);

private:
  cl_mem keep(cl_mem New) { return Memories.emplace_back(New).get(); }
  cl_mem buffer(cl_mem_flags Flags, size_t Size, void *Data) {
    return keep(clCreateBuffer(Target.context(), Flags, Size, Data, nullptr));
  }
  /// All their parameters are integers or pointers, which are passed alike.
  template <class Result = cl_int, class... Types>
  Result callExtension(const char *Name, Types... Arguments) {
    return reinterpret_cast<Result (*)(decltype(uintptr_t(Arguments))...)>(
        clGetExtensionFunctionAddressForPlatform(
            Target.info<cl_platform_id>(CL_DEVICE_PLATFORM), Name))(
        uintptr_t(Arguments)...);
  }
  void replay(const Kernel &Code, const Range &Items);
  int *shared(const std::string &Kind, const std::vector<int> &Data);
  int *unified(const std::string &Kind, const std::vector<int> &Data);
  void setArgument(Kernel &Code, unsigned Index, const std::string &Word);
  cl_mem memoryOf(const std::string &Kind, std::vector<int> &Data);

  const Device &Target;
  cl_program Program;
  std::deque<OwnedMemory> Memories;
  OwnedQueue OnDevice;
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

static bool has(const std::string &Kind, const char *Word) {
  return Kind.find(Word) != Kind.npos;
}

static cl_mem_flags accessOf(const std::string &Kind) {
  return has(Kind, "read-only")    ? CL_MEM_READ_ONLY
         : has(Kind, "write-only") ? CL_MEM_WRITE_ONLY
                                   : 0;
}

int *Launcher::shared(const std::string &Kind, const std::vector<int> &Data) {
  size_t Size = Data.size() * sizeof(int);
  cl_svm_mem_flags Grain =
      has(Kind, "coarse") ? 0 : CL_MEM_SVM_FINE_GRAIN_BUFFER;
  auto *Start = static_cast<int *>(
      clSVMAlloc(Target.context(), Grain | accessOf(Kind), Size, 0));
  auto Map = [&](size_t Part) {
    OCL_CALL(clEnqueueSVMMap, Target.queue(), CL_TRUE, CL_MAP_WRITE, Start,
             Part, 0, nullptr, nullptr);
    std::copy_n(Data.begin(), Part / sizeof(int), Start);
  };
  Map(has(Kind, "half") ? Size / 2 : Size);
  OCL_CALL(clEnqueueSVMUnmap, Target.queue(), Start, 0, nullptr, nullptr);
  if (has(Kind, "mapped"))
    Map(Size / 2);
  if (has(Kind, "freed")) {
    OCL_CALL(clFinish, Target.queue());
    clSVMFree(Target.context(), Start);
  }
  return Start + (has(Kind, "middle") ? Data.size() / 2 : 0);
}

/// Only the first half of the device's memory is written.
int *Launcher::unified(const std::string &Kind, const std::vector<int> &Data) {
  size_t Size = Data.size() * sizeof(int);
  bool IsDevices = has(Kind, "device");
  auto *Start = callExtension<int *>(
      IsDevices ? "clDeviceMemAllocINTEL" : "clSharedMemAllocINTEL",
      Target.context(), Target.id(), nullptr, Size, 0, nullptr);
  if (IsDevices)
    checkStatus(callExtension("clEnqueueMemcpyINTEL", Target.queue(), CL_TRUE,
                              Start, Data.data(), Size / 2, 0, nullptr,
                              nullptr),
                "copying");
  else
    std::ranges::copy(Data, Start);
  if (has(Kind, "freed"))
    checkStatus(callExtension("clMemFreeINTEL", Target.context(), Start),
                "freeing");
  return Start;
}

cl_mem Launcher::memoryOf(const std::string &Kind, std::vector<int> &Data) {
  cl_command_queue Queue = Target.queue();
  size_t Size = Data.size() * sizeof(int);
  if (Kind == "again")
    return Memories[Memories.size() - Data.size()].get();
  if (Kind == "pipe")
    return keep(OCL_CREATE(clCreatePipe, Target.context(), 0, sizeof(int),
                           Data.size(), nullptr));
  if (Kind.starts_with("image")) {
    cl_image_format Format = {CL_RGBA, CL_FLOAT};
    cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, Data.size(), Data.size()};
    cl_mem New = keep(
        clCreateImage(Target.context(), 0, &Format, &Shape, nullptr, nullptr));
    size_t Origin[] = {1, 1, 0}, Region[] = {2, 2, 1}, Pitch = 0;
    if (has(Kind, "mapped"))
      OCL_CREATE(clEnqueueMapImage, Queue, New, CL_TRUE, CL_MAP_READ, Origin,
                 Region, &Pitch, nullptr, 0, nullptr, nullptr);
    return New;
  }
  if (Kind.starts_with("over-svm"))
    return buffer(CL_MEM_USE_HOST_PTR, Size, shared(Kind, Data));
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
  if (Kind == "staged") {
    // The host fills it in a mapped buffer, into which it has first read it.
    void *Stage =
        OCL_CREATE(clEnqueueMapBuffer, Queue, buffer(0, Size, nullptr), CL_TRUE,
                   CL_MAP_WRITE, 0, Size, 0, nullptr, nullptr);
    cl_mem New = buffer(0, Size, nullptr);
    OCL_CALL(clEnqueueReadBuffer, Queue, New, CL_TRUE, 0, Size, Stage, 0,
             nullptr, nullptr);
    std::ranges::copy(Data, static_cast<int *>(Stage));
    OCL_CALL(clEnqueueWriteBuffer, Queue, New, CL_TRUE, 0, Size, Stage, 0,
             nullptr, nullptr);
    return New;
  }
  if (Kind.starts_with("holder")) {
    void *Pointer = shared(Kind, Data);
    return buffer(CL_MEM_COPY_HOST_PTR, sizeof(Pointer),
                  static_cast<void *>(&Pointer));
  }
  cl_mem New = buffer(CL_MEM_COPY_HOST_PTR | accessOf(Kind), Size, Data.data());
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
  if (Word == "queue") {
    const cl_queue_properties List[] = {
        CL_QUEUE_PROPERTIES,
        CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    OnDevice = OwnedQueue(OCL_CREATE(clCreateCommandQueueWithProperties,
                                     Target.context(), Target.id(), List));
    return Code.set(Index, OnDevice.get());
  }
  if (Colon == Word.npos)
    return Code.set(Index, std::stoi(Word));
  std::string Kind = Word.substr(0, Colon);
  std::vector<int> &Data =
      HostData.emplace_back(std::stoul(Word.substr(Colon + 1)));
  if (Kind == "iota")
    std::iota(Data.begin(), Data.end(), 0);
  if (Kind == "local")
    return Code.set(Index, LocalBytes{Data.size() * sizeof(int)});
  int *Pointer = Kind == "host"            ? Data.data()
                 : Kind.starts_with("svm") ? shared(Kind, Data)
                 : Kind.starts_with("usm") ? unified(Kind, Data)
                                           : nullptr;
  if (!Pointer)
    return Code.set(Index, memoryOf(Kind, Data));
  OCL_CALL(clSetKernelArgSVMPointer, Code.get(), Index, Pointer);
}

void Launcher::replay(const Kernel &Code, const Range &Items) {
  cl_command_queue Queue = Target.queue();
  void *Commands = callExtension<void *>("clCreateCommandBufferKHR", 1, &Queue,
                                         nullptr, nullptr);
  checkStatus(callExtension("clCommandNDRangeKernelKHR", Commands, nullptr,
                            nullptr, Code.get(), Items.Global.size(), nullptr,
                            Items.Global.data(), Items.Local.data(), 0, nullptr,
                            nullptr, nullptr),
              "recording");
  checkStatus(callExtension("clFinalizeCommandBufferKHR", Commands),
              "finalising");
  for (int Round = 0; Round < 2; ++Round) {
    checkStatus(callExtension("clEnqueueCommandBufferKHR", 0, nullptr, Commands,
                              0, nullptr, nullptr),
                "replaying");
    OCL_CALL(clFinish, Queue);
  }
  callExtension("clReleaseCommandBufferKHR", Commands);
}

void Launcher::launch(const std::vector<std::string> &Words, bool IsRecorded) {
  Kernel Code(Target, Program, Words.at(0));
  for (unsigned Index = 3; Index < Words.size(); ++Index)
    setArgument(Code, Index - 3, Words[Index]);
  Range Items = {sizesOf(Words.at(1)), sizesOf(Words.at(2))};
  if (IsRecorded)
    return replay(Code, Items);
  Code.enqueue(Items);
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
  for (std::string Line; getline(Lines, Line);)
    if (bool IsRecorded = Line.starts_with("// replay: ");
        IsRecorded || Line.starts_with("// launch: "))
      Kernels.launch(splitWords(Line.substr(Line.find(':') + 1)), IsRecorded);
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
