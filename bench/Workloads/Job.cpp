#include "Workloads/Workloads.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <numeric>

namespace bench {

int Job::scaled(int Size, int Unit, int Power) const {
  double Units = Size * std::pow(Scale, 1.0 / Power) / Unit;
  return std::max(1, int(std::lround(Units))) * Unit;
}

std::string Job::Check::findFault(const void *Result, bool Thorough) const {
  // Steps of the golden ratio, prime to the count, reach every value once and
  // spread any prefix evenly. The walk starts at the last value, which is where
  // a ragged tail goes wrong.
  size_t Step = size_t(Count * 0.6180339887) | 1;
  while (std::gcd(Step, Count) != 1)
    ++Step;
  std::clock_t Deadline = std::clock() + CLOCKS_PER_SEC / 50;

  size_t Seen = 0, Wrong = 0;
  char First[100] = "";
  for (size_t I = Count - 1; Seen != Count; I = (I + Step) % Count) {
    double Got = Actual(Result, I), Wanted = Expected(I);
    double Limit = Allowed.Error * std::max(1.0, std::abs(Wanted));
    if (!(std::abs(Got - Wanted) <= Limit) && !Wrong++)
      std::snprintf(First, sizeof First, "element %zu is %.10g, not %.10g", I,
                    Got, Wanted);
    if (++Seen % 512 == 0 && !Thorough && std::clock() > Deadline)
      break;
  }
  if (Wrong <= Allowed.Outliers * Seen)
    return "";
  return std::to_string(Wrong) + " of " + std::to_string(Seen) +
         " values are wrong: " + First;
}

Workloads allWorkloads() {
  Workloads All;
  for (auto *Family : {streamWorkloads, matrixWorkloads, groupWorkloads,
                       sortWorkloads, irregularWorkloads, arithmeticWorkloads,
                       domainWorkloads, modelWorkloads, algorithmWorkloads})
    for (Workload &Member : Family())
      All.push_back(std::move(Member));
  return All;
}

Workload findWorkload(const std::string &Name) {
  Workloads All = allWorkloads();
  return *std::ranges::find(All, Name, &Workload::Name);
}

} // namespace bench
