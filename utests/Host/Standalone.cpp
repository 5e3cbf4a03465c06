#include "Host/Standalone.h"

#include "Host/Error.h"
#include "Host/Query.h"
#include "Host/System.h"
#include "Standalone/oclc.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <dlfcn.h>
#include <filesystem>
#include <optional>

namespace utest {

/// Calls a function with the arguments to which Values point.
using Caller = int(const oclc_range *, const void *const *Values);

static constexpr char CallerSource[] = R"(
#include "kernels.h"

template <class T> static T take(const void *Value) {
  T Result;
  __builtin_memcpy(&Result, Value, sizeof Result);
  return Result;
}

// Only braces evaluate arguments in order.
struct Call {
  template <class F, class... T> Call(F Function, T... Arguments)
      : Status(Function(Arguments...)) {}
  int Status;
};

template <class... T>
static int call(int (*Function)(const oclc_range *, T...),
                const oclc_range *Range, const void *const *Values) {
  return Call{Function, Range, take<T>(*Values++)...}.Status;
}

#define CALLER(Name)                                                           \
  extern "C" int call_##Name(const oclc_range *R, const void *const *V) {      \
    return call(k_##Name, R, V);                                               \
  }
)";

static std::optional<Standalone> Current;

template <class T> static T valueOf(const std::string &Bytes) {
  T Value{};
  memcpy(static_cast<void *>(&Value), Bytes.data(), Bytes.size());
  return Value;
}

template <class T> static std::string bytesOf(const T &Value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some values are pointers.
  return {reinterpret_cast<const char *>(&Value), sizeof Value};
}

namespace {

struct TemporaryFolder {
  TemporaryFolder() {
    if (!mkdtemp(Path.data()))
      fail("cannot make the folder '%s': %s", Path.c_str(), strerror(errno));
  }
  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder() {
    std::error_code Ignored;
    std::filesystem::remove_all(Path, Ignored);
  }

  std::string Path = std::filesystem::temp_directory_path() / "utest-XXXXXX";
};

/// The memory objects of one call, as the host sees them.
class Mappings {
public:
  explicit Mappings(cl_command_queue Queue) : Queue(Queue) {}
  Mappings(const Mappings &) = delete;
  ~Mappings() {
    for (auto [Memory, Address] : Mapped)
      clEnqueueUnmapMemObject(Queue, Memory, Address, 0, nullptr, nullptr);
  }

  void *mapBuffer(cl_mem Memory);
  const oclc_image *mapImage(cl_mem Memory);

private:
  static constexpr cl_map_flags Access = CL_MAP_READ | CL_MAP_WRITE;

  cl_command_queue Queue;
  std::map<cl_mem, void *> Mapped;
  std::deque<oclc_image> Images;
};

} // namespace

void *Mappings::mapBuffer(cl_mem Memory) {
  if (Memory && !Mapped.contains(Memory))
    Mapped[Memory] =
        OCL_CREATE(clEnqueueMapBuffer, Queue, Memory, CL_TRUE, Access, 0,
                   query<size_t>(clGetMemObjectInfo, Memory, CL_MEM_SIZE), 0,
                   nullptr, nullptr);
  return Memory ? Mapped[Memory] : nullptr;
}

const oclc_image *Mappings::mapImage(cl_mem Memory) {
  auto Size = [&](cl_image_info Name) {
    return std::max<size_t>(query<size_t>(clGetImageInfo, Memory, Name), 1);
  };
  auto Format = query<cl_image_format>(clGetImageInfo, Memory, CL_IMAGE_FORMAT);
  oclc_image &Image = Images.emplace_back(oclc_image{
      nullptr, Format.image_channel_order, Format.image_channel_data_type,
      Size(CL_IMAGE_WIDTH), Size(CL_IMAGE_HEIGHT),
      Size(CL_IMAGE_DEPTH) * Size(CL_IMAGE_ARRAY_SIZE)});
  size_t Origin[3] = {}, Region[] = {Image.width, Image.height, Image.depth};
  if (query<cl_mem_object_type>(clGetMemObjectInfo, Memory, CL_MEM_TYPE) ==
      CL_MEM_OBJECT_IMAGE1D_ARRAY)
    std::swap(Region[1], Region[2]);
  Image.pixels = Mapped[Memory] = OCL_CREATE(
      clEnqueueMapImage, Queue, Memory, CL_TRUE, Access, Origin, Region,
      &Image.row_pitch, &Image.slice_pitch, 0, nullptr, nullptr);
  return &Image;
}

