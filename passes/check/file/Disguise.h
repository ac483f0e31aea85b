//===- Disguise.h - Keep LLVM's readers away from an intrinsic --*- C++ -*-===//
//
// LLVM's readers rename and upgrade intrinsics, and reject or crash on the
// faulty ones. So they are given "llvm$ctpop.i32" for "llvm.ctpop.i32", and the
// names are put right afterwards. Both are of one length, so no position moves.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_CHECK_FILE_DISGUISE_H
#define STRAIT_PASSES_CHECK_FILE_DISGUISE_H

#include "llvm/IR/Function.h"

namespace strait::check {

/// What stands for "llvm." in a disguised name.
constexpr llvm::StringLiteral Disguise = "llvm$";

void disguise(llvm::Function &F);
/// The name that \p F had before it was disguised.
std::string trueName(const llvm::Function &F);
/// Gives \p F its name back, and the attributes that come with the name.
void reveal(llvm::Function &F);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_FILE_DISGUISE_H
