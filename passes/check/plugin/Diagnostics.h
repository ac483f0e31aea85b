//===- Diagnostics.h - Hand findings to the host ----------------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_PLUGIN_DIAGNOSTICS_H
#define STRAIT_PASSES_CHECK_PLUGIN_DIAGNOSTICS_H

#include "strait/Check.h"

namespace strait::check {

/// Reports \p Findings as the host's own diagnostics. Some hosts exit on an
/// error, but only once all have been shown.
void diagnose(const llvm::Module &M, llvm::ArrayRef<Finding> Findings);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_PLUGIN_DIAGNOSTICS_H
