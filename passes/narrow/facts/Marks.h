//===- Marks.h - The loop attributes that the pass leaves -------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_MARKS_H
#define STRAIT_PASSES_NARROW_FACTS_MARKS_H

namespace strait::narrow {

/// A loop that this pass has made. Nothing in it is narrowed again.
constexpr char NarrowedLoop[] = "strait.narrowed";
/// The loop that runs when a test on entry fails. It gets no second guard.
constexpr char FallbackLoop[] = "strait.fallback";

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_MARKS_H
