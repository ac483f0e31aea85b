//===- Legalize.cpp - Instructions that a format lacks --------------------===//

#include "writer/lowering/Legalize.h"

#include "writer/lowering/Expand.h"

#include "llvm/CodeGen/AtomicExpandUtils.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

using enum IntrinsicTable::Choice;

void writer::checkConvention(CallingConv::ID Convention, const Value &Where,
                             Format Target, Refusals &Refused) {
  using namespace CallingConv;
  // Conventions are numbered as they are added, generic ones apart.
  static constexpr struct {
    Format First;
    ID LastGeneric, LastOfTargets;
  } Rows[] = {{V3, PreserveAll, X86_VectorCall},
              {V5, CXX_FAST_TLS, MSP430_BUILTIN},
              {V7, CXX_FAST_TLS, AMDGPU_ES},
              {V14, SwiftTail, M68k_INTR}};
  Since First = Never;
  for (const auto &Row : reverse(Rows))
    if (Convention <=
        (Convention < FirstTargetCC ? Row.LastGeneric : Row.LastOfTargets))
      First = Row.First;
  if (!First.in(Target))
    Refused.add("the calling convention 'cc " + Twine(Convention) + "'", First,
                &Where);
}

static Since firstWithBundle(uint32_t Tag) {
  switch (Tag) {
  case LLVMContext::OB_deopt:
  case LLVMContext::OB_funclet:
  case LLVMContext::OB_gc_transition:
    return feature::OperandBundles;
  case LLVMContext::OB_cfguardtarget:
  case LLVMContext::OB_gc_live:
  case LLVMContext::OB_ptrauth:
    return V14;
  default:
    return Tag > LLVMContext::OB_LastBundleID ? feature::OperandBundles : Never;
  }
}

void Legalizer::inspectBundles(const CallBase &Call) {
  for (unsigned I = 0; I != Call.getNumOperandBundles(); ++I) {
    OperandBundleUse Bundle = Call.getOperandBundleAt(I);
    if (Since First = firstWithBundle(Bundle.getTagID()); !First.in(Target))
      Refused.add("the operand bundle '" + Bundle.getTagName() + "'", First,
                  &Call);
  }
}

/// At first, the square root of a negative number was undefined, not NaN.
bool Legalizer::needsGuard(const CallBase &Call) const {
  return !feature::TotalSqrt.in(Target) && !Call.hasNoNaNs() &&
         !Settled.contains(&Call);
}

/// A result is cast at the start of the block that receives it, which has to
/// belong to this edge alone.
static bool needsOwnEdge(const CallBase &Call) {
  if (!Call.isTerminator() || !Call.getType()->isPtrOrPtrVectorTy())
    return false;
  const BasicBlock *Next = Call.getSuccessor(0);
  return !Next->getSinglePredecessor() || isa<PHINode>(Next->front());
}

static bool usesOutputsWhenJumping(const CallBrInst &Jump) {
  return !Jump.use_empty() && any_of(Jump.uses(), [&](const Use &U) {
    const auto *User = cast<Instruction>(U.getUser());
    const auto *Phi = dyn_cast<PHINode>(User);
    if (Phi && Phi->getIncomingBlock(U) == Jump.getParent())
      return is_contained(Jump.getIndirectDests(), Phi->getParent());
    // Proving more would take a dominator tree for each one.
    const BasicBlock *At = Phi ? Phi->getIncomingBlock(U) : User->getParent();
    return At != Jump.getDefaultDest() || !At->getSinglePredecessor();
  });
}

Legalizer::Choice Legalizer::inspectCall(CallBase &Call) {
  Choice Chosen = Ordinary;
  const Value *Callee = Call.getCalledOperand();
  if (const auto *F = dyn_cast<Function>(Callee); F && F->getIntrinsicID()) {
    Chosen = Intrinsics.choose(Call, *F);
    if (Chosen == Lower && Settled.contains(&Call))
      return Omit;
    if (Chosen < FirstCallee)
      return Chosen;
    if (F->getIntrinsicID() == Intrinsic::sqrt && needsGuard(Call))
      return Lower;
  } else if (const auto *Asm = dyn_cast<InlineAsm>(Callee)) {
    if (Asm->canThrow() || isa<InvokeInst>(Call))
      Refused.require(feature::UnwindingAsm, &Call);
  }
  if (Call.getCallingConv() != CallingConv::C)
    checkConvention(Call.getCallingConv(), Call, Target, Refused);
  if (Call.hasOperandBundles())
    inspectBundles(Call);
  return needsOwnEdge(Call) ? Lower : Chosen;
}

static bool hasOperation(const AtomicRMWInst &RMW, Format Target) {
  Type *T = RMW.getType();
  if (T->isIntegerTy())
    return RMW.getOperation() <= AtomicRMWInst::UMin;
  return T->isFloatingPointTy() && feature::FloatAtomicRMW.in(Target) &&
         RMW.getOperation() <= AtomicRMWInst::FSub;
}