static oclc_sampler samplerOf(cl_sampler Handle) {
  auto Get = [&](cl_sampler_info Name) {
    return query<cl_uint>(clGetSamplerInfo, Handle, Name);
  };
  constexpr oclc_sampler Modes[] = {
      OCLC_ADDRESS_NONE, OCLC_ADDRESS_CLAMP_TO_EDGE, OCLC_ADDRESS_CLAMP,
      OCLC_ADDRESS_REPEAT, OCLC_ADDRESS_MIRRORED_REPEAT};
  return Modes[Get(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE] |
         (Get(CL_SAMPLER_NORMALIZED_COORDS) ? OCLC_NORMALIZED_COORDS_TRUE : 0) |
         (Get(CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR
              ? OCLC_FILTER_LINEAR
              : OCLC_FILTER_NEAREST);
}

/// From the bytes that OpenCL takes to those that the C function does.
static std::string translate(cl_kernel Launched, cl_uint Index,
                             const std::string &Given, Mappings &Memory) {
  auto Get = [&](cl_kernel_arg_info Name) {
    return query<cl_uint>(clGetKernelArgInfo, Launched, Index, Name);
  };
  if (Get(CL_KERNEL_ARG_ACCESS_QUALIFIER) != CL_KERNEL_ARG_ACCESS_NONE)
    return bytesOf(Memory.mapImage(valueOf<cl_mem>(Given)));
  if (queryText(clGetKernelArgInfo, Launched, Index, CL_KERNEL_ARG_TYPE_NAME) ==
      "sampler_t")
    return bytesOf(samplerOf(valueOf<cl_sampler>(Given)));
  cl_uint Space = Get(CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  if (Space == CL_KERNEL_ARG_ADDRESS_GLOBAL ||
      Space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
    return bytesOf(Memory.mapBuffer(valueOf<cl_mem>(Given)));
  return Given;
}

Standalone::Standalone(cl_program Twin, void *Library)
    : Twin(Twin), Library(Library) {}

Standalone::~Standalone() { dlclose(Library); }

void Standalone::load(cl_program Twin, const Compiler &Compile) {
  Current.reset();
  TemporaryFolder Folder;
  std::string Object = Folder.Path + "/kernels.o", Path = Object + ".so";
  writeFile(Object, Compile({"--standalone", "--prefix=k_",
                             "--header=" + Folder.Path + "/kernels.h"}));
  std::string Source = CallerSource;
  std::string Names =
      queryText(clGetProgramInfo, Twin, CL_PROGRAM_KERNEL_NAMES);
  std::ranges::replace(Names, ';', ' ');
  for (const std::string &Name : splitWords(Names))
    Source += "CALLER(" + Name + ")\n";
  runCommand({"c++", "-shared", "-fPIC", "-fno-exceptions", "-nodefaultlibs",
              "-I", Folder.Path, Object, "-x", "c++", "-", "-lc", "-o", Path},
             Source);
  void *Library = dlopen(Path.c_str(), RTLD_NOW);
  if (!Library)
    fail("%s", dlerror());
  Current.emplace(Twin, Library);
}

Standalone *Standalone::of(cl_kernel Launched) {
  bool IsOurs =
      Current && query<cl_program>(clGetKernelInfo, Launched,
                                   CL_KERNEL_PROGRAM) == Current->Twin;
  return IsOurs ? &*Current : nullptr;
}

void Standalone::set(cl_kernel Launched, unsigned Index, const void *Data,
                     size_t Size) {
  std::vector<std::string> &Own = Arguments[Launched];
  Own.resize(query<cl_uint>(clGetKernelInfo, Launched, CL_KERNEL_NUM_ARGS));
  Own[Index] =
      Data ? std::string(static_cast<const char *>(Data), Size) : bytesOf(Size);
}

void Standalone::run(cl_kernel Launched, cl_command_queue Queue,
                     const Range &Items) {
  oclc_range Given = {};
  std::ranges::copy(Items.Global, Given.global);
  std::ranges::copy(Items.Local, Given.local);
  std::ranges::copy(Items.Offset, Given.offset);
  Mappings Memory(Queue);
  std::deque<std::string> Bytes;
  std::vector<const void *> Values;
  auto Count = query<cl_uint>(clGetKernelInfo, Launched, CL_KERNEL_NUM_ARGS);
  Values.reserve(Count);
  for (cl_uint Index = 0; Index < Count; ++Index)
    Values.push_back(
        Bytes
            .emplace_back(translate(Launched, Index,
                                    Arguments[Launched].at(Index), Memory))
            .data());
  std::string Name =
      queryText(clGetKernelInfo, Launched, CL_KERNEL_FUNCTION_NAME);
  auto *Call =
      reinterpret_cast<Caller *>(dlsym(Library, ("call_" + Name).c_str()));
  auto *Explain = reinterpret_cast<decltype(oclc_status_text) *>(
      dlsym(Library, "oclc_status_text"));
  if (int Status = Call(&Given, Values.data()))
    fail("%s returned %d: %s", Name.c_str(), Status, Explain(Status));
}

} // namespace utest
