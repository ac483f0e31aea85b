//===- Doubt.h - Which calls may not compile --------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_RULES_DOUBT_H
#define STRAIT_PASSES_CHECK_RULES_DOUBT_H

#include "strait/Check.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"

namespace strait::check {

/// Whether every CPU of \p M's target compiles every call of \p F, provided
/// that the floating-point registers of its ABI have not been turned off.
bool alwaysCompiles(const llvm::Function &F);

/// Whether a pass of the optimizer must remove the calls of \p ID.
bool isForOptimizer(llvm::Intrinsic::ID ID);

/// The calls that only the back end can judge, in the order of \p M.
std::vector<llvm::CallBase *> doubtfulCalls(const llvm::Module &M,
                                            const CheckOptions &Options);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_RULES_DOUBT_H
