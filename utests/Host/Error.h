// How host code fails: by an exception that carries a message for the user.
#pragma once

#include <string>

namespace utest {

struct Failure {
  std::string Message;
  /// The driver may be in a bad state, so this process should not go on.
  bool FromDriver = false;
};

[[gnu::format(printf, 1, 2)]] std::string format(const char *Format, ...);

/// Throws a Failure.
[[noreturn, gnu::format(printf, 1, 2)]] void fail(const char *Format, ...);

} // namespace utest
