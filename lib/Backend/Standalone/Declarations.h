// The types of kernels' arguments, declared for C and C++.
//
// A vector is a union that is aligned only for its scalars, so the caller may
// cast any array to it. A struct has the kernel's layout, by attributes and
// padding where C's rules would give another.

#ifndef OCLC_BACKEND_STANDALONE_DECLARATIONS_H
#define OCLC_BACKEND_STANDALONE_DECLARATIONS_H

#include "Frontend/DataTypes.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace oclc {

class Declarations {
public:
  /// \p Prefix goes before the names of structs. No typedef gets the name of
  /// one of \p Functions.
  Declarations(llvm::StringRef Prefix, llvm::ArrayRef<std::string> Functions);

  /// Defines what \p Argument needs. Returns the declaration of a parameter,
  /// with "@" in the place of its name.
  std::string add(const ArgumentType &Argument);

  bool isTypedef(llvm::StringRef Name) const { return Typedefs.contains(Name); }
  std::string text() const { return Tags + Definitions; }

private:
  /// A type without pointers and arrays.
  struct Spelling {
    std::string Text;
    /// By C's rules.
    uint64_t Alignment = 1;
  };
  /// The inside of a record.
  struct Body {
    std::string Text;
    /// Names and offsets, with those of anonymous members.
    std::vector<std::pair<std::string, uint64_t>> Offsets;
  };
  /// One of the records that have the same name in the sources.
  struct Variant {
    std::string Name;
    /// Empty while there are only pointers to it.
    std::string Text;
  };

  Spelling spellVector(const DataType &Type);
  Spelling spell(const DataType &Type);
  Body layOut(const RecordLayout &Record, llvm::StringSet<> &Used);
  Variant &variantOf(const RecordLayout &Record, llvm::StringRef Text);
  void findUsedTypes(const RecordLayout &Record);
  std::string define(const RecordLayout &Record);
  void addDefinition(llvm::StringRef Name, llvm::StringRef Text,
                     llvm::StringRef Type, uint64_t Size, uint64_t Alignment);

  std::string Prefix;
  llvm::StringSet<> Functions, Typedefs, TypeNames;
  llvm::StringMap<std::vector<Variant>> Variants;
  std::string Tags, Definitions;

  /// Those of the argument that is being added, and what they are called. The
  /// latter is empty for one that is defined where it is used.
  llvm::ArrayRef<RecordLayout> Records;
  std::vector<std::string> Spellings;
  /// Those of the record that is being defined. C++ lets no member hide one.
  llvm::StringSet<> UsedTypes;
};

} // namespace oclc

#endif
