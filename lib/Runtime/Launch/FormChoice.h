// The one place where a launch picks a form of its kernel.

#ifndef OCLC_RUNTIME_LAUNCH_FORMCHOICE_H
#define OCLC_RUNTIME_LAUNCH_FORMCHOICE_H

#include "Launch/Geometry.h"
#include "Runtime/Core/Kernel.h"

namespace oclc::runtime {

/// The best form whose conditions hold for the present arguments of \p Source.
const LoadedForm &chooseForm(const Kernel &Source, const NDRange &Range);

} // namespace oclc::runtime

#endif
