// Checked calls of OpenCL's clGet...Info functions.

#ifndef OCLC_UTESTS_HOST_QUERY_H
#define OCLC_UTESTS_HOST_QUERY_H

#include "Host/OpenCL.h"

#include <string>
#include <vector>

namespace utest {

/// Keys are Function's leading arguments.
template <typename T, typename Getter, typename... Key>
T query(Getter Function, Key... Keys) {
  T Value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
  checkStatus(Function(Keys..., sizeof Value, &Value, nullptr), "a query");
  return Value;
}

/// The same for an unknown size.
template <typename Element, typename Getter, typename... Key>
std::vector<Element> queryArray(Getter Function, Key... Keys) {
  size_t Size = 0;
  checkStatus(Function(Keys..., 0, nullptr, &Size), "a size query");
  std::vector<Element> Elements(Size / sizeof(Element));
  checkStatus(Function(Keys..., Size, Elements.data(), nullptr), "a query");
  return Elements;
}

template <typename Getter, typename... Key>
std::string queryText(Getter Function, Key... Keys) {
  std::vector<char> Text = queryArray<char>(Function, Keys...);
  return {Text.data(), Text.empty() ? 0 : Text.size() - 1};
}

} // namespace utest

#endif
