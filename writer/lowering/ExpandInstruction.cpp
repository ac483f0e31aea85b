//===- ExpandInstruction.cpp - Newer instructions in older IR -------------===//

#include "writer/lowering/Expand.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/AtomicExpandUtils.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static Type *integerLike(Type *T, const Instruction &I) {
  return IntegerType::get(T->getContext(),
                          I.getDataLayout().getTypeSizeInBits(T));
}

static Value *reinterpret(IRBuilderBase &B, Value *V, Type *T) {
  const DataLayout &Layout = B.GetInsertBlock()->getDataLayout();
  if (V->getType()->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, Layout.getIntPtrType(V->getType()));
  if (!T->isPtrOrPtrVectorTy())
    return B.CreateBitCast(V, T);
  return B.CreateIntToPtr(B.CreateBitCast(V, Layout.getIntPtrType(T)), T);
}

Value *writer::onIntegers(IRBuilderBase &B, Instruction &I) {
  Instruction *Copy = I.clone();
  Copy->dropUnknownNonDebugMetadata();
  unsigned Pointer = isa<StoreInst>(I);
  for (Use &U : Copy->operands())
    if (U.getOperandNo() != Pointer)
      U = reinterpret(B, U, integerLike(U->getType(), I));
  if (isa<StoreInst>(I))
    return B.Insert(Copy);
  if (!isa<AtomicCmpXchgInst>(I)) {
    Copy->mutateType(integerLike(I.getType(), I));
    return reinterpret(B, B.Insert(Copy), I.getType());
  }
  Copy->mutateType(
      StructType::get(Copy->getOperand(1)->getType(), B.getInt1Ty()));
  B.Insert(Copy);
  Value *Old =
      reinterpret(B, B.CreateExtractValue(Copy, 0), I.getOperand(1)->getType());
  return structOf(B, I.getType(), {Old, B.CreateExtractValue(Copy, 1)});
}

void writer::expandToLoop(AtomicRMWInst &RMW) {
  expandAtomicRMWToCmpXchg(&RMW, [&](IRBuilderBase &B, Value *Address,
                                     Value *Old, Value *New, Align Alignment,
                                     AtomicOrdering Order, SyncScope::ID Scope,
                                     Value *&Success, Value *&Seen, auto...) {
    Type *Bits = integerLike(Old->getType(), RMW);
    Value *Expected = reinterpret(B, Old, Bits);
    AtomicCmpXchgInst *Pair = B.CreateAtomicCmpXchg(
        Address, Expected, reinterpret(B, New, Bits), Alignment, Order,
        AtomicCmpXchgInst::getStrongestFailureOrdering(Order), Scope);
    Pair->setVolatile(RMW.isVolatile());
    Success = B.CreateExtractValue(Pair, 1);
    Seen = reinterpret(B, B.CreateExtractValue(Pair, 0), Old->getType());
  });
}

Value *writer::expandFreeze(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  if (isa<ConstantData>(V))
    return isa<UndefValue>(V) && !T->isTargetExtTy() ? Constant::getNullValue(T)
                                                     : V;
  Value *Result = PoisonValue::get(T);
  uint64_t Count =
      T->isStructTy() ? T->getStructNumElements() : T->getArrayNumElements();
  for (unsigned I = 0; I != Count; ++I)
    Result = B.CreateInsertValue(Result,
                                 B.CreateFreeze(B.CreateExtractValue(V, I)), I);
  return Result;
}

void writer::guardSqrt(CallBase &Sqrt) {
  IRBuilder<> B(Sqrt.getNextNode());
  B.SetCurrentDebugLocation(Sqrt.getDebugLoc());
  Type *T = Sqrt.getType();
  Value *IsNegative =
      B.CreateFCmpOLT(Sqrt.getArgOperand(0), ConstantFP::getZero(T));
  Instruction *Guard =
      B.Insert(SelectInst::Create(IsNegative, ConstantFP::getQNaN(T), &Sqrt));
  Sqrt.replaceUsesWithIf(Guard, [&](Use &U) { return U.getUser() != Guard; });
}

/// Searching a phi for each edge would be quadratic, so each is walked once.
void writer::giveOwnEdges(ArrayRef<CallBase *> Calls) {
  MapVector<BasicBlock *, SmallDenseMap<BasicBlock *, BasicBlock *>> EdgesTo;
  for (CallBase *Call : Calls) {
    BasicBlock *From = Call->getParent(), *To = Call->getSuccessor(0);
    BasicBlock *Edge = BasicBlock::Create(
        Call->getContext(), "", From->getParent(), From->getNextNode());
    BranchInst::Create(To, Edge)->setDebugLoc(Call->getDebugLoc());
    Call->setSuccessor(0, Edge);
    EdgesTo[To][From] = Edge;
  }
  for (const auto &[To, Edges] : EdgesTo)
    for (PHINode &Phi : To->phis()) {
      // A callbr may have other edges to the same block, which stay.
      SmallPtrSet<BasicBlock *, 8> Placed;
      for (const Use &Incoming : Phi.incoming_values())
        if (BasicBlock *Edge = Edges.lookup(Phi.getIncomingBlock(Incoming));
            Edge && Placed.insert(Edge).second)
          Phi.setIncomingBlock(Incoming.getOperandNo(), Edge);
    }
}
