//===- StackProbes.cpp - Stack probes that a back end lacks ---------------===//

#include "writer/lowering/StackProbes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

/// The oldest format that needs no probes of ours. They suit only targets where
/// the frame address lies above the locals.
static Since firstWithProbes(const Triple &Machine, bool IsInline) {
  if (Machine.isOSWindows()) // Every large frame is probed there.
    return V3;
  if (Machine.isX86())
    return IsInline ? feature::InlineStackProbes : feature::StackProbeCalls;
  return IsInline && (Machine.isAArch64() || Machine.isRISCV()) ? Never : V3;
}

void StackProbes::enterFunction(const Function &F) {
  constexpr uint64_t Page = 4096, Shortest = 64;
  Interval = FrameSize = LargestCall = 0;
  Attribute Kind = F.getFnAttribute("probe-stack");
  // A call to gcroot has to stay in the entry block.
  if (!Kind.isValid() || F.hasGC() ||
      firstWithProbes(Machine, Kind.getValueAsString() == "inline-asm")
          .in(Target))
    return;
  uint64_t Asked = Page;
  to_integer(F.getFnAttribute("stack-probe-size").getValueAsString(), Asked);
  Interval = bit_floor(std::clamp(Asked, Shortest, Page));
}

/// The most bytes that it takes, with padding. No dynamic alloca has a bound.
uint64_t StackProbes::roomFor(const AllocaInst &Alloca) const {
  if (!Alloca.isStaticAlloca())
    return UINT64_MAX;
  // rustc allocates nothing but bytes, and asking the layout is slow.
  Type *T = Alloca.getAllocatedType();
  uint64_t Size = T->isArrayTy() && T->getArrayElementType()->isIntegerTy(8)
                      ? T->getArrayNumElements()
                      : Layout.getTypeAllocSize(T).getKnownMinValue();
  return SaturatingMultiplyAdd(
      Size, cast<ConstantInt>(Alloca.getArraySize())->getLimitedValue(),
      Alloca.getAlign().value() - 1);
}

/// The bytes that it copies to the stack.
uint64_t StackProbes::roomFor(const CallBase &Call) const {
  uint64_t Bytes = 0;
  if (!Call.hasByValArgument())
    return 0;
  for (unsigned I = 0; I != Call.arg_size(); ++I)
    if (Type *Copied = Call.getParamByValType(I))
      Bytes = SaturatingAdd(Bytes,
                            Layout.getTypeAllocSize(Copied).getKnownMinValue());
  return Bytes;
}

void StackProbes::addToFrame(const AllocaInst &Alloca) {
  FrameSize = SaturatingAdd(FrameSize, roomFor(Alloca));
}

/// All calls share one area for their arguments.
void StackProbes::addToFrame(const CallBase &Call) {
  if (uint64_t Bytes = roomFor(Call); Bytes > LargestCall)
    FrameSize =
        SaturatingAdd(FrameSize, Bytes - std::exchange(LargestCall, Bytes));
}

/// Reads a byte in each interval from \p Top down to the stack pointer.
void StackProbes::probeDownFrom(Value *Top, Instruction &Before) const {
  BasicBlock *Entry = Before.getParent();
  BasicBlock *After = Entry->splitBasicBlock(&Before);
  BasicBlock *Loop =
      BasicBlock::Create(Top->getContext(), "probe", Entry->getParent(), After);
  Entry->getTerminator()->setSuccessor(0, Loop);

  IRBuilder<> B(Entry->getTerminator());
  Value *Bottom = B.CreateStackSave();
  Value *Size = B.CreatePtrDiff(B.getInt8Ty(), Top, Bottom);
  Value *Step = ConstantInt::get(Size->getType(), Interval);

  B.SetInsertPoint(Loop);
  PHINode *Above = B.CreatePHI(Size->getType(), 2);
  Value *Offset = B.CreateSub(
      Above, B.CreateSelect(B.CreateICmpULT(Above, Step), Above, Step));
  B.CreateLoad(B.getInt8Ty(), B.CreatePtrAdd(Bottom, Offset),
               /*isVolatile=*/true);
  B.CreateCondBr(B.CreateIsNull(Offset), After, Loop);
  Above->addIncoming(Size, Entry);
  Above->addIncoming(Offset, Loop);
}

bool StackProbes::namesFramePointer(const Instruction &I) const {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || !Call->isInlineAsm())
    return false;
  StringRef Registers =
      cast<InlineAsm>(Call->getCalledOperand())->getConstraintString();
  return Registers.contains("{fp}") ||
         Registers.contains(Machine.isX86()       ? "bp}"
                            : Machine.isAArch64() ? "29}"
                                                  : "{x8}");
}

void StackProbes::probeFrame(Function &F) const {
  SmallVector<AllocaInst *> Static, Dynamic;
  // Asking for the frame address reserves a register.
  bool CanProbeOnEntry = true;
  for (Instruction &I : instructions(F)) {
    if (auto *Alloca = dyn_cast<AllocaInst>(&I))
      (Alloca->isStaticAlloca() ? Static : Dynamic).push_back(Alloca);
    CanProbeOnEntry &= !namesFramePointer(I);
  }
  // They are static only while they are in the entry block.
  BasicBlock &Entry = F.getEntryBlock();
  for (AllocaInst *Alloca : reverse(Static))
    Alloca->moveBefore(Entry.begin());
  Instruction &First = *std::next(Entry.begin(), Static.size());
  if (CanProbeOnEntry) {
    IRBuilder<> B(&First);
    probeDownFrom(
        B.CreateIntrinsic(Intrinsic::frameaddress, B.getPtrTy(), B.getInt32(0)),
        First);
  }
  // Last to first, so that splitting a block moves few instructions.
  for (AllocaInst *Alloca : reverse(Dynamic))
    probeDownFrom(IRBuilder<>(Alloca).CreateStackSave(),
                  *Alloca->getNextNode());
}

void StackProbes::insert(Function &F) {
  if (areNeeded())
    probeFrame(F);
  Interval = 0;
}