Legalizer::Choice Legalizer::inspectAtomic(Instruction &I, Type *T,
                                           Align Alignment) {
  bool IsAccess = isa<LoadInst, StoreInst>(I);
  if (!IsAccess && Alignment < I.getDataLayout().getTypeStoreSize(T))
    Refused.require(feature::UnalignedAtomic, &I);
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I)) {
    Choice Chosen = Intrinsics.choose(*RMW);
    if (IsForLibNVVM && RMW->getOperation() == AtomicRMWInst::Nand)
      return Lower;
    return Chosen || hasOperation(*RMW, Target) ? Chosen : Lower;
  }
  Since First = T->isVectorTy()                 ? Never
                : T->isFloatingPointTy()        ? feature::FloatAtomicAccess
                : T->isPointerTy() && !IsAccess ? feature::PointerCmpXchg
                                                : V3;
  return First.in(Target) ? Ordinary : Lower;
}

void Legalizer::inspectAlloca(const AllocaInst &Alloca) {
  if (Alloca.getAddressSpace() != Alloca.getDataLayout().getAllocaAddrSpace())
    Refused.add("an alloca outside the data layout's address space", Never,
                &Alloca);
  else if (Alloca.getAddressSpace())
    Refused.require(feature::AllocaAddressSpace, &Alloca);
  if (Log2(Alloca.getAlign()) > MaxOldAlignment)
    Refused.require(feature::HugeAlignment, &Alloca);
  if (Alloca.isSwiftError())
    Refused.require(feature::SwiftError, &Alloca);
}

/// Optimised 128-bit arithmetic has such products. The expansion is quadratic,
/// so wider ones are written as they are.
static bool isWide(Type *T) {
  constexpr unsigned WidestNative = 128, WidestExpanded = 1024;
  return T->isIntegerTy() && T->getIntegerBitWidth() > WidestNative &&
         T->getIntegerBitWidth() <= WidestExpanded;
}

Legalizer::Choice Legalizer::inspect(Instruction &I) {
  if (IsForLibNVVM && libNVVMLacks(I))
    return Lower;
  switch (I.getOpcode()) {
  case Instruction::CallBr:
    if (const auto &Jump = cast<CallBrInst>(I);
        !Jump.isInlineAsm() || usesOutputsWhenJumping(Jump))
      Refused.add("a callbr whose results are used after a jump", Never, &I);
    else
      Refused.require(feature::CallBr, &I);
    return inspectCall(cast<CallBase>(I));
  case Instruction::Call:
  case Instruction::Invoke:
    return inspectCall(cast<CallBase>(I));
  case Instruction::Load:
  case Instruction::Store:
    if (!I.isAtomic())
      return hasPackedLanes(getLoadStoreType(&I)) &&
                     !feature::PackedLanes.in(Target)
                 ? Lower
                 : Ordinary;
    return inspectAtomic(I, getLoadStoreType(&I), getLoadStoreAlignment(&I));
  case Instruction::AtomicRMW:
    return inspectAtomic(I, I.getType(), cast<AtomicRMWInst>(I).getAlign());
  case Instruction::AtomicCmpXchg:
    return inspectAtomic(I, I.getOperand(1)->getType(),
                         cast<AtomicCmpXchgInst>(I).getAlign());
  case Instruction::Alloca:
    inspectAlloca(cast<AllocaInst>(I));
    return Ordinary;
  case Instruction::Freeze:
    return !feature::Freeze.in(Target) && (I.getType()->isAggregateType() ||
                                           isa<ConstantData>(I.getOperand(0)))
               ? Lower
               : Ordinary;
  case Instruction::BitCast:
    return (hasPackedLanes(I.getType()) ||
            hasPackedLanes(I.getOperand(0)->getType())) &&
                   !feature::PackedLanes.in(Target)
               ? Lower
               : Ordinary;
  case Instruction::Mul:
    return !feature::WideMultiply.in(Target) && isWide(I.getType()) ? Lower
                                                                    : Ordinary;
  case Instruction::CatchSwitch:
  case Instruction::CatchPad:
  case Instruction::CatchRet:
  case Instruction::CleanupPad:
  case Instruction::CleanupRet:
    if (!feature::Funclets.in(Target))
      Refused.add("the instruction '" + Twine(I.getOpcodeName()) + "'",
                  feature::Funclets, &I);
    return Ordinary;
  default:
    return Ordinary;
  }
}

