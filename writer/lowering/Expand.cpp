//===- Expand.cpp - Newer intrinsics in terms of older IR -----------------===//
//
// The arithmetic is in the files beside this one. Here are the intrinsics that
// work on pointers and memory, and the hints that have a result.
//
//===----------------------------------------------------------------------===//

#include "writer/lowering/Expand.h"

#include "writer/lowering/NVVM.h"

#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

Value *writer::definedOperand(IntrinsicInst &Call, unsigned Index) {
  Value *V = Call.getArgOperand(Index);
  if (!isa<UndefValue, ConstantVector>(V))
    return V;
  if (isa<UndefValue>(V))
    return Constant::getNullValue(V->getType());
  return Constant::replaceUndefsWith(
      cast<Constant>(V), Constant::getNullValue(V->getType()->getScalarType()));
}

static Value *expandHint(IRBuilderBase &B, IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::annotation:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::preserve_static_offset:
  case Intrinsic::ptr_annotation:
  case Intrinsic::ssa_copy:
  case Intrinsic::strip_invariant_group:
  case Intrinsic::threadlocal_address:
    return Call.getArgOperand(0);
  case Intrinsic::allow_runtime_check:
  case Intrinsic::allow_ubsan_check:
  case Intrinsic::experimental_widenable_condition:
  case Intrinsic::public_type_test:
    return B.getTrue();
  case Intrinsic::invariant_start:
    return Constant::getNullValue(Call.getType());
  case Intrinsic::is_constant: {
    auto *C = dyn_cast<Constant>(Call.getArgOperand(0));
    return B.getInt1(C && C->isManifestConstant());
  }
  case Intrinsic::objectsize:
    return lowerObjectSizeCall(&Call, Call.getDataLayout(), nullptr,
                               /*MustSucceed=*/true);
  case Intrinsic::ubsantrap:
    return B.CreateIntrinsic(Intrinsic::trap, {});
  default:
    return nullptr;
  }
}

static Value *expandMemory(IRBuilderBase &B, IntrinsicInst &Call) {
  // The verifier lets a length or an offset be a vector, which means nothing.
  if ((isa<MemIntrinsic, MemSetPatternInst>(Call) &&
       Call.getArgOperand(2)->getType()->isVectorTy()) ||
      (Call.getIntrinsicID() == Intrinsic::load_relative &&
       Call.getArgOperand(1)->getType()->isVectorTy()))
    return nullptr;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::load_relative: {
    Value *Base = Call.getArgOperand(0);
    Value *Entry = B.CreatePtrAdd(Base, Call.getArgOperand(1));
    return B.CreatePtrAdd(Base,
                          B.CreateAlignedLoad(B.getInt32Ty(), Entry, Align(4)));
  }
  case Intrinsic::ptrmask: {
    // An offset, because a round trip through an integer loses the object.
    Value *Pointer = Call.getArgOperand(0), *Mask = Call.getArgOperand(1);
    Value *Address = B.CreatePtrToInt(Pointer, Mask->getType());
    return B.CreatePtrAdd(Pointer,
                          B.CreateSub(B.CreateAnd(Address, Mask), Address));
  }
  // These three may not become calls to the C library.
  case Intrinsic::memcpy_inline:
    expandMemCpyAsLoop(cast<MemCpyInst>(&Call),
                       TargetTransformInfo(Call.getDataLayout()));
    return &Call;
  case Intrinsic::memset_inline:
    expandMemSetAsLoop(cast<MemSetInst>(&Call));
    return &Call;
  case Intrinsic::experimental_memset_pattern:
    expandMemSetPatternAsLoop(cast<MemSetPatternInst>(&Call));
    return &Call;
  default:
    return nullptr;
  }
}

/// These were plain calls to the Objective-C runtime.
static Value *expandObjC(IRBuilderBase &B, IntrinsicInst &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  if (!Name.consume_front("llvm.objc.") || Name.starts_with("arc.") ||
      Call.hasOperandBundles())
    return nullptr;
  std::string Symbol = ("objc_" + Name).str();
  llvm::replace(Symbol, '.', '_');
  CallInst *New = B.CreateCall(
      Call.getModule()->getOrInsertFunction(Symbol, Call.getFunctionType()),
      SmallVector<Value *>(Call.args()));
  New->setTailCallKind(Call.getTailCallKind());
  return New;
}

/// The intrinsic once stored its second result through a pointer.
static Value *expandTimeStamp(IRBuilderBase &B, IntrinsicInst &Call) {
  if (Call.getIntrinsicID() != Intrinsic::x86_rdtscp)
    return nullptr;
  Type *Word = B.getInt32Ty();
  Value *Registers = B.CreateCall(InlineAsm::get(
      FunctionType::get(StructType::get(Word, Word, Word), false), "rdtscp",
      "={ax},={dx},={cx}", /*hasSideEffects=*/true));
  auto Wide = [&](unsigned Index) {
    return B.CreateZExt(B.CreateExtractValue(Registers, Index), B.getInt64Ty());
  };
  Value *High = B.CreateShl(Wide(1), 32);
  Value *Time = B.CreateOr(High, Wide(0));
  return structOf(B, Call.getType(),
                  {Time, B.CreateExtractValue(Registers, 2)});
}

Value *writer::expandIntrinsic(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  for (auto *Expand : {expandInteger, expandHint, expandFloat, expandVector,
                       expandMemory, expandNVVM, expandObjC, expandTimeStamp})
    if (Value *New = Expand(B, Call))
      return New;
  return nullptr;
}
