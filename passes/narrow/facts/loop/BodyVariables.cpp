//===- BodyVariables.cpp - Lifts what passes between iterations -----------===//
//
// A variable either holds a value of the previous iteration, or is a reduction:
// each iteration combines it with a term that does not depend on it. Its value
// after a block is then a formula in its value before, and in the terms' total.
//
//===----------------------------------------------------------------------===//

#include "Body.h"

#include "llvm/IR/PatternMatch.h"

#include <deque>

using namespace llvm::PatternMatch;

namespace strait::narrow {

struct Body::Reduction {
  PHINode *Phi;
  /// The variable, and all that depends on it within an iteration.
  SmallPtrSet<const Value *, 8> Chain;
  /// How terms are combined. Op::Select stands for `if (c) found = Setting`.
  std::optional<Op> Kind = {};
  Value *Setting = nullptr;
  bool IsConditional = false;
  /// For sum = (sum + term) % Modulus: the instruction that divides or masks.
  Instruction *Reducer = nullptr;
  /// Null stands for no term at all.
  Node *Term = nullptr;
  DenseMap<const Value *, Node *> Terms{0};

  /// The first-order sums, one of which this may add up, as Adler-32 does.
  ArrayRef<Reduction *> Sums = {};
  const Reduction *Inner = nullptr;
  bool AddsUpdatedInner = false;

  bool combinesWith(Op Operation) {
    return Kind.value_or(Operation) == Operation && (Kind = Operation);
  }
  const APInt &modulus() const {
    return cast<ConstantInt>(Reducer->getOperand(1))->getValue();
  }
  bool divides() const { return Reducer && Reducer->isIntDivRem(); }
};

constexpr StringLiteral Recurrence =
    "this variable passes from one iteration to the next, and is not a plain "
    "sum, count, minimum, maximum or bit mask";

static SmallPtrSet<const Value *, 8> chainOf(PHINode &Phi, const Loop &L) {
  SmallPtrSet<const Value *, 8> Chain = {&Phi};
  SmallVector<const Value *> Work = {&Phi};
  while (!Work.empty())
    for (const User *U : Work.pop_back_val()->users()) {
      const auto *I = cast<Instruction>(U);
      bool IsNextIteration = isa<PHINode>(I) && I->getParent() == L.getHeader();
      if (L.contains(I) && !IsNextIteration && Chain.insert(I).second)
        Work.push_back(I);
    }
  return Chain;
}

Node *Body::carried(PHINode &Phi) {
  Details Detail;
  Detail.Slot = find(Counted.Variables, &Phi) - Counted.Variables.begin();
  return G.add(Op::Carried, Phi.getType(), {}, Detail);
}

Node *Body::previous(PHINode &Phi) {
  if (!Unavailable.insert(&Phi).second)
    return refuse(Phi, Recurrence);
  Node *Update = value(updateOf(Phi));
  G.Anchor = &Phi;
  Node *First = carried(Phi);
  if (First->isInteger())
    constrain(*First,
              Values.leaf(startOf(Phi))->Range.unionWith(Update->Range));
  return G.add(Op::Previous, Phi.getType(), {Update, First});
}

/// A term that changes nothing. For an operation that can be repeated, the
/// first value serves, and is more likely to be narrow than a true identity.
Node *Body::identity(const Reduction &R) {
  Type *Ty = R.Phi->getType();
  if (R.Kind == Op::Select)
    return G.constant(Ty->getWithNewBitWidth(1), APInt(1, 0));
  if (R.Kind == Op::Add || R.Kind == Op::Xor)
    return G.constant(Ty, APInt::getZero(Ty->getIntegerBitWidth()));
  return Values.leaf(startOf(*R.Phi));
}

Node *Body::termOfOperation(Instruction &I, Reduction &R) {
  std::optional<Op> Kind = operationOf(I);
  Value *A, *B;
  // A select hides poison in its second operand, but a reduction does not.
  bool IsLogical = isa<SelectInst>(I);
  if (match(&I, m_LogicalAnd(m_Value(A), m_Value(B))))
    Kind = Op::And;
  else if (match(&I, m_LogicalOr(m_Value(A), m_Value(B))))
    Kind = Op::Or;
  else if (!IsLogical && Kind && (*Kind == Op::Sub || reductionOf(*Kind)))
    std::tie(A, B) = std::pair(I.getOperand(0), I.getOperand(1));
  else
    return refuse(I, Recurrence);

  if (!R.Chain.contains(A) && Kind != Op::Sub)
    std::swap(A, B);
  if (R.Chain.contains(B) || Kind == Op::Mul ||
      !R.combinesWith(Kind == Op::Sub ? Op::Add : *Kind))
    return refuse(I, Recurrence);

  Node *Earlier = term(A, R);
  for (const Reduction *Sum : R.Sums)
    if (Kind == Op::Add && !R.Inner &&
        (B == Sum->Phi || B == updateOf(*Sum->Phi))) {
      R.Inner = Sum;
      R.AddsUpdatedInner = B != Sum->Phi;
      return Earlier;
    }
  value(B);
  Node *Term = Values.operand(B, I);
  if (IsLogical)
    Term = G.add(Op::Freeze, Term->Ty, Term);
  if (!Earlier && Kind == Op::Sub)
    Earlier = identity(R);
  return Earlier ? G.binary(*Kind, Earlier, Term) : Term;
}

/// What has been combined with the variable by the time it becomes \p V.
Node *Body::term(Value *V, Reduction &R) {
  if (V == R.Phi)
    return nullptr;
  if (auto Found = R.Terms.find(V); Found != R.Terms.end())
    return Found->second;
  if (!R.Chain.contains(V)) {
    if (!L.isLoopInvariant(V) || (R.Setting && R.Setting != V) ||
        !R.combinesWith(Op::Select))
      return refuse(*R.Phi, Recurrence);
    R.Setting = V;
    return G.constant(V->getType()->getWithNewBitWidth(1), APInt(1, 1));
  }

  auto &I = *cast<Instruction>(V);
  // The kind, and so the identity, is known once every choice has been seen.
  auto Prepare = [&](auto &&Choices) {
    R.IsConditional = true;
    for (Value *Choice : Choices)
      term(Choice, R);
  };
  auto Choose = [&](Value *Choice) {
    Node *Term = term(Choice, R);
    return Term ? Term : identity(R);
  };
  Node *Term;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    Prepare(Phi->incoming_values());
    Term = Refusal || !R.Kind ? nullptr : Paths.blend(*Phi, Choose);
  } else if (isa<SelectInst>(I) && !R.Chain.contains(I.getOperand(0))) {
    Prepare(drop_begin(I.operands()));
    Node *Condition = value(I.getOperand(0));
    Term = Refusal || !R.Kind ? nullptr
                              : G.add(Op::Select, identity(R)->Ty,
                                      {Condition, Choose(I.getOperand(1)),
                                       Choose(I.getOperand(2))});
  } else {
    Term = termOfOperation(I, R);
  }
  return R.Terms[V] = Refusal ? nullptr : Term;
}

