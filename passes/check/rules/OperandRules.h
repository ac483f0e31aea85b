//===- OperandRules.h - What the constructors would assert ------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_RULES_OPERANDRULES_H
#define STRAIT_PASSES_CHECK_RULES_OPERANDRULES_H

#include "strait/Check.h"

namespace strait::check {

/// The rule that \p I breaks, if any.
std::optional<Finding> invalidOperand(const llvm::Instruction &I);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_RULES_OPERANDRULES_H
