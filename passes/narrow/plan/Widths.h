//===- Widths.h - The width of each operation -------------------*- C++ -*-===//
//
// Users ask for the low bits that they need, from the results back to the
// inputs. An operation then takes the narrowest width in which it gives those
// bits, or from which an extension gives its whole value.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_NARROW_PLAN_WIDTHS_H
#define STRAIT_PASSES_NARROW_PLAN_WIDTHS_H

#include "Setting.h"

namespace strait::narrow {

struct Choice {
  /// The low bits of the value that are used; 0 if it is dead.
  unsigned Used = 0;
  unsigned Width = 0;
  /// The form of the operation that is right at that width.
  Op Kind = Op::Input;
  CmpInst::Predicate Predicate = CmpInst::BAD_ICMP_PREDICATE;
  /// The low bits that it needs of its first operand, and of the others.
  unsigned FirstNeeds = 0, OthersNeed = 0;
  /// Whether all Width bits are right, given operands that are.
  bool KeepsExact = true;
};

/// A choice for each node of \p G, none narrower than its entry in \p Floors.
SmallVector<Choice> chooseWidths(const Graph &G, const Setting &S,
                                 ArrayRef<unsigned> Floors);

/// \p G at the chosen widths, with casts between them.
Graph applyWidths(const Graph &G, const Setting &S, ArrayRef<Choice> Choices);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_WIDTHS_H
