// `oclc --serve`: the serving end of Program/BuildProtocol.h.

#ifndef OCLC_DRIVER_SERVER_H
#define OCLC_DRIVER_SERVER_H

namespace oclc {

/// Answers requests on \p Socket until it closes or the process should retire.
/// Returns the exit status.
int serveBuilds(int Socket);

} // namespace oclc

#endif
