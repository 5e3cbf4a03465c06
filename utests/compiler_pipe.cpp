// Pipes.

#include "Framework/UTest.h"

#include <set>

using namespace utest;

static OwnedMemory createPipe(Test &T, cl_uint PacketSize, cl_uint Packets) {
  return OwnedMemory(OCL_CREATE(clCreatePipe, T.device().context(), 0,
                                PacketSize, Packets, nullptr));
}

/// More work-items try than the pipe has room for, often enough that a ring
/// wraps around. What went in must come out.
static void testMoves(Test &T, size_t PacketSize) {
  constexpr size_t Group = 32, Room = 5 * Group, Items = 7 * Group;
  OwnedMemory Pipe = createPipe(T, PacketSize, Room);
  auto Move = [&](const std::string &Name, std::vector<char> Bytes) {
    Buffer Packets = T.buffer(Bytes), Moved = T.output(Int, Items);
    T.kernel(Name).run({{Items}, {Group}}, Pipe.get(), Packets, Moved);
    Bytes = Packets.read<char>();
    std::multiset<std::string> All;
    const char *Next = Bytes.data();
    for (cl_int HasMoved : Moved.read<cl_int>()) {
      if (HasMoved)
        All.emplace(Next, PacketSize);
      Next += PacketSize;
    }
    OCL_ASSERT_EQUAL(All.size(), Room, "the packets that %s moved",
                     Name.c_str());
    return All;
  };
  for (int Round = 0; Round < 3; ++Round) {
    std::vector<char> Bytes(Items * PacketSize);
    for (char &Byte : Bytes)
      Byte = char(T.random().bits());
    std::multiset<std::string> Written = Move(T.name() + "_write", Bytes);
    OCL_ASSERT(Move(T.name(), std::vector<char>(Bytes.size())) == Written);
  }
}

static void testCounts(Test &T) {
  OwnedMemory Pipe = createPipe(T, sizeof(cl_int), 10);
  Buffer Counts = T.output(UInt, 6);
  T.kernel(T.name() + "_write").run({{1}}, Pipe.get(), Counts);
  T.kernel().run({{1}}, Pipe.get(), Counts);
  OCL_ASSERT(Counts.read<cl_uint>() ==
             std::vector<cl_uint>({3, 10, 2, 10, 0, 0}));
}

static void addTests(const std::string &Prefix, Program Base) {
  Base.Needs += " __opencl_c_pipes __opencl_c_subgroups";
  Base.RunsOnGPUs = false;
  for (auto [Name, Move] : {std::pair("read_write", "MOVE_ALONE"),
                            {"reserve", "MOVE_ITEM"},
                            {"work_group_reserve", "MOVE_WORK_GROUP"},
                            {"sub_group_reserve", "MOVE_SUB_GROUP"}}) {
    KernelSet Set(Base);
    for (auto [Packet, Size] :
         {std::pair("char", 1), {"int", 4}, {"long4", 32}, {"odd", 7}})
      Set.add(Prefix + Name + "_" + Packet, "PIPE_TEST", {Move, Packet},
              [Size](Test &T) { testMoves(T, Size); });
  }
  KernelSet(Base).add(Prefix + "packets", "PIPE_COUNT_TEST", {}, testCounts);
}

MAKE_UTESTS(pipe) {
  addTests("compiler_pipe_",
           {.File = "compiler_pipe.cl", .Standard = OpenCLC3});
  addTests("cxx_pipe_", {.File = "cxx/pipe.clcpp", .Standard = OpenCLCXX});
  addTests(
      "cxx_pipe_storage_",
      {.File = "cxx/pipe.clcpp",
       .Standard = OpenCLCXX,
       .Options = "-DSTORED",
       .Needs = "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"});
}
