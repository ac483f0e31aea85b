//===- Memory.cpp - The loads and stores of a loop ------------------------===//

#include "Memory.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

namespace strait::narrow {

constexpr unsigned MaxAccesses = 128, MaxTests = 24;
/// The most elements that an access may step over in one iteration.
constexpr int64_t MaxFactor = 8;

static bool isPlainElement(Type *Ty) {
  return Ty->isFloatTy() || Ty->isDoubleTy() || Ty->isIntegerTy(8) ||
         Ty->isIntegerTy(16) || Ty->isIntegerTy(32) || Ty->isIntegerTy(64);
}

static Error addAccess(Memory &M, Instruction *I, const Loop &L,
                       PredicatedScalarEvolution &PSE, bool IsSteady) {
  ScalarEvolution &SE = *PSE.getSE();
  Value *Pointer = getLoadStorePointerOperand(I);
  Type *Ty = getLoadStoreType(I);
  if (I->isVolatile() || I->isAtomic())
    return obstacle(I, "this access is volatile or atomic");
  if (!(IsSteady || isPlainElement(Ty)) ||
      SE.getDataLayout().isNonIntegralPointerType(Pointer->getType()))
    return obstacle(I, "this access is not to a plain number; keep pointers "
                       "in local variables");
  int64_t Size = SE.getDataLayout().getTypeStoreSize(Ty), Stride = 0;

  const SCEV *Start = PSE.getSCEV(Pointer);
  if (!SE.isLoopInvariant(Start, &L)) {
    const SCEVAddRecExpr *Walk = PSE.getAsAddRec(Pointer);
    const auto *Step = Walk && Walk->getLoop() == &L
                           ? dyn_cast<SCEVConstant>(Walk->getStepRecurrence(SE))
                           : nullptr;
    if (!Step)
      return obstacle(I, "this address does not advance by a constant step");
    if (Step->getAPInt().abs().ugt(MaxFactor * Size) ||
        Step->getAPInt().srem(Size))
      return obstacle(I, "this address skips too many elements");
    Start = Walk->getStart();
    Stride = Step->getAPInt().getSExtValue();
  }

  int64_t Offset = 0;
  Stream *S = find_if(M.Streams, [&](const Stream &Other) {
    if (Other.Stride != Stride || Other.Start->getType() != Start->getType())
      return false;
    std::optional<APInt> Distance =
        SE.computeConstantDifference(Start, Other.Start);
    if (!Distance || !Distance->isSignedIntN(24))
      return false;
    Offset = Distance->getSExtValue();
    return true;
  });
  if (S == M.Streams.end())
    S = &M.Streams.emplace_back(Stream{Start, Stride, 0, 0});
  S->Begin = std::min(S->Begin, Offset);
  S->End = std::max(S->End, Offset + Size);
  M.Accesses.push_back(
      {I, static_cast<unsigned>(S - M.Streams.begin()), Offset, Size});
  return Error::success();
}

/// Limits the lanes by how soon \p Other meets the bytes of \p Store.
static void limitLanes(Memory &M, const Access &Store, const Access &Other) {
  int64_t Stride = M.strideOf(Store);
  // Stores to a fixed address are left to the last iteration.
  if (Stride == 0 && Other.isStore())
    return;
  for (int64_t Later = 1 - int64_t(MaxLanes); Later < MaxLanes; ++Later) {
    int64_t Begin = Other.Offset + Later * Stride;
    if (Begin >= Store.Offset + Store.Size ||
        Begin + Other.Size <= Store.Offset)
      continue;
    // Stores to one place in one iteration become a single store.
    if (Other.isStore() && Later == 0 && Other.hasSamePlaceAs(Store))
      continue;
    unsigned Distance = std::abs(Later);
    M.RepeatableLanes = std::min(M.RepeatableLanes, Distance);
    if (Other.isStore() || Later > 0 || (Later == 0 && &Other > &Store))
      M.SafeLanes = std::min(M.SafeLanes, Distance);
  }
}

Expected<Memory> Memory::analyse(ArrayRef<Instruction *> LoadsAndStores,
                                 const Loop &L, PredicatedScalarEvolution &PSE,
                                 const Facts &Known, const Premise &Assumed) {
  if (LoadsAndStores.size() > MaxAccesses)
    return obstacle(nullptr, "it has too many loads and stores");
  Memory M;
  for (Instruction *I : LoadsAndStores)
    if (Error E = addAccess(M, I, L, PSE, Assumed.Steady.contains(I)))
      return E;

  // Scopes that begin inside the loop say nothing across its iterations.
  bool DropScopes = anyInstruction(L, IsaPred<NoAliasScopeDeclInst>);
  auto Anywhere = [&](const Access &A) {
    AAMDNodes Tags = A.I->getAAMetadata();
    if (DropScopes)
      Tags.Scope = Tags.NoAlias = nullptr;
    return MemoryLocation::getBeforeOrAfter(getLoadStorePointerOperand(A.I),
                                            Tags);
  };
  BatchAAResults Aliases(Known.get<AAManager>());
  Aliases.enableCrossIterationMode();

  for (const Access &Store : M.Accesses) {
    if (!Store.isStore())
      continue;
    for (const Access &Other : M.Accesses) {
      std::pair<unsigned, unsigned> Pair =
          std::minmax(Store.StreamNumber, Other.StreamNumber);
      if (Pair.first == Pair.second) {
        limitLanes(M, Store, Other);
        if (M.SafeLanes < MinLanes)
          return obstacle(Other.I, "this access depends on a recent store");
      } else if (!is_contained(M.Tests, Pair) &&
                 !Aliases.isNoAlias(Anywhere(Store), Anywhere(Other))) {
        if (M.Tests.size() == MaxTests || getLoadStoreAddressSpace(Store.I) !=
                                              getLoadStoreAddressSpace(Other.I))
          return obstacle(Store.I, "this store may overlap too many other "
                                   "accesses; declare the pointers restrict");
        M.Tests.push_back(Pair);
      }
    }
  }
  return M;
}

bool Memory::canCoincide(unsigned First, unsigned Second) const {
  const Stream &X = Streams[First], &Y = Streams[Second];
  if (X.Stride != Y.Stride || X.End - X.Begin != Y.End - Y.Begin ||
      X.End - X.Begin > std::abs(X.Stride))
    return false;
  // Each iteration keeps to its own bytes. It must load them all, and then
  // store through one stream.
  const Access *Store = nullptr;
  for (const Access &A : Accesses) {
    if (A.StreamNumber != First && A.StreamNumber != Second)
      continue;
    if (Store && (!A.isStore() || A.StreamNumber != Store->StreamNumber))
      return false;
    if (A.isStore())
      Store = &A;
  }
  return true;
}

unsigned Memory::rowAt(const Access &A, int64_t Offset) {
  Align Alignment = commonAlignment(
      commonAlignment(getLoadStoreAlignment(A.I), A.Size), A.Offset - Offset);
  Type *Element = getLoadStoreType(A.I);
  Row *Found = find_if(Rows, [&](const Row &R) {
    return R.StreamNumber == A.StreamNumber && R.Offset == Offset &&
           R.Element == Element;
  });
  if (Found == Rows.end())
    Found = &Rows.emplace_back(Row{A.StreamNumber, Offset, Element, Alignment});
  Found->Alignment = std::min(Found->Alignment, Alignment);
  return Found - Rows.begin();
}

} // namespace strait::narrow
