// Source text with marked parts that a reducer may take out.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

namespace fuzz {

using Text = std::string;

/// A piece of text or a number.
struct Part {
  Part(Text Value) : Value(std::move(Value)) {}
  Part(const char *Value) : Value(Value) {}
  template <typename T, typename = decltype(std::to_string(T()))>
  Part(T Number) : Value(std::to_string(Number)) {}
  Text Value;
};

/// Replaces each "@" by the next part, and "@N" by part N, counted from 0. A
/// braced list fixes the order in which the parts draw random numbers.
Text fill(std::string_view Pattern, std::initializer_list<Part> Parts);

/// Marks \p Body as replaceable by \p Minimal. The kernel must then either fail
/// to compile, or still be free of races and undefined behaviour.
Text reducible(const Text &Body, const Text &Minimal = "");

/// Removes the marks.
Text plain(const Text &Marked);

/// Where the outermost marked parts start, within the part that starts at \p
/// Start, or within the whole text if that is npos.
std::vector<size_t> partsWithin(const Text &Marked, size_t Start);

/// Replaces the part that starts at \p Start by its minimal form.
Text reduced(const Text &Marked, size_t Start);

/// Indents plain text by its braces.
Text indented(const Text &Source);

} // namespace fuzz
