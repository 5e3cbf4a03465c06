// Tables of costs, ours beside the peers', printed a row at a time.
#pragma once

#include "Harness/Options.h"

#include <optional>

namespace bench {

/// What the sections of one run share.
struct Session {
  Options Given;
  unsigned Rows = 0;
  /// Measurements of ours that failed. A peer's failure is only reported.
  unsigned Failures = 0;
};

struct Column {
  std::string Name;
  bool IsOurs = false;
};

/// A cost, where less is better, or the reason why there is none.
struct Cell {
  std::optional<double> Value;
  std::string Fault;
};

struct Unit {
  const char *Name;
  /// What a value in seconds or bytes is multiplied by.
  double Factor;
};

inline constexpr Unit Milliseconds = {"ms", 1e3}, Microseconds = {"us", 1e6},
                      Nanoseconds = {"ns", 1e9}, Mebibytes = {"MiB", 0x1p-20};

/// A row's ratio is the best peer's cost over ours, so above 1 we lead. The
/// table ends with the ratios' geometric mean, and is silent if it has no row.
class Table {
public:
  Table(Session &Run, std::string Title, Unit Shown,
        std::vector<Column> Columns)
      : Run(Run), Title(std::move(Title)), Shown(Shown),
        Columns(std::move(Columns)) {}
  Table(const Table &) = delete;
  ~Table();

  /// \p Cells has one entry for each column.
  void add(const std::string &Row, const std::vector<Cell> &Cells);

private:
  Session &Run;
  std::string Title;
  Unit Shown;
  std::vector<Column> Columns;
  bool HasRows = false;
  std::vector<std::pair<double, std::string>> Ratios;
};

/// Seconds on a steady clock.
double now();
/// The processor time of the children that have ended.
double secondsOfChildren();

} // namespace bench
