//===- BodyMemory.cpp - Lifts the loads and stores of a counted loop ------===//

#include "Body.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/IR/Instructions.h"

namespace strait::narrow {

static SmallVector<BasicBlock *>
blocksThatAccess(const Memory &Mem, const Access &Place, bool StoresOnly) {
  SmallVector<BasicBlock *> Blocks;
  for (const Access &A : Mem.Accesses)
    if (A.hasSamePlaceAs(Place) && (A.isStore() || !StoresOnly))
      Blocks.push_back(A.I->getParent());
  return Blocks;
}

/// The accesses of the stream of \p A that every iteration makes.
SmallVector<Access> Body::sureAccessesBeside(const Access &A) const {
  return filter_to_vector(Counted.Mem.Accesses, [&](const Access &Other) {
    return Other.StreamNumber == A.StreamNumber &&
           Paths.coverEveryPath(blocksThatAccess(Counted.Mem, Other, false));
  });
}

/// Whether the row of \p A lies between a byte that this iteration surely
/// touches and one that the next does. Then it is part of the same object.
bool Body::liesBetweenSureAccesses(const Access &A) const {
  int64_t Stride = Counted.Mem.strideOf(A), Span = std::abs(Stride);
  SmallVector<Access> Sure = sureAccessesBeside(A);
  auto Ahead = [&](const Access &Other) {
    return Stride > 0 ? A.Offset - Other.Offset
                      : Other.Offset + Other.Size - A.Offset - A.Size;
  };
  if (Span == A.Size)
    return any_of(Sure, [&](const Access &Other) {
      return Ahead(Other) >= 0 && Ahead(Other) <= Other.Size;
    });
  // Such a row begins with the first sure access.
  int64_t Most = -1;
  for (const Access &Other : Sure)
    Most = std::max(Most, Ahead(Other));
  return Most >= 0 && Most + A.Size <= Span;
}

/// Places the rows of a stream so that none reaches behind the first byte that
/// the source reads. One that reaches ahead is covered by the next iteration.
int64_t Body::rowOffsetOf(const Access &A) {
  const Memory &Mem = Counted.Mem;
  int64_t Span = std::abs(Mem.strideOf(A));
  int64_t Begin = A.Offset, End = A.Offset + A.Size;
  for (const Access &Other : sureAccessesBeside(A)) {
    Begin = std::min(Begin, Other.Offset);
    End = std::max(End, Other.Offset + Other.Size);
  }
  int64_t Offset = Mem.strideOf(A) > 0
                       ? Begin + (A.Offset - Begin) / Span * Span
                       : End - ((End - A.Offset - 1) / Span + 1) * Span;
  Counted.LeavesLast |= Offset < Begin || Offset + Span > End;
  return Offset;
}

Node *Body::load(LoadInst &Load) {
  Memory &Mem = Counted.Mem;
  const Access &A = *find_if(
      Mem.Accesses, [&](const Access &Other) { return Other.I == &Load; });
  int64_t Span = std::abs(Mem.strideOf(A));
  bool AlwaysMade = Paths.coverEveryPath(blocksThatAccess(Mem, A, false));

  SmallVector<Node *, 1> Mask;
  if (!AlwaysMade && !mustSuppressSpeculation(Load)) {
    AlwaysMade = isDereferenceableAndAlignedInLoop(
        &Load, Counted.L, Known.evolution(), Known.dominators(),
        &Known.assumptions());
    if (!AlwaysMade && liesBetweenSureAccesses(A))
      AlwaysMade = Counted.LeavesLast = true;
  }
  if (!AlwaysMade) {
    if (Span != A.Size)
      return refuse(Load,
                    "this load is needed only under a condition; "
                    "load it before the loop, or use it in every iteration");
    Mask.push_back(Paths.of(Load.getParent()));
  }

  Details Detail;
  int64_t Offset = Span > A.Size ? rowOffsetOf(A) : A.Offset;
  if ((A.Offset - Offset) % A.Size)
    return refuse(Load, "this load straddles its neighbours");
  Detail.Slot = Mem.rowAt(A, Offset);
  Detail.Member = (A.Offset - Offset) / A.Size;
  Detail.Factor = Span / A.Size;
  // What the source says of a load holds only where the source makes it.
  if (!Known.dominators().dominates(Load.getParent(), L.getLoopLatch()))
    Mem.Rows[Detail.Slot].Alignment = Align(1);

  G.Anchor = &Load;
  Node *N = G.add(Op::Load, Load.getType(), Mask, Detail);
  if (Span == 0)
    N->When = Phase::Invariant;
  if (N->isInteger())
    constrain(*N, Known.rangeOfLeaf(&Load, &Load));
  return N;
}

namespace {
/// All the stores of an iteration to one place.
struct Place {
  const Access *First;
  Node *Value;
  Node *Mask;
};
} // namespace

/// How many of \p Places, from the first, make one store.
static size_t membersOfRow(ArrayRef<Place> Places, unsigned Factor) {
  if (Places.size() < Factor)
    return 1;
  Access Expected = *Places.front().First;
  for (const Place &P : Places.take_front(Factor)) {
    if (P.Mask || !P.First->hasSamePlaceAs(Expected))
      return 1;
    Expected.Offset += Expected.Size;
  }
  return Factor;
}

void Body::stores() {
  Memory &Mem = Counted.Mem;
  SmallVector<Place> Places;
  for (const Access &A : Mem.Accesses) {
    if (!A.isStore())
      continue;
    bool AlwaysMade = Paths.coverEveryPath(blocksThatAccess(Mem, A, true));
    if (Mem.strideOf(A) == 0) {
      if (!AlwaysMade)
        refuse(*A.I, "this store to a fixed address is conditional; use a "
                     "local variable");
      Counted.LeavesLast = true;
      continue;
    }
    Node *Stored = value(A.I->getOperand(0));
    Node *Mask = Paths.of(A.I->getParent());
    G.Anchor = A.I;
    Place *Earlier = find_if(
        Places, [&](const Place &P) { return P.First->hasSamePlaceAs(A); });
    if (Earlier == Places.end()) {
      Places.push_back({&A, Stored, AlwaysMade ? nullptr : Mask});
      continue;
    }
    Earlier->Value = Mask ? G.select(Mask, Stored, Earlier->Value) : Stored;
    Earlier->Mask = Paths.either(Earlier->Mask, Mask);
  }

  sort(Places, [](const Place &A, const Place &B) {
    return std::tie(A.First->StreamNumber, A.First->Offset) <
           std::tie(B.First->StreamNumber, B.First->Offset);
  });
  for (ArrayRef<Place> Rest = Places; !Rest.empty();) {
    const auto &[First, Stored, Mask] = Rest.front();
    Details Detail;
    Detail.Slot = Mem.rowAt(*First, First->Offset);
    Detail.Factor = std::abs(Mem.strideOf(*First)) / First->Size;
    if (!Known.dominators().dominates(First->I->getParent(), L.getLoopLatch()))
      Mem.Rows[Detail.Slot].Alignment = Align(1);

    size_t Members = membersOfRow(Rest, Detail.Factor);
    SmallVector<Node *> Operands;
    for (const Place &P : Rest.take_front(Members))
      Operands.push_back(P.Value);
    if (Mask)
      Operands.push_back(Mask);
    G.Anchor = First->I;
    G.Results.push_back({G.add(Mask ? Op::StoreIf : Op::Store,
                               First->I->getType(), Operands, Detail)});
    Rest = Rest.drop_front(Members);
  }
}

} // namespace strait::narrow