Node *Body::sum(Reduction &R) {
  const Reduction *Inner = R.Inner;
  bool SameModulus = !Inner || !Inner->Reducer ||
                     (R.Reducer && R.divides() == Inner->divides() &&
                      R.modulus() == Inner->modulus());
  if (Inner &&
      (R.IsConditional || !SameModulus || (R.divides() && !Inner->divides())))
    return refuse(*R.Phi, Recurrence);

  // A remainder can wait until the block ends if no addition wraps, either in
  // the source or in 64 bits.
  unsigned Width = R.Phi->getType()->getIntegerBitWidth();
  unsigned Wide = R.divides() ? 64 : Width;
  if (R.divides()) {
    auto Greatest = [&](const Reduction &Sum) {
      return std::max(Values.leaf(startOf(*Sum.Phi))
                          ->Range.getUnsignedMax()
                          .getLimitedValue(UINT32_MAX),
                      Sum.modulus().getLimitedValue(UINT32_MAX) - 1);
    };
    uint64_t Most = Greatest(R) + (Inner ? Greatest(*Inner) : 0) +
                    R.Term->Range.getUnsignedMax().getLimitedValue(UINT32_MAX);
    bool Signed = R.Reducer->getOpcode() == Instruction::SRem;
    if (Width > 64 || !isUIntN(std::min(Width - Signed, 31U), Most))
      return refuse(*R.Reducer, "the sum before this remainder may overflow");
  }

  auto Widen = [&](Node *N) { return G.resize(N, Wide); };
  auto Total = [&](Node *N) { return G.add(Op::Sum, N->Ty, N); };
  Node *New = G.binary(Op::Add, Widen(carried(*R.Phi)), Total(Widen(R.Term)));
  if (Inner) {
    // Iteration i of n adds its term to the outer sum n - i times.
    Node *Term = Widen(Inner->Term), *Terms = Total(Term);
    Node *Offset = G.add(Op::Offset, New->Ty, {});
    if (isUIntN(Wide, ShortBlock))
      constrain(*Offset, {APInt(Wide, 0), APInt(Wide, ShortBlock)});
    Node *End = G.binary(Op::Add, Widen(carried(*Inner->Phi)), Terms);
    New = G.binary(Op::Add, New,
                   G.binary(Op::Mul, End, G.add(Op::Count, New->Ty, {})));
    New = G.binary(Op::Sub, New, Total(G.binary(Op::Mul, Term, Offset)));
    if (!R.AddsUpdatedInner)
      New = G.binary(Op::Sub, New, Terms);
  }
  Counted.HasShortBlocks |= Inner || R.divides();
  Counted.StaysScalar |= Inner || R.divides();
  if (!R.Reducer)
    return New;
  Node *Modulus = G.constant(New->Ty, R.modulus().zext(Wide));
  return G.resize(G.binary(R.divides() ? Op::URem : Op::And, New, Modulus),
                  Width);
}

