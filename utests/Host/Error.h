// How host code fails: by an exception that carries a message for the user.

#ifndef OCLC_UTESTS_HOST_ERROR_H
#define OCLC_UTESTS_HOST_ERROR_H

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

#endif
