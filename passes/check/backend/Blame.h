//===- Blame.h - Find the calls that a function fails by --------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_BLAME_H
#define STRAIT_PASSES_CHECK_BACKEND_BLAME_H

#include "Lab.h"

namespace strait::check {

/// Judges \p Calls, which are in the order of their module.
std::vector<Finding> blameCalls(const Lab &Bench,
                                llvm::ArrayRef<llvm::CallBase *> Calls,
                                const CheckOptions &Options);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_BLAME_H
