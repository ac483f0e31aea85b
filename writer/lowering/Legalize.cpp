//===- Legalize.cpp - Instructions that a format lacks --------------------===//

#include "writer/lowering/Legalize.h"

#include "writer/formats/Calls.h"
#include "writer/lowering/Expand.h"
#include "writer/lowering/NVVM.h"

#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

using enum Verdict;

Legalizer::Legalizer(const Module &M, Format Target, Refusals &Refused)
    : Target(Target), IsForLibNVVM(isForLibNVVM(M, Target)), Refused(Refused),
      Probes(M, Target) {}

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

Verdict Legalizer::inspectIntrinsic(const CallBase &Call, Intrinsic::ID Id) {
  auto [It, IsNew] = Forms.try_emplace(Id);
  if (IsNew)
    It->second = formOf(Id, Target);
  const IntrinsicForm *Form = It->second;
  if (!Form || (Form->Fits && !Form->Fits(Call)))
    return isHint(Id) || Settled.contains(&Call) ? Skip : Lower;
  return Id == Intrinsic::sqrt && needsGuard(Call) ? Lower : CallOld;
}

Verdict Legalizer::inspectCall(const CallBase &Call) {
  Verdict Result = Keep;
  const Value *Callee = Call.getCalledOperand();
  if (const auto *F = dyn_cast<Function>(Callee); F && F->getIntrinsicID()) {
    Result = inspectIntrinsic(Call, F->getIntrinsicID());
    if (Result != CallOld)
      return Result;
  } else if (const auto *Asm = dyn_cast<InlineAsm>(Callee)) {
    if (Asm->canThrow() || isa<InvokeInst>(Call))
      Refused.require(feature::UnwindingAsm, &Call);
  }
  if (Call.getCallingConv() != CallingConv::C)
    checkConvention(Call.getCallingConv(), Call, Refused);
  if (Call.hasOperandBundles())
    checkBundles(Call, Refused);
  Probes.note(Call);
  return needsOwnEdge(Call) ? Lower : Result;
}

static bool hasOperation(const AtomicRMWInst &RMW, Format Target) {
  Type *T = RMW.getType();
  if (T->isIntegerTy())
    return RMW.getOperation() <= AtomicRMWInst::UMin;
  return T->isFloatingPointTy() && feature::FloatAtomicRMW.in(Target) &&
         RMW.getOperation() <= AtomicRMWInst::FSub;
}

Verdict Legalizer::inspectAtomic(const Instruction &I, Type *T,
                                 Align Alignment) {
  bool IsAccess = isa<LoadInst, StoreInst>(I);
  if (!IsAccess && Alignment < I.getDataLayout().getTypeStoreSize(T))
    Refused.require(feature::UnalignedAtomic, &I);
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I)) {
    if (!nvvmAtomicName(*RMW, Target).empty())
      return CallOld;
    if (IsForLibNVVM && RMW->getOperation() == AtomicRMWInst::Nand)
      return Lower;
    return hasOperation(*RMW, Target) ? Keep : Lower;
  }
  Since First = T->isVectorTy()                 ? Never
                : T->isFloatingPointTy()        ? feature::FloatAtomicAccess
                : T->isPointerTy() && !IsAccess ? feature::PointerCmpXchg
                                                : V3;
  return First.in(Target) ? Keep : Lower;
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
  Probes.note(Alloca);
}

/// Optimised 128-bit arithmetic has such products. The expansion is quadratic,
/// so wider ones are written as they are.
static bool isWide(Type *T) {
  constexpr unsigned WidestNative = 128, WidestExpanded = 1024;
  return T->isIntegerTy() && T->getIntegerBitWidth() > WidestNative &&
         T->getIntegerBitWidth() <= WidestExpanded;
}

Verdict Legalizer::inspect(const Instruction &I) {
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
                 : Keep;
    return inspectAtomic(I, getLoadStoreType(&I), getLoadStoreAlignment(&I));
  case Instruction::AtomicRMW:
    return inspectAtomic(I, I.getType(), cast<AtomicRMWInst>(I).getAlign());
  case Instruction::AtomicCmpXchg:
    return inspectAtomic(I, I.getOperand(1)->getType(),
                         cast<AtomicCmpXchgInst>(I).getAlign());
  case Instruction::Alloca:
    inspectAlloca(cast<AllocaInst>(I));
    return Keep;
  case Instruction::Freeze:
    return !feature::Freeze.in(Target) && (I.getType()->isAggregateType() ||
                                           isa<ConstantData>(I.getOperand(0)))
               ? Lower
               : Keep;
  case Instruction::BitCast:
    return (hasPackedLanes(I.getType()) ||
            hasPackedLanes(I.getOperand(0)->getType())) &&
                   !feature::PackedLanes.in(Target)
               ? Lower
               : Keep;
  case Instruction::Mul:
    return !feature::WideMultiply.in(Target) && isWide(I.getType()) ? Lower
                                                                    : Keep;
  case Instruction::CatchSwitch:
  case Instruction::CatchPad:
  case Instruction::CatchRet:
  case Instruction::CleanupPad:
  case Instruction::CleanupRet:
    Refused.require("the instruction '" + Twine(I.getOpcodeName()) + "'",
                    feature::Funclets, &I);
    return Keep;
  default:
    return Keep;
  }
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

void Legalizer::lowerCall(CallBase &Call) {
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

void Legalizer::lowerAll(Function &F, ArrayRef<Instruction *> Marked) {
  SmallVector<CallBase *> Sharing;
  SmallVector<Instruction *> Others;
  // Last to first, so that splitting a block moves few instructions.
  for (Instruction *I : reverse(Marked)) {
    if (auto *Call = dyn_cast<CallBase>(I); Call && needsOwnEdge(*Call))
      Sharing.push_back(Call);
    else
      Others.push_back(I);
  }
  giveOwnEdges(Sharing);
  for (Instruction *I : Others)
    lower(*I);
  Probes.insert(F);
}
