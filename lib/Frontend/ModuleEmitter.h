#ifndef OCLC_FRONTEND_MODULEEMITTER_H
#define OCLC_FRONTEND_MODULEEMITTER_H

#include <memory>

namespace clang {
class ASTConsumer;
class CodeGenerator;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

class Budget;
class BuiltinOverloads;
struct SourceOptions;

/// Feeds declarations to \p Generator, and sets \p Result at the end of a file
/// without errors. Without a generator, it only counts templates.
std::unique_ptr<clang::ASTConsumer>
createModuleEmitter(std::unique_ptr<clang::CodeGenerator> Generator,
                    const SourceOptions &Options, Budget &Limits,
                    const BuiltinOverloads &Builtins,
                    std::unique_ptr<llvm::Module> &Result);

} // namespace oclc

#endif
