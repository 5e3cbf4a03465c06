#include "Runner/Scheduler.h"

#include "Framework/UTest.h"
#include "Runner/Worker.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <poll.h>

namespace utest {

namespace {

/// A worker and its share of the selection: Next is running, up to End wait.
struct Slot {
  std::optional<Worker> Process;
  size_t Next = 0, End = 0;

  bool busy() const { return Next != End; }
};

class Scheduler {
public:
  Scheduler(const std::vector<size_t> &Selected, const Options &Given,
            Report &Results)
      : Selected(Selected), Given(Given), Results(Results), Slots(Given.Jobs) {}

  void run() {
    for (Slot &S : Slots)
      beginNext(S);
    Results.begin(Slots.front().Process->greeting());
    while (std::any_of(Slots.begin(), Slots.end(), std::mem_fn(&Slot::busy)))
      collect();
  }

private:
  const TestCase &test(size_t Position) const {
    return allTests()[Selected[Position]];
  }

  void beginNext(Slot &S) {
    if (!S.busy()) {
      S.Next = Assigned;
      while (Assigned < Selected.size() &&
             test(Assigned).Kernels == test(S.Next).Kernels)
        ++Assigned;
      S.End = Assigned;
    }
    if (!S.busy())
      return;
    if (!S.Process || !S.Process->alive())
      S.Process.emplace(Given);
    S.Process->begin(Selected[S.Next]);
  }

  /// Waits for a result or a timeout, and hands out more work.
  void collect() {
    std::vector<pollfd> Sockets;
    double Wait = Given.Timeout;
    for (const Slot &S : Slots) {
      Sockets.push_back({S.busy() ? S.Process->socket() : -1, POLLIN});
      if (S.busy())
        Wait = std::clamp(S.Process->secondsLeft(), 0.0, Wait);
    }
    poll(Sockets.data(), Sockets.size(), std::ceil(Wait * 1000));
    for (size_t I = 0; I < Slots.size(); ++I) {
      Slot &S = Slots[I];
      if (S.busy() && (Sockets[I].revents || S.Process->secondsLeft() <= 0)) {
        Results.add(test(S.Next++).Name, S.Process->finish());
        beginNext(S);
      }
    }
  }

  const std::vector<size_t> &Selected;
  const Options &Given;
  Report &Results;
  std::vector<Slot> Slots;
  size_t Assigned = 0;
};

} // namespace

void runTests(const std::vector<size_t> &Selected, const Options &Given,
              Report &Results) {
  Scheduler(Selected, Given, Results).run();
}

} // namespace utest
