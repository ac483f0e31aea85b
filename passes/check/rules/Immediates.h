//===- Immediates.h - The constants that an intrinsic demands ---*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_RULES_IMMEDIATES_H
#define STRAIT_PASSES_CHECK_RULES_IMMEDIATES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Intrinsics.h"

#include <optional>
#include <string>

namespace strait::check {

struct Immediate {
  unsigned Argument;
  bool MustBeConstant;
  std::optional<llvm::ConstantRange> Range;
  /// Whether the verifier rejects a value out of range. If not, the back end
  /// may abort, or silently encode something else.
  bool Verified;
};

/// The rules of \p ID, whose valid type is \p Ty.
llvm::SmallVector<Immediate> immediatesOf(llvm::Intrinsic::ID ID,
                                          llvm::FunctionType *Ty);

/// The fix for a variable in the place of an immediate.
constexpr llvm::StringLiteral UseALiteral =
    "pass a literal, or branch to one call for each value";

/// "from 0 to 31".
std::string spell(const llvm::ConstantRange &Range);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_RULES_IMMEDIATES_H
