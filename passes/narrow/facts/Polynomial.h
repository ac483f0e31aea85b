//===- Polynomial.h - A node as a sum of products ---------------*- C++ -*-===//
//
// Intervals forget that a * k + b * (255 - k) uses one k, and so think that it
// needs 17 bits. As a polynomial it has its extremes at the corners of its
// variables' ranges, and those show that 16 will do.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_NARROW_FACTS_POLYNOMIAL_H
#define STRAIT_PASSES_NARROW_FACTS_POLYNOMIAL_H

#include "Graph.h"

namespace strait::narrow {

struct Interval {
  int64_t Low, High;

  bool fits(unsigned Width, bool Signed) const;
  /// The same values, wrapped to \p Width bits.
  ConstantRange wrapTo(unsigned Width) const;
};

/// A node whose value the polynomial takes as it is.
struct Variable {
  Node *Value;
  bool Signed;

  /// Nothing if the bounds are beyond 64 signed bits.
  std::optional<Interval> bounds() const;
  bool operator==(const Variable &) const = default;
};

struct Monomial {
  int64_t Coefficient;
  SmallVector<Variable, 3> Factors;
};

/// Over the integers: it equals its node modulo 2 to the node's width. That
/// counts on each variable having one value, so the node must be made stable.
struct Polynomial {
  SmallVector<Monomial, 4> Terms;

  static Polynomial of(Node *N);
  /// Nothing if the bounds are beyond 64 signed bits.
  std::optional<Interval> bounds() const;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_POLYNOMIAL_H
