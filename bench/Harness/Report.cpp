#include "Harness/Report.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <sys/resource.h>

namespace bench {

constexpr int NameWidth = 32, CellWidth = 13;

void Table::add(const std::string &Row, const std::vector<Cell> &Cells) {
  if (!HasRows) {
    printf("\n%s (%s)\n%-*s", Title.c_str(), Shown.Name, NameWidth, "");
    for (const Column &Head : Columns)
      printf("%*s", CellWidth, Head.Name.c_str());
    printf("%*s\n", CellWidth, "ratio");
  }
  HasRows = true;
  ++Run.Rows;

  double Ours = INFINITY, Peers = INFINITY;
  printf("%-*s", NameWidth, Row.c_str());
  for (size_t I = 0; I != Cells.size(); ++I) {
    if (!Cells[I].Value) {
      printf("%*s", CellWidth, "failed");
      Run.Failures += Columns[I].IsOurs;
      continue;
    }
    printf("%*.3f", CellWidth, *Cells[I].Value * Shown.Factor);
    double &Best = Columns[I].IsOurs ? Ours : Peers;
    Best = std::min(Best, *Cells[I].Value);
  }
  if (std::isfinite(Ours) && std::isfinite(Peers)) {
    Ratios.emplace_back(Peers / Ours, Row);
    printf("%*.2f", CellWidth, Peers / Ours);
  }
  printf("\n");
  for (size_t I = 0; I != Cells.size(); ++I)
    if (!Cells[I].Value)
      printf("    %s: %.*s\n", Columns[I].Name.c_str(),
             Columns[I].IsOurs ? 2000 : 200, Cells[I].Fault.c_str());
  fflush(stdout);
}

Table::~Table() {
  if (Ratios.size() < 2)
    return;
  double Logarithms = 0;
  for (const auto &[Ratio, Row] : Ratios)
    Logarithms += std::log(Ratio);
  const auto &[Worst, WorstRow] = *std::ranges::min_element(Ratios);
  printf("geometric mean of %zu ratios: %.2f; lowest: %.2f (%s)\n",
         Ratios.size(), std::exp(Logarithms / Ratios.size()), Worst,
         WorstRow.c_str());
}

double now() {
  timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec + Time.tv_nsec * 1e-9;
}

double secondsOfChildren() {
  rusage Usage;
  getrusage(RUSAGE_CHILDREN, &Usage);
  return Usage.ru_utime.tv_sec + Usage.ru_stime.tv_sec +
         1e-6 * (Usage.ru_utime.tv_usec + Usage.ru_stime.tv_usec);
}

} // namespace bench