static Type *bitsOf(Type *T, const Instruction &I) {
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

/// A copy of an access that works on integers.
static Value *onIntegers(IRBuilderBase &B, Instruction &I) {
  Instruction *Copy = I.clone();
  Copy->dropUnknownNonDebugMetadata();
  unsigned Pointer = isa<StoreInst>(I);
  for (Use &U : Copy->operands())
    if (U.getOperandNo() != Pointer)
      U = reinterpret(B, U, bitsOf(U->getType(), I));
  if (isa<StoreInst>(I))
    return B.Insert(Copy);
  if (!isa<AtomicCmpXchgInst>(I)) {
    Copy->mutateType(bitsOf(I.getType(), I));
    return reinterpret(B, B.Insert(Copy), I.getType());
  }
  Copy->mutateType(
      StructType::get(Copy->getOperand(1)->getType(), B.getInt1Ty()));
  B.Insert(Copy);
  Value *Old =
      reinterpret(B, B.CreateExtractValue(Copy, 0), I.getOperand(1)->getType());
  return structOf(B, I.getType(), {Old, B.CreateExtractValue(Copy, 1)});
}

static void expandToLoop(AtomicRMWInst &RMW) {
  expandAtomicRMWToCmpXchg(&RMW, [&](IRBuilderBase &B, Value *Address,
                                     Value *Old, Value *New, Align Alignment,
                                     AtomicOrdering Order, SyncScope::ID Scope,
                                     Value *&Success, Value *&Seen, auto...) {
    Type *Bits = bitsOf(Old->getType(), RMW);
    Value *Expected = reinterpret(B, Old, Bits);
    AtomicCmpXchgInst *Pair = B.CreateAtomicCmpXchg(
        Address, Expected, reinterpret(B, New, Bits), Alignment, Order,
        AtomicCmpXchgInst::getStrongestFailureOrdering(Order), Scope);
    Pair->setVolatile(RMW.isVolatile());
    Success = B.CreateExtractValue(Pair, 1);
    Seen = reinterpret(B, B.CreateExtractValue(Pair, 0), Old->getType());
  });
}

static Value *expandFreeze(IRBuilderBase &B, Value *V) {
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

static void replace(Instruction &I, Value *New) {
  if (!I.getType()->isVoidTy()) {
    // Only in unreachable code can a value be its own operand.
    I.replaceAllUsesWith(New == &I ? PoisonValue::get(I.getType()) : New);
    if (isa<Instruction>(New) && !New->hasName())
      New->takeName(&I);
  }
  I.eraseFromParent();
}

static void giveOwnEdge(CallBase &Call) {
  BasicBlock *From = Call.getParent(), *To = Call.getSuccessor(0);
  BasicBlock *Edge =
      BasicBlock::Create(Call.getContext(), "", From->getParent(), To);
  Edge->moveAfter(From);
  BranchInst::Create(To, Edge)->setDebugLoc(Call.getDebugLoc());
  Call.setSuccessor(0, Edge);
  for (PHINode &Phi : To->phis())
    Phi.setIncomingBlock(Phi.getBasicBlockIndex(From), Edge);
}

static void guardSqrt(CallBase &Sqrt) {
  IRBuilder<> B(Sqrt.getNextNode());
  B.SetCurrentDebugLocation(Sqrt.getDebugLoc());
  Type *T = Sqrt.getType();
  Value *IsNegative =
      B.CreateFCmpOLT(Sqrt.getArgOperand(0), ConstantFP::getZero(T));
  Instruction *Guard =
      B.Insert(SelectInst::Create(IsNegative, ConstantFP::getQNaN(T), &Sqrt));
  Sqrt.replaceUsesWithIf(Guard, [&](Use &U) { return U.getUser() != Guard; });
}

void Legalizer::lowerCall(CallBase &Call) {
  if (needsOwnEdge(Call))
    return giveOwnEdge(Call);
  if (Call.getIntrinsicID() == Intrinsic::sqrt)
    guardSqrt(Call);
  else if (Value *New = isa<IntrinsicInst>(Call)
                            ? expandIntrinsic(cast<IntrinsicInst>(Call))
                            : nullptr)
    return replace(Call, New);
  else
    Refused.add("the intrinsic '" + Call.getCalledFunction()->getName() + "'",
                firstWithForm(Call), &Call);
  Settled.insert(&Call);
}

void Legalizer::lower(Instruction &I) {
  IRBuilder<> B(&I);
  if (IsForLibNVVM && libNVVMLacks(I))
    return replace(I, lowerForLibNVVM(B, I));
  if (auto *Call = dyn_cast<CallBase>(&I))
    return lowerCall(*Call);
  if (auto *RMW = dyn_cast<AtomicRMWInst>(&I);
      RMW && RMW->getOperation() != AtomicRMWInst::Xchg)
    return expandToLoop(*RMW);
  if (isa<BitCastInst>(I))
    return replace(I, castByLanes(B, I.getOperand(0), I.getType()));
  if (I.getOpcode() == Instruction::Mul)
    return replace(I, multiplyInPieces(B, I.getOperand(0), I.getOperand(1)));
  replace(I, isa<FreezeInst>(I) ? expandFreeze(B, I.getOperand(0))
                                : onIntegers(B, I));
}
