//===- Rules.cpp - Applies the rules to a graph ---------------------------===//

#include "Rules.h"
#include "passes/narrow/facts/Polynomial.h"
#include "passes/narrow/facts/Ranges.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace strait::narrow {

static constexpr std::pair<RuleGroup, Node *(*)(const Site &)> Rules[] = {
    {RuleGroup::Saturation, saturate},
    {RuleGroup::Saturation, clampBySign},
    {RuleGroup::Distance, distance},
    {RuleGroup::Average, average},
    {RuleGroup::HighProduct, highProduct},
    {RuleGroup::SplitProduct, splitProducts},
    {RuleGroup::HighHalf, shiftHighHalf},
    {RuleGroup::Division, divide},
    {RuleGroup::Words, loadWords},
    {RuleGroup::Sums, splitSum},
};

/// Rules make longer code, and a scalar takes one instruction at any width
/// unless it is a division.
static bool canGainFromRules(const Node &N, const Setting &S) {
  return S.T.Options.Force ||
         (!S.T.F.hasOptSize() && (S.isVector(N) || isDivision(N.Kind)));
}

static bool looksAtHighBits(Op Kind) {
  return infoOf(Kind).Demands != Demand::LowBits && Kind != Op::Trunc &&
         Kind != Op::Shl;
}

static Node *simplify(const Site &At, const RuleGroups &Allowed,
                      RuleGroups &Applied) {
  if (Node *New = dropIdleOperation(At))
    return New;
  if (!At.N.isHot() || !canGainFromRules(At.N, At.S))
    return nullptr;
  for (auto [Group, Rule] : Rules) {
    if (Allowed[to_underlying(Group)])
      if (Node *New = Rule(At)) {
        Applied.set(to_underlying(Group));
        return New;
      }
  }
  return nullptr;
}

/// Improves the range of \p N where its operands are tied to each other.
static void tighten(Node &N, unsigned Narrowest) {
  if (!N.isHot() || N.bits() <= Narrowest || N.Stable)
    return;
  std::optional<ConstantRange> Range;
  if (N.Kind == Op::Mul && N.Operands[0] == N.Operands[1]) {
    ConstantRange Size = N.Operands[0]->Range.abs();
    Range = Size.multiply(Size);
  } else if (N.Kind == Op::Add || N.Kind == Op::Sub) {
    if (std::optional<Interval> Bounds = Polynomial::of(&N).bounds())
      Range = Bounds->wrapTo(N.width());
  }
  if (Range && N.Range.intersectWith(*Range) != N.Range) {
    constrain(N, *Range);
    N.Stable = true;
  }
}

static void spreadStability(Graph &G) {
  SmallVector<Node *> Work;
  for (Node &N : G)
    if (N.Stable)
      Work.push_back(&N);
  while (!Work.empty()) {
    const Node *N = Work.pop_back_val();
    if (N->Kind == Op::Freeze || N->Kind == Op::Guard)
      continue;
    for (Node *Operand : N->Operands)
      if (!std::exchange(Operand->Stable, true))
        Work.push_back(Operand);
  }
}

Graph applyRules(const Graph &Source, const Setting &S, ArrayRef<Choice> Uses,
                 ArrayRef<Bound> Bounds, RuleGroups &Groups) {
  Graph G;
  RuleGroups Allowed = std::exchange(Groups, {});
  SmallVector<Node *> Copies(Source.size());
  auto OperandsOf = [&](const Node &N) {
    return map_to_vector<3>(N.Operands, [&](const Node *Operand) {
      return Copies[Operand->Number];
    });
  };

  for (const Node &Old : Source) {
    G.Anchor = Old.Anchor;
    Node *&Copy = Copies[Old.Number];
    if (closesCycle(Old)) {
      Copy = G.copy(Old, {});
      continue;
    }
    SmallVector<Node *, 3> Operands = OperandsOf(Old);

    if (Old.isHot() && looksAtHighBits(Old.Kind) && canGainFromRules(Old, S))
      for (Node *Operand : Operands)
        tighten(*Operand, S.T.Widths.front());

    Node *N = Copy = G.copy(Old, Operands);
    if (unsigned Used = Uses[Old.Number].Used)
      if (Node *New = simplify({G, S, *N, Used}, Allowed, Groups)) {
        // An older node may also be used where this one's range is not known.
        if (New->Number > N->Number && !New->constant())
          constrain(*New, N->Range);
        Copy = New;
      }
    for (const Bound &B : Bounds)
      if (B.Subject == &Old) {
        Copy = G.add(Op::Guard, N->Ty, Copy);
        Copy->Range = B.Range;
      }
  }

  for (const Node &Old : make_filter_range(Source, closesCycle))
    Copies[Old.Number]->Operands = OperandsOf(Old);
  for (const Result &R : Source.Results)
    G.Results.push_back({Copies[R.Value->Number], R.Used});
  spreadStability(G);
  return G;
}

} // namespace strait::narrow
