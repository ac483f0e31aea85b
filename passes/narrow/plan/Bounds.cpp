//===- Bounds.cpp - Chooses what to test before a loop --------------------===//
//
// Tighter bounds allow narrower code, but hold less often. Each candidate range
// has a rough chance of holding, and the search takes the bounds with the best
// expected gain. It then loosens each bound as far as it can for free.
//
//===----------------------------------------------------------------------===//

#include "Bounds.h"
#include "passes/narrow/facts/Lifter.h"

#include <cmath>

namespace strait::narrow {

namespace {
struct Tier {
  int64_t Low, High;
  double Chance;
};

enum class Role : uint8_t { Number, Factor, Limit, Divisor, Amount };

struct Subject {
  const Node *Value;
  Role Use;
  /// The data that it is combined with.
  const Node *Data;
  /// For a factor: how far its product is shifted down, if that is known.
  unsigned Scale = 0;
};

/// A tier for each subject, or null for no test.
using Choices = SmallVector<const Tier *>;

struct Candidate {
  Choices Tiers;
  /// The logarithm of the speed-up, times its chance.
  double Gain;
  double Chance = 1;
};

class Search {
public:
  Search(const Planner &P, double StockCost, double LeastChance);
  Guess run();

private:
  ArrayRef<Tier> tiersOf(const Subject &S) const;
  SmallVector<Bound> boundsOf(const Choices &C) const;
  double estimate(const Choices &C);
  void consider(const Choices &C, Candidate &Best);
  void loosen(Candidate &Best);
  Choices uniform(const Tier &Number, const Tier &Amount) const;

