// The result of a check or a command: success, or an error code with its
// reason.
//
// Only refuse() makes a failure, and it takes a sentence, so a bare code cannot
// be returned. Only conclude() turns one into the code that the host sees.

#ifndef OCLC_RUNTIME_CORE_STATUS_H
#define OCLC_RUNTIME_CORE_STATUS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

#include <CL/cl.h>
#include <memory>
#include <string>
#include <string_view>

namespace oclc::runtime {

class Context;

/// A literal with a "{}" for each of \p Count values, or else a compile error.
template <size_t Count> struct Sentence {
  consteval Sentence(const char *Literal) : Text(Literal) {
    size_t Found = 0;
    for (size_t At = 0; (At = Text.find("{}", At)) != Text.npos; ++At)
      ++Found;
    if (Text.empty() || Found != Count)
      abort();
  }

  std::string_view Text;
};

/// A number that a sentence shows as a flag or a name: in hexadecimal.
struct Hex {
  uint64_t Value;
};
llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, Hex Number);

/// A reference to anything that can be printed.
class Detail {
public:
  template <class T>
  Detail(const T &Value)
      : Value(&Value), Print([](llvm::raw_ostream &Out, const void *Value) {
          Out << *static_cast<const T *>(Value);
        }) {}
  void print(llvm::raw_ostream &Out) const { Print(Out, Value); }

private:
  const void *Value;
  void (*Print)(llvm::raw_ostream &, const void *);
};

/// Like llvm::Error, it is true if it is a failure.
class [[nodiscard]] Status {
public:
  Status() = default;

  explicit operator bool() const { return bool(Failed); }
  cl_int code() const { return Failed ? Failed->Code : CL_SUCCESS; }
  /// Only of a failure.
  const std::string &reason() const { return Failed->Reason; }
  /// For an entry point that has another code for the same reason.
  void replaceCode(cl_int From, cl_int To) {
    if (code() == From)
      Failed->Code = To;
  }

private:
  struct Failure {
    cl_int Code;
    std::string Reason;
  };

  template <class... Types>
  friend Status refuse(cl_int, Sentence<sizeof...(Types)>, const Types &...);
  [[gnu::cold]] Status(cl_int Code, llvm::StringRef Text,
                       llvm::ArrayRef<Detail> Details);

  std::unique_ptr<Failure> Failed;
};

template <class... Types>
Status refuse(cl_int Code, Sentence<sizeof...(Types)> Reason,
              const Types &...Values) {
  return Status(Code, Reason.Text, {Detail(Values)...});
}

/// Success if \p Condition holds. \p Reason says what is wrong otherwise.
template <class... Types>
Status require(bool Condition, cl_int Code, Sentence<sizeof...(Types)> Reason,
               const Types &...Values) {
  return Condition ? Status() : refuse(Code, Reason, Values...);
}

/// Every failure ends here. It goes to the callback of \p Told, unless that is
/// null, and to standard error if OCLC_LOG asks. The caller holds no lock.
[[gnu::cold]] void announce(const char *Function, const Context *Told,
                            const Status &Failure);

/// The code for the host program of what came of \p Function.
inline cl_int conclude(const char *Function, const Context *Told,
                       const Status &Result) {
  if (Result)
    announce(Function, Told, Result);
  return Result.code();
}

/// OCLC_LOG: 1 for failures, and 2 for objects that are never released too.
uint64_t logLevel();

} // namespace oclc::runtime

#endif
