//===- Wording.h - How messages name the parts of a module ------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_WORDING_H
#define STRAIT_PASSES_CHECK_WORDING_H

#include "strait/Check.h"

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"

#include <string>

namespace strait::check {

/// Text may call undeclared intrinsics of several types by one name. Their
/// declarations are told apart by what follows this character.
constexpr char NameEnd = '\1';

/// The name of \p F in the input.
inline llvm::StringRef writtenName(const llvm::Function &F) {
  return F.getName().split(NameEnd).first;
}

/// Escapes control characters and invalid UTF-8.
std::string printable(llvm::StringRef Text);
std::string quote(llvm::StringRef Text);

std::string spell(const llvm::Type *Ty);
/// The name, with no '@'.
std::string spell(const llvm::Function &F);
/// "parameter %x", "the constant 3", "the result of a load".
std::string describe(const llvm::Value &V);
/// "declare i32 @llvm.ctpop.i32(i32)".
std::string declaration(llvm::StringRef Name, const llvm::FunctionType *Ty);
/// "argument 1" for 0.
std::string argument(unsigned Index);
/// "1 argument", "2 arguments".
std::string countOf(size_t N, llvm::StringRef One, llvm::StringRef Many);
/// "a, b and c".
std::string listOf(llvm::ArrayRef<std::string> Items, llvm::StringRef Last);

/// "file:line:column".
std::string spell(const SourcePosition &At);
/// What starts a line about \p F: "a.c:3:7: ", or "m.ll: in 'f': ".
std::string positionOf(const Finding &F);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_WORDING_H