  const Planner &P;
  double StockCost, LeastChance;
  SmallVector<Subject> Subjects;
  /// Many choices come to the same bounds.
  SmallVector<std::pair<SmallVector<Bound>, double>, 0> Estimates;
  double LeastCost = 0;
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
    {0, INT32_MAX, 0.92},   {-(1 << 30), 1 << 30, 0.96},
    {0, UINT32_MAX, 0.965}, {INT32_MIN, INT32_MAX, 0.97},
};
static constexpr Tier Amounts[] = {
    {33, 63, 0.7}, {0, 7, 0.5}, {0, 8, 0.6}, {0, 15, 0.85}, {0, 31, 0.9},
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
  if (User.Kind == Op::Mul)
    return Role::Factor;
  return User.Kind == Op::ICmp || isMinMax(User.Kind) ? Role::Limit
                                                      : Role::Number;
}

/// By node: the constant shift to the right that it meets, through any sums.
static SmallVector<unsigned> scalesOf(const Graph &G) {
  SmallVector<unsigned> Scales(G.size());
  for (const Node &N : reverse(G))
    if (N.Kind == Op::Add || N.Kind == Op::Sub) {
      for (const Node *Operand : N.Operands)
        Scales[Operand->Number] = Scales[N.Number];
    } else if (infoOf(N.Kind).Demands == Demand::ShiftRight) {
      if (const APInt *Amount = N.Operands[1]->constant())
        Scales[N.Operands[0]->Number] = Amount->getLimitedValue(62);
    }
  return Scales;
}

Search::Search(const Planner &P, double StockCost, double LeastChance)
    : P(P), StockCost(StockCost), LeastChance(LeastChance),
      Budget(WorkBudget / P.Source.size()) {

  SmallVector<unsigned> Scales = scalesOf(P.Source);
  auto Live = P.Source.liveNodes();
  for (const Node &User : make_pointee_range(Live)) {
    if (!User.isHot())
      continue;
    for (auto [I, Operand] : enumerate(User.Operands)) {
      if (!Operand->isInvariant() || !Operand->Ty->isIntegerTy())
        continue;
      Subject New{Operand, roleOf(User, I),
                  User.Operands[I == 0 ? User.Operands.size() - 1 : 0],
                  Scales[User.Number]};
      while (const Node *Inner = soleVariableOf(*New.Value)) {
        // A bound on the depth would say little of a shift by 15 - depth.
        if (New.Use == Role::Amount && New.Value->Kind == Op::Sub)
          break;
        if (New.Value->Kind == Op::Shl && Inner == New.Value->Operands[1])
          std::tie(New.Use, New.Data) = std::pair(Role::Amount, New.Value);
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
  if (S.Use != Role::Amount)
    return Numbers;
  return ArrayRef(Amounts).drop_front(S.Data->width() < 64);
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

double Search::estimate(const Choices &C) {
  SmallVector<Bound> Bounds = boundsOf(C);
  for (const auto &[Seen, Cost] : Estimates)
    if (Seen == Bounds)
      return Cost;
  return Estimates.emplace_back(Bounds, P.estimate(Bounds)).second;
}

static double chanceOf(const Subject &S, const Tier &T) {
  bool IsSigned = T.Low < 0;
  switch (S.Use) {
  case Role::Number:
    // A 64-bit offset is often a time or a position; others have either sign.
    if (S.Value->width() > 32)
      return T.Chance * (T.High < INT32_MAX ? 0.7 : 1);
    return T.Chance * (IsSigned ? 1 : 0.6);
  case Role::Factor: {
    // A fixed-point factor tends to run up to 1, and to be as precise as its
    // data.
    if (S.Scale && T.High < (int64_t(1) << std::min(S.Scale, 15U)) - 1)
      return T.Chance * 0.4;
    unsigned Bits = bit_width(static_cast<uint64_t>(T.High - T.Low - 1));
    return T.Chance *
           std::pow(0.85, std::clamp<int>(S.Data->bits() - Bits, 0, 5));
  }
  case Role::Limit: {
    // A limit is seldom outside the range of its data.
    bool Covers = S.Data->fits(63, true) &&
                  T.Low <= S.Data->Range.getSignedMin().getSExtValue() &&
                  T.High >= S.Data->Range.getSignedMax().getSExtValue();
    return Covers ? 0.95 + T.Chance / 100 : T.Chance;
  }
  case Role::Divisor:
    return IsSigned ? T.Chance : 0.5 + T.Chance / 2;
  case Role::Amount:
    return T.Chance;
  }
  llvm_unreachable("unknown role");
}

void Search::consider(const Choices &C, Candidate &Best) {
  if (!Budget || C == Best.Tiers)
    return;
  // The parameters of one loop tend to be small together.
  double Least = 1, Product = 1;
  for (auto [S, T] : zip(Subjects, C))
    if (rangeOf(*S.Value, T)) {
      Least = std::min(Least, chanceOf(S, *T));
      Product *= chanceOf(S, *T);
    }
  double Chance = std::sqrt(Least * Product);
  // No bounds give a lower cost than the tightest.
  if (Chance < LeastChance ||
      Chance * std::log(StockCost / LeastCost) <= Best.Gain)
    return;
  --Budget;
  double Gain = Chance * std::log(StockCost / estimate(C));
  if (Gain > Best.Gain)
    Best = {C, Gain, Chance};
}

void Search::loosen(Candidate &Best) {
  for (auto [I, S] : enumerate(Subjects)) {
    Choices C = Best.Tiers;
    C[I] = nullptr;
    consider(C, Best);
    if (!Best.Tiers[I])
      continue;
    for (const Tier &T : reverse(tiersOf(S))) {
      C[I] = &T;
      consider(C, Best);
    }
  }
}

Choices Search::uniform(const Tier &Number, const Tier &Amount) const {
  Choices C;
  for (const Subject &S : Subjects)
    C.push_back(S.Use != Role::Amount ? &Number
                                      : std::max(&Amount, tiersOf(S).begin()));
  return C;
}

Guess Search::run() {
  if (Subjects.empty())
    return {};
  // Most loops gain nothing even from the tightest bounds.
  double Unguarded = LeastCost = estimate(Choices(Subjects.size()));
  bool HasAmount =
      any_of(Subjects, [](const Subject &S) { return S.Use == Role::Amount; });
  SmallVector<const Tier *> Promising;
  for (const Tier &Amount :
       ArrayRef(Amounts).take_back(HasAmount ? std::size(Amounts) : 1)) {
    double Cost = estimate(uniform(Numbers[0], Amount));
    LeastCost = std::min(LeastCost, Cost);
    if (Cost < 0.95 * Unguarded)
      Promising.push_back(&Amount);
  }

  // Bounds often help only together, so begin with the same one for all.
  Candidate Best = {Choices(Subjects.size()),
                    std::max(0.0, std::log(StockCost / Unguarded))};
  for (bool Signed : {true, false}) {
    Candidate Start = {{}, 0};
    for (const Tier *Amount : Promising)
      for (const Tier &Number : reverse(Numbers))
        if ((Number.Low < 0) == Signed)
          consider(uniform(Number, *Amount), Start);
    if (!Start.Tiers.empty())
      loosen(Start);
    if (Start.Gain > Best.Gain)
      Best = Start;
  }
  return {boundsOf(Best.Tiers), Best.Chance};
}

Guess chooseBounds(const Planner &P, double StockCost, double LeastChance) {
  if (!P.S.T.Options.Guards)
    return {};
  return Search(P, StockCost, LeastChance).run();
}

} // namespace strait::narrow
