// Tells which of two forms of a kernel is faster, from launches that take turns
// between them. The work of a launch may drift, so each of the challenger's is
// compared with the holder's just before it.

#ifndef OCLC_RUNTIME_CORE_CONTEST_H
#define OCLC_RUNTIME_CORE_CONTEST_H

#include <algorithm>
#include <utility>
#include <vector>

namespace oclc::runtime {

class Contest {
public:
  enum class Result { Open, HolderWins, ChallengerWins };

  bool isChallengersTurn() const { return HolderTime > 0; }

  /// \p Time is that of a launch, for each of its work-items.
  Result add(bool IsChallenger, double Time) {
    constexpr size_t RoundsToWin = 9, RoundsIfClear = 3, RoundsToLose = 3;
    constexpr double Clear = 1.4, Worthwhile = 1.07;
    if (!IsChallenger)
      HolderTime = Time;
    else if (isChallengersTurn())
      Gains.push_back(std::exchange(HolderTime, 0) / Time);
    size_t Lost = std::ranges::count_if(
        Gains, [](double Gain) { return Gain <= Worthwhile; });
    if (Lost == RoundsToLose)
      return Result::HolderWins;
    bool IsClear =
        Gains.size() == RoundsIfClear && std::ranges::min(Gains) > Clear;
    return IsClear || Gains.size() - Lost == RoundsToWin
               ? Result::ChallengerWins
               : Result::Open;
  }

private:
  double HolderTime = 0;
  std::vector<double> Gains;
};

} // namespace oclc::runtime

#endif
