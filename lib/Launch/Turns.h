// The scheduler of the work-items of a plain form that can stop.

#ifndef OCLC_LAUNCH_TURNS_H
#define OCLC_LAUNCH_TURNS_H

#include "Program/LaunchABI.h"

namespace oclc {

/// Launch::TakeTurns.
void takeTurns(GroupState *Group);

} // namespace oclc

#endif
