//===- Rules.h - Rewrites that let a value be narrow ------------*- C++ -*-===//
//
// A rule gives a node's value in another form, at the same width, from which
// the choice of widths can make something narrow. It returns null where it does
// not apply. Whether it pays is left to the cost of the whole plan.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_NARROW_PLAN_RULES_RULES_H
#define STRAIT_PASSES_NARROW_PLAN_RULES_RULES_H

#include "passes/narrow/plan/Widths.h"

#include <bitset>

namespace strait::narrow {

/// The groups of rules that a plan may do better without.
enum class RuleGroup : uint8_t {
  Saturation,
  Distance,
  Average,
  HighProduct,
  SplitProduct,
  HighHalf,
  Division,
  Words,
  Sums,
  Count
};
using RuleGroups = std::bitset<static_cast<size_t>(RuleGroup::Count)>;

struct Site {
  Graph &G;
  const Setting &S;
  /// The node, in G.
  Node &N;
  /// How many of its low bits are used.
  unsigned Used;

  /// The widths under that of the node, narrowest first.
  auto narrowerWidths() const {
    return make_filter_range(S.T.Widths, [Full = N.width()](unsigned Width) {
      return Width < Full;
    });
  }
  /// \p Kind on the low \p Width bits of \p A and \p B, extended again.
  Node *narrowly(Op Kind, Node *A, Node *B, unsigned Width, bool Signed) const {
    return G.resize(G.add(Kind, A->Ty->getWithNewBitWidth(Width),
                          {G.resize(A, Width), G.resize(B, Width)}),
                    N.width(), Signed);
  }
};

// Idle.cpp
Node *dropIdleOperation(const Site &At);
// Clamps.cpp
Node *saturate(const Site &At);
Node *clampBySign(const Site &At);
Node *distance(const Site &At);
// Shifts.cpp
Node *average(const Site &At);
Node *highProduct(const Site &At);
Node *splitProducts(const Site &At);
Node *shiftHighHalf(const Site &At);
// Division.cpp
Node *divide(const Site &At);
// Loads.cpp
Node *loadWords(const Site &At);
// Sums.cpp
Node *splitSum(const Site &At);

/// A range that a guard will check for an invariant node of the source graph.
struct Bound {
  const Node *Subject;
  ConstantRange Range;

  bool operator==(const Bound &) const = default;
};

/// Copies \p Source under \p Bounds, applying the rules of \p Groups. On return
/// \p Groups holds those that applied. \p Uses gives the used bits of each
/// node.
Graph applyRules(const Graph &Source, const Setting &S, ArrayRef<Choice> Uses,
                 ArrayRef<Bound> Bounds, RuleGroups &Groups);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_RULES_RULES_H
