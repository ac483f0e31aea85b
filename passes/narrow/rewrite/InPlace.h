//===- InPlace.h - Replaces a region with its plan --------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_INPLACE_H
#define STRAIT_PASSES_NARROW_REWRITE_INPLACE_H

#include "passes/narrow/facts/Region.h"
#include "passes/narrow/plan/Plan.h"

namespace strait::narrow {

/// \p Values holds, by number, the nodes that have been emitted already.
void rewriteInPlace(const Region &Members, const Plan &P, const Target &T,
                    MutableArrayRef<Value *> Values);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_INPLACE_H
