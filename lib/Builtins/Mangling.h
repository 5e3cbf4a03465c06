// The mangled names of builtins, as Clang writes them for SPIR.

#ifndef OCLC_BUILTINS_MANGLING_H
#define OCLC_BUILTINS_MANGLING_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace oclc {

/// A parameter's type. For a pointer, all but IsPointer describe the pointee.
struct MangledType {
  enum ElementKind : uint8_t { Void, Bool, Signed, Unsigned, Float, Named };

  ElementKind Element = Void;
  /// The size of a Signed, Unsigned or Float element.
  unsigned Bits = 0;
  /// 1 for a scalar.
  unsigned Width = 1;
  /// A Named element, such as "ocl_image2d_ro" or "memory_order".
  llvm::StringRef Name;
  bool IsAtomic = false;

  bool IsPointer = false;
  unsigned Space = 0;
  bool IsConst = false;
  bool IsVolatile = false;

  bool operator==(const MangledType &) const = default;
};

/// Its strings point into the symbol that it was read from.
struct BuiltinSignature {
  llvm::StringRef Name;
  llvm::SmallVector<MangledType, 4> Parameters;
};

/// "clamp" for "_Z5clampiii". Any other kind of symbol is returned whole.
llvm::StringRef builtinName(llvm::StringRef Symbol);

/// The symbol of the function called \p Name that has \p Symbol's parameters.
std::string renameBuiltin(llvm::StringRef Symbol, llvm::StringRef Name);

/// Fails on a symbol that is not mangled, or that has a scope, a template or a
/// type that no builtin takes.
std::optional<BuiltinSignature> demangleBuiltin(llvm::StringRef Symbol);

std::string mangleBuiltin(const BuiltinSignature &Signature);

} // namespace oclc

#endif
