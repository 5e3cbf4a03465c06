#include "Generator/Text.h"

#include <algorithm>

namespace fuzz {

// A marked part is Open, its minimal form, Middle, its body, Close.
constexpr char Open = 1, Middle = 2, Close = 3;

Text fill(std::string_view Pattern, std::initializer_list<Part> Parts) {
  Text Result;
  const Part *Next = Parts.begin();
  for (size_t I = 0; I != Pattern.size(); ++I)
    if (Pattern[I] != '@')
      Result += Pattern[I];
    else if (I + 1 != Pattern.size() && isdigit(Pattern[I + 1]))
      Result += Parts.begin()[Pattern[++I] - '0'].Value;
    else
      Result += (Next++)->Value;
  return Result;
}

Text reducible(const Text &Body, const Text &Minimal) {
  return Open + plain(Minimal) + Middle + Body + Close;
}

Text plain(const Text &Marked) {
  Text Result;
  for (size_t I = 0; I != Marked.size(); ++I)
    if (Marked[I] == Open)
      I = Marked.find(Middle, I);
    else if (Marked[I] != Close)
      Result += Marked[I];
  return Result;
}

/// Just past the part that starts at \p Start.
static size_t endOfPart(const Text &Marked, size_t Start) {
  size_t End = Start + 1;
  for (int Depth = 1; Depth; ++End)
    Depth += (Marked[End] == Open) - (Marked[End] == Close);
  return End;
}

std::vector<size_t> partsWithin(const Text &Marked, size_t Start) {
  size_t End = Start == Text::npos ? Marked.size() : endOfPart(Marked, Start);
  std::vector<size_t> Starts;
  for (size_t At = Start + 1; (At = Marked.find(Open, At)) < End;
       At = endOfPart(Marked, At))
    Starts.push_back(At);
  return Starts;
}

Text reduced(const Text &Marked, size_t Start) {
  return Marked.substr(0, Start) +
         Marked.substr(Start + 1, Marked.find(Middle, Start) - Start - 1) +
         Marked.substr(endOfPart(Marked, Start));
}

Text indented(const Text &Source) {
  Text Result;
  long Depth = 0;
  for (size_t Start = 0, End; (End = Source.find('\n', Start)) != Text::npos;
       Start = End + 1) {
    Text Line = Source.substr(Start, End + 1 - Start);
    Result += Text(2 * (Depth - (Line[0] == '}')), ' ') + Line;
    Depth += std::ranges::count(Line, '{') - std::ranges::count(Line, '}');
  }
  return Result;
}

} // namespace fuzz
