//===- Prepare.h - Make a module what the back end would get ----*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_PREPARE_H
#define STRAIT_PASSES_CHECK_BACKEND_PREPARE_H

#include "strait/Check.h"

#include "llvm/MC/TargetRegistry.h"

namespace strait::check {

/// Returns the machine that would compile \p M. Puts on each function what it
/// would get from outside itself, so that it can be compiled alone.
Machine prepare(llvm::Module &M, const llvm::Target &Backend,
                const CheckOptions &Options);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_PREPARE_H
