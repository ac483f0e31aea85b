//===- Bounds.cpp - Chooses what to test before a loop --------------------===//
//
// Tighter bounds allow narrower code, but hold less often. Each candidate range
// has a rough chance of holding, and the search takes the bounds with the best
// expected gain. It then loosens each bound as far as it can for free.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "passes/narrow/facts/Lifter.h"

#include <cmath>

namespace strait::narrow {

namespace {
struct Tier {
  int64_t Low, High;
  double Chance;
};

enum class Role : uint8_t { Number, Limit, Divisor, Amount };

struct Subject {
  const Node *Value;
  Role Use;
  /// For a limit: the data that it is compared with.
  const Node *Data;
};

/// A tier for each subject, or null for no test.
using Choices = SmallVector<const Tier *>;

class Search {
public:
  Search(const Planner &P, double StockCost);
  SmallVector<Bound> run();

private:
  ArrayRef<Tier> tiersOf(const Subject &S) const;
  SmallVector<Bound> boundsOf(const Choices &C) const;
  double chanceOf(const Choices &C) const;
  void consider(const Choices &C);
  Choices uniform(const Tier &Number, const Tier &Amount) const;

  const Planner &P;
  double StockCost;
  SmallVector<Subject> Subjects;
  Choices Best;
  double BestCost = 0, BestGain = 0;
  unsigned Budget;
};
} // namespace

// From tight to loose.
static constexpr Tier Numbers[] = {
    {0, 128, 0.35},         {-128, 127, 0.45},
    {0, 255, 0.55},         {0, 256, 0.6},
    {-255, 255, 0.7},       {-4096, 4095, 0.8},
    {0, 32767, 0.81},       {0, 65535, 0.82},
    {-16384, 16383, 0.88},  {-32768, 32767, 0.9},
    {0, 1 << 30, 0.91},     {-(1 << 30), 1 << 30, 0.96},
    {0, UINT32_MAX, 0.965}, {INT32_MIN, INT32_MAX, 0.97},
};
static constexpr Tier Amounts[] = {
    {0, 7, 0.5}, {32, 63, 0.55}, {0, 8, 0.6}, {0, 15, 0.85}, {0, 31, 0.9},
};

constexpr unsigned MaxSubjects = 12;
/// The most nodes to plan, over all the candidates of one loop.
constexpr unsigned WorkBudget = 6000;

static Role roleOf(const Node &User, unsigned Operand) {
  Demand Demands = infoOf(User.Kind).Demands;
  if (Operand == 1 &&
      (Demands == Demand::ShiftLeft || Demands == Demand::ShiftRight))
    return Role::Amount;
  if (Operand == 1 && isDivision(User.Kind))
    return Role::Divisor;
  return User.Kind == Op::ICmp || isMinMax(User.Kind) ? Role::Limit
                                                      : Role::Number;
}

Search::Search(const Planner &P, double StockCost)
    : P(P), StockCost(StockCost), Budget(WorkBudget / P.Source.size()) {
  SmallVector<bool> Live = P.Source.liveNodes();
  for (const Node &User : P.Source) {
    if (!Live[User.Number] || !User.isHot())
      continue;
    for (auto [I, Operand] : enumerate(User.Operands)) {
      if (!Operand->isInvariant() || !Operand->Ty->isIntegerTy())
        continue;
      Subject New{Operand, roleOf(User, I),
                  User.Operands[I == 0 ? User.Operands.size() - 1 : 0]};
      while (const Node *Inner = soleVariableOf(*New.Value)) {
        if (New.Value->Kind == Op::Shl && Inner == New.Value->Operands[1])
          New.Use = Role::Amount;
        New.Value = Inner;
      }
      if (New.Value->constant() || New.Value->width() < 8)
        continue;
      Subject *Old = find_if(
          Subjects, [&](const Subject &S) { return S.Value == New.Value; });
      if (Old != Subjects.end())
        *Old = Old->Use < New.Use ? New : *Old;
      else if (Subjects.size() < MaxSubjects)
        Subjects.push_back(New);
    }
  }
}

ArrayRef<Tier> Search::tiersOf(const Subject &S) const {
  return S.Use == Role::Amount ? ArrayRef(Amounts) : ArrayRef(Numbers);
}

/// The range to test, or nothing if the test would be of no use.
static std::optional<ConstantRange> rangeOf(const Node &N, const Tier *T) {
  if (!T || N.width() > 64 || !isUIntN(N.width() - 1, T->High / 2 - T->Low / 2))
    return std::nullopt;
  ConstantRange Range =
      ConstantRange::getNonEmpty(APInt(N.width(), T->Low, true, true),
                                 APInt(N.width(), T->High + 1, true, true));
  if (Range.contains(N.Range))
    return std::nullopt;
  Range = Range.intersectWith(N.Range);
  return Range.isEmptySet() ? std::nullopt : std::optional(Range);
}

SmallVector<Bound> Search::boundsOf(const Choices &C) const {
  SmallVector<Bound> Bounds;
  for (auto [S, T] : zip(Subjects, C))
    if (std::optional<ConstantRange> Range = rangeOf(*S.Value, T))
      Bounds.push_back({S.Value, *Range});
  return Bounds;
}

double Search::chanceOf(const Choices &C) const {
  // The parameters of one loop tend to be small together.
  double Least = 1, Others = 1;
  for (auto [S, T] : zip(Subjects, C)) {
    if (!rangeOf(*S.Value, T))
      continue;
    double Chance = T->Chance;
    // A limit is seldom outside its data's range, or a divisor negative.
    if (S.Use == Role::Limit && S.Data->fits(63, true) &&
        T->Low <= S.Data->Range.getSignedMin().getSExtValue() &&
        T->High >= S.Data->Range.getSignedMax().getSExtValue())
      Chance = 0.9 + Chance / 10;
    else if (S.Use == Role::Divisor && T->Low == 0)
      Chance = 0.5 + Chance / 2;
    Least = std::min(Least, Chance);
    Others *= 0.98 + Chance / 100;
  }
  return Least * Others;
}

void Search::consider(const Choices &C) {
  if (!Budget || C == Best)
    return;
  --Budget;
  double Cost = P.estimate(boundsOf(C));
  double Gain = chanceOf(C) * std::log(StockCost / Cost);
  if (Best.empty() || Gain > BestGain)
    std::tie(Best, BestCost, BestGain) = std::tie(C, Cost, Gain);
}

Choices Search::uniform(const Tier &Number, const Tier &Amount) const {
  Choices C;
  for (const Subject &S : Subjects)
    C.push_back(S.Use == Role::Amount ? &Amount : &Number);
  return C;
}

SmallVector<Bound> Search::run() {
  if (Subjects.empty())
    return {};
  Choices None(Subjects.size(), nullptr);
  consider(None);
  if (Best.empty())
    return {};
  double Unguarded = BestCost;

  // Bounds often help only together, so begin with the same one for all.
  bool HasAmount =
      any_of(Subjects, [](const Subject &S) { return S.Use == Role::Amount; });
  for (const Tier &Amount :
       ArrayRef(Amounts).drop_front(HasAmount ? 0 : std::size(Amounts) - 1)) {
    if (P.estimate(boundsOf(uniform(Numbers[0], Amount))) >= Unguarded * 0.95)
      continue;
    for (const Tier &Number : reverse(Numbers))
      consider(uniform(Number, Amount));
  }
  if (Best == None)
    return {};

  for (auto [I, S] : enumerate(Subjects)) {
    Choices C = Best;
    C[I] = nullptr;
    consider(C);
    if (!Best[I])
      continue;
    for (const Tier &T : reverse(tiersOf(S))) {
      C[I] = &T;
      consider(C);
    }
  }
  return boundsOf(Best);
}

SmallVector<Bound> chooseBounds(const Planner &P, double StockCost) {
  if (!P.S.T.Options.Guards)
    return {};
  return Search(P, StockCost).run();
}

} // namespace strait::narrow
