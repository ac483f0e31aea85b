//===- Overlap.h - Tests on entry that streams stay apart -------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_OVERLAP_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_OVERLAP_H

#include "LoopContext.h"

namespace strait::narrow {

struct Overlap {
  /// No step has a store that overlaps an access of another stream.
  Value *None;
  /// The same, but for streams that can coincide and do. Null if none can.
  Value *Harmless;
};

/// Tests the streams for steps of \p Lanes lanes, in \p Iterations iterations.
Overlap testOverlap(const LoopContext &C, Value *Iterations, unsigned Lanes);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_OVERLAP_H
