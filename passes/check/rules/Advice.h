//===- Advice.h - What a faulty declaration may have meant ------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_RULES_ADVICE_H
#define STRAIT_PASSES_CHECK_RULES_ADVICE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Intrinsics.h"

#include <optional>
#include <string>

namespace strait::check {

/// The valid declaration of \p ID that differs least from \p F, in quotes.
/// Empty if there is none.
std::string nearestDeclaration(llvm::Intrinsic::ID ID, const llvm::Function &F);

/// The few intrinsics that \p Name may be a misspelling of, nearest first.
llvm::SmallVector<llvm::Intrinsic::ID> spelledLike(llvm::StringRef Name);
/// The name of the nearest variant of \p ID that has the type of \p F.
std::optional<std::string> siblingWithTypeOf(llvm::Intrinsic::ID ID,
                                             const llvm::Function &F);
/// What to do about \p Name, if it is an intrinsic that LLVM once had.
std::optional<llvm::StringRef> adviceIfRemoved(llvm::StringRef Name);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_RULES_ADVICE_H
