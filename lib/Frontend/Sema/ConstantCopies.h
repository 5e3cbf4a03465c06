// A generic reference cannot bind to constant memory, so in C++ the implicit
// copy operations cannot read from there. A class that is copied byte by byte
// gets two more, which are trivial too:
//
//   S(const volatile constant S &);
//   S &operator=(const volatile constant S &);
//
// `volatile` keeps them from temporaries, so they make no call ambiguous.

#ifndef OCLC_FRONTEND_SEMA_CONSTANTCOPIES_H
#define OCLC_FRONTEND_SEMA_CONSTANTCOPIES_H

namespace clang {
class CXXRecordDecl;
} // namespace clang

namespace oclc {

/// \p Class has just been defined or instantiated.
void declareConstantCopies(clang::CXXRecordDecl &Class);

} // namespace oclc

#endif
