//===- StackProbes.cpp - Stack probes that a back end lacks ---------------===//

#include "writer/lowering/StackProbes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include <map>

using namespace llvm;
using namespace strait;
using namespace strait::writer;

/// The oldest format whose back end probes where LLVM 22's does.
static Since firstWithProbes(const Triple &Machine, bool IsInline) {
  if (Machine.isOSWindows()) // Every large frame is probed there.
    return V3;
  if (Machine.isX86() || Machine.getArch() == Triple::UnknownArch)
    return IsInline ? feature::InlineStackProbes : feature::StackProbeCalls;
  if (IsInline && (Machine.isPPC() || Machine.isSystemZ()))
    return feature::InlineStackProbes;
  return IsInline && (Machine.isAArch64() || Machine.isRISCV()) ? Never : V3;
}

void StackProbes::enterFunction(const Function &F) {
  constexpr uint64_t Page = 4096, Shortest = 64;
  Interval = FrameSize = LargestCall = 0;
  Attribute Kind = F.getFnAttribute("probe-stack");
  if (!Kind.isValid() ||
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

/// It takes the bytes to touch, the interval, and a count that it returns.
static Function *defineProber(Module &M) {
  IRBuilder<> B(M.getContext());
  Type *Size = M.getDataLayout().getIntPtrType(M.getContext());
  Function *F =
      Function::Create(FunctionType::get(Size, {Size, Size, Size}, false),
                       GlobalValue::InternalLinkage, "strait.probe", M);
  F->addFnAttr(Attribute::NoInline);
  F->setDoesNotThrow();
  F->setUWTableKind(UWTableKind::Default);
  auto NewBlock = [&] { return BasicBlock::Create(M.getContext(), "", F); };
  BasicBlock *Entry = NewBlock(), *Test = NewBlock(), *Touch = NewBlock(),
             *Exit = NewBlock();

  B.SetInsertPoint(Entry);
  Value *Count = B.CreateAlloca(Size);
  B.CreateStore(F->getArg(2), Count, /*isVolatile=*/true);
  B.CreateBr(Test);

  B.SetInsertPoint(Test);
  PHINode *Left = B.CreatePHI(Size, 2);
  Left->addIncoming(F->getArg(0), Entry);
  B.CreateCondBr(B.CreateIsNull(Left), Exit, Touch);

  // A system may not let a thread touch what it has not allocated.
  B.SetInsertPoint(Touch);
  Value *Step =
      B.CreateSelect(B.CreateICmpULT(Left, F->getArg(1)), Left, F->getArg(1));
  B.CreateStore(B.getInt8(0), B.CreateAlloca(B.getInt8Ty(), Step),
                /*isVolatile=*/true);
  Left->addIncoming(B.CreateSub(Left, Step), Touch);
  B.CreateBr(Test);

  B.SetInsertPoint(Exit);
  B.CreateRet(B.CreateLoad(Size, Count, /*isVolatile=*/true));
  return F;
}

void StackProbes::probe(AllocaInst &Alloca) {
  if (!Prober)
    Prober = defineProber(*Alloca.getModule());
  IRBuilder<> B(&Alloca);
  Type *Size = Prober->getReturnType();
  auto Number = [&](uint64_t N) {
    return B.CreateZExtOrTrunc(B.getInt64(N), Size);
  };
  Value *Count = B.CreateZExtOrTrunc(Alloca.getArraySize(), Size);
  Value *Bytes = B.CreateMul(
      Count, Number(Layout.getTypeAllocSize(Alloca.getAllocatedType())));
  Bytes = B.CreateAdd(Bytes, Number(Alloca.getAlign().value()));
  Alloca.setOperand(0, B.CreateCall(Prober, {Bytes, Number(Interval), Count}));
}

/// Beside a dynamic alloca, a back end makes room for arguments at the call.
void StackProbes::probe(CallBase &Call) {
  IRBuilder<> B(&Call);
  Value *Top = B.CreateStackSave();
  AllocaInst *Room = B.CreateAlloca(B.getInt8Ty(), B.getInt64(roomFor(Call)));
  B.CreateStore(B.getInt8(0), Room, /*isVolatile=*/true);
  B.CreateStackRestore(Top);
  probe(*Room);
}

/// Some allocas have to stay as they are.
static bool canWait(const AllocaInst &Alloca) {
  return !Alloca.isSwiftError() && !Alloca.getAllocatedType()->isScalableTy() &&
         none_of(Alloca.users(), [](const User *U) {
           const auto *Call = dyn_cast<IntrinsicInst>(U);
           return Call &&
                  is_contained({Intrinsic::gcroot, Intrinsic::localescape,
                                Intrinsic::stackprotector},
                               Call->getIntrinsicID());
         });
}

/// The smallest allocas stay in the prologue, as far as there is room.
void StackProbes::probeFrame(Function &F) {
  std::multimap<uint64_t, AllocaInst *> BySize;
  for (Instruction &I : instructions(F)) {
    if (auto *Alloca = dyn_cast<AllocaInst>(&I); Alloca && canWait(*Alloca))
      BySize.emplace(roomFor(*Alloca), Alloca);
    else if (auto *Call = dyn_cast<CallBase>(&I);
             Call && roomFor(*Call) > mostUnprobed())
      probe(*Call);
  }
  uint64_t Taken = std::min(LargestCall, mostUnprobed());
  for (auto [Bytes, Alloca] : BySize) {
    Taken = SaturatingAdd(Taken, Bytes);
    if (Taken > mostUnprobed())
      probe(*Alloca);
  }
}

void StackProbes::insert(Function &F) {
  if (areNeeded())
    probeFrame(F);
  Interval = 0;
}
