//===- Plan.cpp - The cheapest form of a graph ----------------------------===//

#include "Plan.h"

#include "llvm/ADT/IntEqClasses.h"

namespace strait::narrow {

Planner::Planner(const Graph &Source, const Setting &S)
    : Source(Source), S(S),
      Uses(chooseWidths(Source, S,
                        SmallVector<unsigned>(Source.size(), UINT_MAX))) {}

static bool isNarrowed(const Node &N, ArrayRef<Choice> Choices) {
  return Choices[N.Number].Used && Choices[N.Number].Width < N.workWidth();
}

static Plan planAt(const Graph &G, const Setting &S, ArrayRef<Choice> Choices,
                   bool HasRules) {
  Plan P{applyWidths(G, S, Choices)};
  P.Narrows = HasRules ||
              any_of(G, [&](const Node &N) { return isNarrowed(N, Choices); });
  P.Lanes = lanesFor(P.Steps, S);
  P.Cost = costOf(P.Steps, S, P.Lanes);
  return P;
}

/// Sets of narrowed nodes that pass values to each other at one width.
static SmallVector<SmallVector<unsigned>> islandsOf(const Graph &G,
                                                    ArrayRef<Choice> Choices) {
  IntEqClasses Classes(G.size());
  auto IsNarrowed = [&](const Node &N) { return isNarrowed(N, Choices); };
  for (const Node &N : make_filter_range(G, IsNarrowed))
    for (const Node *Operand : N.Operands) {
      while (isView(Operand->Kind))
        Operand = Operand->Operands[0];
      if (IsNarrowed(*Operand) && !hasFixedResult(Operand->Kind) &&
          Choices[Operand->Number].Width == Choices[N.Number].Width)
        Classes.join(N.Number, Operand->Number);
    }
  Classes.compress();
  SmallVector<SmallVector<unsigned>> Islands(Classes.getNumClasses());
  for (const Node &N : make_filter_range(G, IsNarrowed))
    Islands[Classes[N.Number]].push_back(N.Number);
  erase_if(Islands, [](ArrayRef<unsigned> Island) { return Island.empty(); });
  return Islands;
}

/// The narrowest widths are not always the cheapest, for each change of width
/// takes a cast. So try wider ones: for all nodes, and then island by island.
Plan Planner::planWith(ArrayRef<Bound> Bounds, RuleGroups &Groups,
                       bool Thorough) const {
  Graph G = applyRules(Source, S, Uses, Bounds, Groups);
  SmallVector<unsigned> Floors(G.size(), 0);
  SmallVector<Choice> Choices = chooseWidths(G, S, Floors);
  Plan Best = planAt(G, S, Choices, Groups.any());
  if (S.T.Options.Force)
    return Best;

  auto Try = [&](SmallVector<unsigned> NewFloors) {
    SmallVector<Choice> NewChoices = chooseWidths(G, S, NewFloors);
    if (equal(Choices, NewChoices, [](const Choice &A, const Choice &B) {
          return A.Width == B.Width;
        }))
      return false;
    Plan P = planAt(G, S, NewChoices, Groups.any());
    if (P.Cost > Best.Cost)
      return false;
    Best = std::move(P);
    Floors = std::move(NewFloors);
    Choices = std::move(NewChoices);
    return true;
  };
  auto TryAll = [&] {
    for (unsigned Floor : {16, 32})
      Try(SmallVector<unsigned>(G.size(), Floor));
  };
  if (!Thorough) {
    TryAll();
    return Best;
  }

  constexpr unsigned MaxTrials = 16;
  unsigned Trials = 0;
  for (bool Improved = true; Improved;) {
    Improved = false;
    for (ArrayRef<unsigned> Island : islandsOf(G, Choices)) {
      if (++Trials > MaxTrials)
        break;
      SmallVector<unsigned> Raised = Floors;
      for (unsigned Number : Island)
        Raised[Number] = Choices[Number].Width + 1;
      Improved |= Try(std::move(Raised));
    }
  }
  TryAll();
  return Best;
}

Plan Planner::search(ArrayRef<Bound> Bounds, bool Thorough) const {
  RuleGroups Allowed = RuleGroups().set(), Applied = Allowed;
  Plan Best = planWith(Bounds, Applied, Thorough);
  for (size_t Group = 0; Group < Allowed.size(); ++Group) {
    if (!Applied[Group] || S.T.Options.Force)
      continue;
    RuleGroups Without = RuleGroups(Allowed).reset(Group);
    Plan P = planWith(Bounds, Without, Thorough);
    if (P.Cost < Best.Cost) {
      Best = std::move(P);
      Allowed.reset(Group);
      Applied = Without;
    }
  }
  return Best;
}

double Planner::estimate(ArrayRef<Bound> Bounds) const {
  return search(Bounds, /*Thorough=*/false).Cost;
}

Plan Planner::plan(ArrayRef<Bound> Bounds) const {
  return search(Bounds, /*Thorough=*/true);
}

} // namespace strait::narrow
