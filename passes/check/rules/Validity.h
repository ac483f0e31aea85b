//===- Validity.h - Run LLVM's verifier without a crash ---------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_RULES_VALIDITY_H
#define STRAIT_PASSES_CHECK_RULES_VALIDITY_H

#include "strait/Check.h"

namespace strait::check {

/// LLVM crashes whenever it looks past such a flag, even in the verifier.
std::optional<Finding> malformedFlag(const llvm::Module &M);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_RULES_VALIDITY_H
