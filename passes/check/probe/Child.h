//===- Child.h - Run strait-backend -----------------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_PROBE_CHILD_H
#define STRAIT_PASSES_CHECK_PROBE_CHILD_H

#include "Protocol.h"

namespace strait::check {

/// Starts the child, gives it \p Question about \p M, and waits for its reply.
llvm::Expected<Reply> askChild(const Request &Question, const llvm::Module &M);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_PROBE_CHILD_H
