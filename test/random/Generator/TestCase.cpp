#include "Generator/TestCase.h"

#include "Framework/Random.h"
#include "Host/Error.h"
#include "Host/Kernel.h"
#include "Host/System.h"

#include <algorithm>

using namespace utest;

namespace fuzz {

const char Prelude[] = R"(#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define PARAMETERS global const uint *in, global uint *out, \
  global uint *narrow, global uint *counters, local uint *lent, int u0, uint u1
#ifdef REFERENCE
#define GENERIC private
#define ROWS(tag)
#define ROW(tag, i) ((i) ? second##tag + 1 : first##tag)
#define COLLECTIVE_MEMORY(size) local uint all[size];
#define FOLD(op, x, end) ({ all[lin] = x; barrier(CLK_LOCAL_MEM_FENCE); \
  uint sum = all[0]; for (int k = 1; k < end; k++) sum = op##_(sum, all[k]); \
  barrier(CLK_LOCAL_MEM_FENCE); sum; })
#define VLOAD(type, n, i, p) ({ global const type *from = (p) + (size_t)(i) * n; \
  type##n v; for (int k = 0; k < n; k++) ((private type *)&v)[k] = from[k]; v; })
#define VSTORE3(x, p) ({ uint3 v = x; (p)[0] = v.s0; (p)[1] = v.s1; (p)[2] = v.s2; })
#define add_(a, b) (a + b)
#define min_(a, b) (a < b ? a : b)
#define max_(a, b) (a > b ? a : b)
#define REDUCE(op, x) FOLD(op, x, count)
#define SCAN(op, x) FOLD(op, x, lin + 1)
#define ANY(x) REDUCE(max, (x))
#define BROADCAST(x, i) REDUCE(add, lin == i % get_local_size(0) ? x : 0)
#define ADD_BY_SCAN(x) atomic_add(&counters[1], x)
#define XOR_BY_REDUCTION(x) atomic_xor(&counters[5], x)
#define COUNT_BY_BALLOT(x) atomic_add(&counters[2], (x) != 0)
#define THERE_AND_BACK(x) (x)
#define LINEAR_ID lin
#else
#define GENERIC
#define ROWS(tag) constant int *constant rows##tag[] = {first##tag, second##tag + 1};
#define ROW(tag, i) rows##tag[i]
#define COLLECTIVE_MEMORY(size)
#define VLOAD(type, n, i, p) vload##n(i, p)
#define VSTORE3(x, p) vstore3(x, 0, p)
#define REDUCE(op, x) work_group_reduce_##op(x)
#define SCAN(op, x) work_group_scan_inclusive_##op(x)
#define ANY(x) (work_group_any(x) != 0)
#define BROADCAST(x, i) work_group_broadcast(x, i % get_local_size(0), 0, 0)
#define LANE get_sub_group_local_id()
#define ADD_BY_SCAN(x) ({ uint sum = sub_group_scan_inclusive_add(x); \
  if (LANE == get_sub_group_size() - 1) atomic_add(&counters[1], sum); })
#define XOR_BY_REDUCTION(x) ({ uint sum = sub_group_non_uniform_reduce_xor(x); \
  if (sub_group_elect()) atomic_xor(&counters[5], sum); })
#define COUNT_BY_BALLOT(x) ({ uint4 votes = sub_group_ballot(x); \
  if (sub_group_elect()) atomic_add(&counters[2], sub_group_ballot_bit_count(votes)); })
#define THERE_AND_BACK(x) ({ uint size = get_sub_group_size(); \
  sub_group_shuffle(sub_group_shuffle(x, (LANE + 1) % size), (LANE + size - 1) % size); })
#define LINEAR_ID (get_sub_group_id() * get_max_sub_group_size() + LANE)
#endif
)";

size_t TestCase::groupCount() const {
  size_t Count = 1;
  for (size_t D = 0; D != Global.size(); ++D)
    Count *= (Global[D] + Local[D] - 1) / Local[D];
  return Count;
}

size_t TestCase::localBytes() const { return 4 * product(Local); }

std::vector<std::string> TestCase::buffers() const {
  constexpr uint32_t Extremes[] = {0, ~0U, 1U << 31, ~0U >> 1};
  Random Dice(hashText(Name));
  std::vector<uint32_t> Input(InputWords + ZeroWords);
  for (unsigned I = 0; I != InputWords; ++I) {
    uint64_t Kind = Dice.below(100);
    Input[I] = Kind < 25   ? Dice.below(8)
               : Kind < 33 ? Extremes[Dice.below(4)]
                           : Dice.bits();
  }
  size_t Items = product(Global);
  // `out` has the work-items' slots, a word for each group, and then as much
  // for each group as `lent`. `narrow` has twenty longs for each work-item.
  return {std::string(reinterpret_cast<char *>(Input.data()), 4 * Input.size()),
          std::string(
              4 * Items * OutputSlots + groupCount() * (4 + localBytes()), 1),
          std::string(Items * 160, 2), std::string(4UL * 17, 0)};
}

constexpr std::string_view LaunchMark = "// launch ";

constexpr std::pair<std::string_view, std::vector<size_t> TestCase::*> Lists[] =
    {{"global=", &TestCase::Global},
     {"local=", &TestCase::Local},
     {"offset=", &TestCase::Offset},
     {"values=", &TestCase::Values}};

std::string describe(const TestCase &Case) {
  std::string Line = std::string(LaunchMark) + Case.Name + " ";
  for (auto [Label, Numbers] : Lists) {
    Line += Label;
    for (size_t Number : Case.*Numbers)
      Line += std::to_string(Number) + ",";
    Line.back() = ' ';
  }
  Line += Case.AnyLocalSize ? "any " : "";
  Line += Case.IsUniform ? "uniform " : "";
  Line.back() = '\n';
  return Line + plain(Case.Source);
}

static TestCase parseLaunch(const std::string &Line) {
  TestCase Case;
  for (std::string Word : splitWords(Line)) {
    Case.AnyLocalSize |= Word == "any";
    Case.IsUniform |= Word == "uniform";
    if (Case.Name.empty())
      Case.Name = Word;
    std::ranges::replace(Word, ',', ' ');
    for (auto [Label, Numbers] : Lists)
      if (Word.starts_with(Label))
        for (const std::string &Number : splitWords(Word.substr(Label.size())))
          (Case.*Numbers).push_back(strtoull(Number.c_str(), nullptr, 10));
  }
  size_t Dimensions = Case.Global.size();
  if (Case.Offset.empty())
    Case.Offset.resize(Dimensions);
  Case.Values.resize(2);
  if (!Dimensions || Case.Local.size() != Dimensions ||
      Case.Offset.size() != Dimensions || !product(Case.Local))
    fail("the launch '%s' lacks some sizes", Line.c_str());
  return Case;
}

std::vector<TestCase> parseCases(const std::string &Described) {
  std::vector<TestCase> Cases;
  for (size_t At = Described.find(LaunchMark); At != std::string::npos;) {
    At += LaunchMark.size();
    size_t LineEnd = std::min(Described.find('\n', At), Described.size() - 1);
    Cases.push_back(parseLaunch(Described.substr(At, LineEnd - At)));
    At = Described.find(LaunchMark, LineEnd);
    Cases.back().Source = Described.substr(LineEnd + 1, At - LineEnd - 1);
  }
  return Cases;
}

} // namespace fuzz
