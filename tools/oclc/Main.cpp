#include "Driver/Command.h"
#include "LastResort.h"

#include <cstdlib>

int main(int Count, const char **Arguments) {
  oclc::installLastResort();
  int Status = oclc::runCommand({Arguments + 1, Arguments + Count});
  // Every output is flushed, and LLVM's many globals are slow to destroy.
  std::_Exit(Status);
}
