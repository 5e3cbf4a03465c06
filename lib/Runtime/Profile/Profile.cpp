// The timeline is a JSON array that is written as it grows, so memory stays
// flat. Its readers do without the closing bracket, which a crash leaves out.

#include "Runtime/Profile/Profile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

using Clock = std::chrono::steady_clock;

struct Span::Record {
  Activity Kind;
  std::string Name;
  std::string Form;
  json::Object Details;
  Clock::time_point Start;
};

namespace {
class Profile {
public:
  /// Null unless one is wanted of this process.
  static Profile *get();
  void add(Span::Record Ended, Clock::time_point End);
  void finish();

private:
  struct Total {
    uint64_t Count = 0;
    Clock::duration Time{};
  };

  explicit Profile(std::string Path);
  void flush();
  void complain() const;
  void printTable() const;

  const std::string Path;
  /// The child of a fork leaves the profile to its parent.
  const pid_t Owner = getpid();
  std::mutex Lock;
  FILE *Out;
  std::string Pending = "[";
  Clock::time_point LastFlush;
  std::map<std::tuple<Activity, std::string, std::string>, Total> Totals;
};
} // namespace

static std::atomic<Profile *> Started;

Profile::Profile(std::string Given)
    : Path(std::move(Given)), Out(fopen(Path.c_str(), "we")) {
  if (Out)
    setvbuf(Out, nullptr, _IONBF, 0);
  else
    complain();
}

Profile *Profile::get() {
  static Profile *const Instance = []() -> Profile * {
    std::string Path = StringRef(secure_getenv("OCLC_PROFILE")).str();
    if (Path.empty())
      return nullptr;
    if (size_t At = Path.find("%p"); At != std::string::npos)
      Path.replace(At, 2, std::to_string(getpid()));
    return Started = new Profile(std::move(Path));
  }();
  return Instance && Instance->Owner == getpid() ? Instance : nullptr;
}

void Profile::complain() const {
  fprintf(stderr, "oclc: cannot write the profile '%s': %s\n", Path.c_str(),
          sys::StrError().c_str());
}

void Profile::flush() {
  if (Out && fwrite(Pending.data(), 1, Pending.size(), Out) != Pending.size()) {
    complain();
    fclose(std::exchange(Out, nullptr));
  }
  Pending.clear();
}

static const char *nameOf(Activity Kind) {
  constexpr const char *Names[] = {"kernel", "build", "transfer"};
  return Names[unsigned(Kind)];
}

static double microseconds(Clock::duration Time) {
  return std::chrono::duration<double, std::micro>(Time).count();
}

void Profile::add(Span::Record Ended, Clock::time_point End) {
  if (!Ended.Form.empty())
    Ended.Details["form"] = Ended.Form;
  std::string Line;
  raw_string_ostream(Line)
      << format(
             R"({"ph":"X","cat":"%s","pid":%d,"tid":%d,"ts":%.3f,"dur":%.3f)",
             nameOf(Ended.Kind), Owner, gettid(),
             microseconds(Ended.Start.time_since_epoch()),
             microseconds(End - Ended.Start))
      << R"(,"name":)" << json::Value(json::fixUTF8(Ended.Name))
      << R"(,"args":)" << json::Value(std::move(Ended.Details)) << "}";

  constexpr std::chrono::milliseconds FlushInterval(10);
  std::lock_guard Guard(Lock);
  Pending += (Totals.empty() ? "\n" : ",\n") + Line;
  Total &Sum = Totals[{Ended.Kind, Ended.Name, Ended.Form}];
  ++Sum.Count;
  Sum.Time += End - Ended.Start;
  if (End - LastFlush > FlushInterval) {
    LastFlush = End;
    flush();
  }
}

void Profile::printTable() const {
  auto Rows = to_vector(make_pointer_range(Totals));
  sort(Rows, [](const auto *Left, const auto *Right) {
    return std::pair(std::get<0>(Left->first), -Left->second.Time) <
           std::pair(std::get<0>(Right->first), -Right->second.Time);
  });
  int Width = 12;
  for (const auto &Key : make_first_range(Totals))
    Width = std::max<int>(Width, std::get<1>(Key).size());
  std::optional<Activity> Last;
  for (const auto *Row : Rows) {
    const auto &[Kind, Name, Form] = Row->first;
    if (std::exchange(Last, Kind) != Kind)
      fprintf(stderr, "oclc: %-*s %9s %12s %12s%s\n", Width + 2, nameOf(Kind),
              Kind == Activity::Kernel ? "launches" : "count", "total ms",
              "mean ms", Form.empty() ? "" : "  form");
    double Time = microseconds(Row->second.Time) / 1000;
    fprintf(stderr, "oclc:   %-*s %9lu %12.3f %12.3f%s%s\n", Width,
            Name.c_str(), Row->second.Count, Time, Time / Row->second.Count,
            Form.empty() ? "" : "  ", Form.c_str());
  }
}

void Profile::finish() {
  std::lock_guard Guard(Lock);
  Pending += "\n]\n";
  flush();
  if (Out)
    fclose(std::exchange(Out, nullptr));
  printTable();
}

/// After the host's exit handlers, which may still launch kernels.
__attribute__((destructor)) static void finishProfile() {
  if (Profile *Own = Started ? Profile::get() : nullptr)
    Own->finish();
}

Span::Span(Activity Kind, StringRef Name) {
  if (Profile::get())
    Recorded.reset(new Record{Kind, Name.str(), "", {}, Clock::now()});
}

Span::~Span() {
  if (Profile *Own = Recorded ? Profile::get() : nullptr)
    Own->add(std::move(*Recorded), Clock::now());
}

void Span::setForm(StringRef Form) {
  if (Recorded)
    Recorded->Form = Form;
}

void Span::set(StringLiteral Key, StringRef Value) {
  if (Recorded)
    Recorded->Details[Key] = json::fixUTF8(Value);
}

void Span::set(StringLiteral Key, uint64_t Value) {
  if (Recorded)
    Recorded->Details[Key] = Value;
}

} // namespace oclc::runtime
