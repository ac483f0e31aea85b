//===- EntryTests.h - What a vector loop checks on entry --------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_ENTRYTESTS_H
#define STRAIT_PASSES_NARROW_REWRITE_ENTRYTESTS_H

#include "Step.h"

namespace strait::narrow {

/// Whether no step of \p Lanes lanes, in \p Iterations iterations, has a store
/// that overlaps an access of another stream.
Value *streamsAreApart(const Workshop &W, Value *Iterations, unsigned Lanes);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_ENTRYTESTS_H
