// OpenCL C++ 1.0 (-cl-std=c++), which Clang does not know, as a dialect of C++
// for OpenCL. The library is in lib/Builtins/CXX; this folder has what a header
// cannot do.

#ifndef OCLC_FRONTEND_OPENCLCXX_OPENCLCXX_H
#define OCLC_FRONTEND_OPENCLCXX_OPENCLCXX_H

#include <memory>

namespace clang {
class ASTConsumer;
class ASTContext;
class BinaryOperator;
class CodeGenerator;
class Expr;
class ParmVarDecl;
class QualType;
class Sema;
} // namespace clang

namespace oclc::openclcxx {

/// Takes the place of clang::ParseAST.
void parse(clang::Sema &Actions);

bool isLanguageOf(const clang::ASTContext &Context);

/// What stands for \p Truth, a comparison or a logical operation. Null if it is
/// right as it is.
clang::BinaryOperator *truthAsOne(const clang::ASTContext &Context,
                                  clang::Expr *Truth);

/// Must see each declaration before the code generator does.
std::unique_ptr<clang::ASTConsumer> createSemanticsAdapter();

/// What the host passes for a class of the library; null for other parameters.
clang::QualType argumentTypeOf(const clang::ParmVarDecl &Parameter);

/// Turns the pointer, image and sampler classes among the kernels' parameters
/// into what the host passes, in the finished module of \p Generator.
void unwrapKernelParameters(clang::CodeGenerator &Generator);

} // namespace oclc::openclcxx

#endif