/// The value of a reduction after a block.
Node *Body::total(Reduction &R) {
  auto *Update = cast<Instruction>(updateOf(*R.Phi));
  Value *Combined = Update, *Unreduced;
  if (match(Update,
            m_CombineOr(m_IRem(m_Value(Unreduced), m_StrictlyPositive()),
                        m_And(m_Value(Unreduced), m_LowBitMask())))) {
    R.Reducer = Update;
    R.Kind = Op::Add;
    Combined = Unreduced;
  }
  R.Term = term(Combined, R);
  G.Anchor = Update;
  if (Refusal || !R.Kind)
    return refuse(*R.Phi, Recurrence);
  if (!R.Term)
    R.Term = identity(R);
  if (R.Kind == Op::Add)
    return sum(R);
  if (R.Kind == Op::Select) {
    // A later setting hides an earlier poison condition.
    Node *Sets = G.add(Op::Freeze, R.Term->Ty, R.Term);
    Node *Any = G.add(Op::ReduceOr, Sets->Ty, Sets), *Old = carried(*R.Phi);
    return G.select(Any, Values.leaf(R.Setting), Old);
  }
  return G.binary(*R.Kind, carried(*R.Phi),
                  G.add(*reductionOf(*R.Kind), R.Term->Ty, R.Term));
}

void Body::variables() {
  std::deque<Reduction> Reductions;
  for (PHINode *Phi : Counted.Variables) {
    Reduction R{Phi, chainOf(*Phi, L)};
    if (!R.Chain.contains(updateOf(*Phi)))
      continue;
    if (!Phi->getType()->isIntegerTy())
      refuse(*Phi, "this variable passes from one iteration to the next, and "
                   "is not an integer");
    Unavailable.insert(Phi);
    Reductions.push_back(std::move(R));
  }

  DenseMap<const PHINode *, Node *> Totals;
  SmallVector<Reduction *> Sums;
  for (bool SecondOrder : {false, true})
    for (Reduction &R : Reductions) {
      bool UsesAnother = any_of(Reductions, [&](const Reduction &Other) {
        return &Other != &R && Other.Chain.contains(updateOf(*R.Phi));
      });
      if (Refusal || UsesAnother != SecondOrder)
        continue;
      R.Sums = SecondOrder ? Sums : ArrayRef<Reduction *>();
      Totals[R.Phi] = total(R);
      if (!SecondOrder && R.Kind == Op::Add)
        Sums.push_back(&R);
    }

  for (PHINode *Phi : Counted.Variables) {
    if (Refusal)
      return;
    Node *New = Totals.lookup(Phi);
    if (!New) {
      Node *Update = value(updateOf(*Phi));
      New = G.add(Op::Last, Update->Ty, Update);
    }
    G.Results.push_back({New});
  }
}

} // namespace strait::narrow
