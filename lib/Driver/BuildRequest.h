// A host program's side of the pipeline.

#ifndef OCLC_DRIVER_BUILDREQUEST_H
#define OCLC_DRIVER_BUILDREQUEST_H

#include "Program/BuildProtocol.h"

namespace oclc {

/// Builds for this machine. It writes no file and changes nothing in the
/// process, not even its working directory.
BuildResponse runBuild(const BuildRequest &Request);

} // namespace oclc

#endif
