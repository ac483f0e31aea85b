//===- NVVM.cpp - Undoes what LLVM 22 upgrades in NVVM IR -----------------===//

#include "writer/lowering/NVVM.h"

#include "writer/lowering/Expand.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

namespace {
struct Annotation {
  StringLiteral Attribute, Key;
  bool HasAxes; ///< The value is "x,y,z", and each has a key of its own.
};
} // namespace

static constexpr Annotation Annotations[] = {
    {"nvvm.maxntid", "maxntid", true},
    {"nvvm.reqntid", "reqntid", true},
    {"nvvm.cluster_dim", "cluster_dim_", true},
    {"nvvm.minctasm", "minctasm", false},
    {"nvvm.maxnreg", "maxnreg", false},
    {"nvvm.maxclusterrank", "maxclusterrank", false}};

static Metadata *number(LLVMContext &Context, uint32_t Value) {
  return ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt32Ty(Context), Value));
}

SmallVector<const MDNode *> writer::nvvmAnnotations(const Module &M) {
  SmallVector<const MDNode *> Nodes;
  if (!M.getTargetTriple().isNVPTX())
    return Nodes;
  LLVMContext &Context = M.getContext();
  for (const Function &F : M) {
    auto Add = [&](const Twine &Key, Metadata *Value) {
      Nodes.push_back(MDNode::get(
          Context, {ConstantAsMetadata::get(const_cast<Function *>(&F)),
                    MDString::get(Context, Key.str()), Value}));
    };
    if (F.getCallingConv() == CallingConv::PTX_Kernel)
      Add("kernel", number(Context, 1));
    for (const Annotation &A : Annotations) {
      StringRef Values = F.getFnAttribute(A.Attribute).getValueAsString();
      for (StringRef Axis : {"x", "y", "z"}) {
        auto [Text, Rest] = Values.split(',');
        Values = Rest;
        if (uint32_t Value = 0; to_integer(Text.trim(), Value))
          Add(A.Key + (A.HasAxes ? Axis : ""), number(Context, Value));
      }
    }
    SmallVector<Metadata *> Constant;
    for (unsigned I = 0; I != F.arg_size(); ++I)
      if (F.getAttributes().hasParamAttr(I, "nvvm.grid_constant"))
        Constant.push_back(number(Context, I + 1));
    if (!Constant.empty())
      Add("grid_constant", MDNode::get(Context, Constant));
  }
  return Nodes;
}

const MDNode *writer::nvvmVersion(const Module &M) {
  if (!M.getTargetTriple().isNVPTX() || M.getNamedMetadata("nvvmir.version"))
    return nullptr;
  // NVVM IR 2.0 with debug info 3.1, which CUDA 12 and later take.
  auto Numbers = to_vector(map_range(std::array{2, 0, 3, 1}, [&](int Value) {
    return number(M.getContext(), Value);
  }));
  return MDNode::get(M.getContext(), Numbers);
}

StringRef writer::nvvmAtomicName(const AtomicRMWInst &RMW, Format Target) {
  constexpr Since DoubleAdd = V7;
  if (!RMW.getModule()->getTargetTriple().isNVPTX())
    return "";
  Type *T = RMW.getType();
  if (RMW.getOperation() == AtomicRMWInst::UIncWrap && T->isIntegerTy(32))
    return "llvm.nvvm.atomic.load.inc.32";
  if (RMW.getOperation() == AtomicRMWInst::UDecWrap && T->isIntegerTy(32))
    return "llvm.nvvm.atomic.load.dec.32";
  if (RMW.getOperation() != AtomicRMWInst::FAdd ||
      feature::FloatAtomicRMW.in(Target))
    return "";
  if (T->isFloatTy())
    return "llvm.nvvm.atomic.load.add.f32";
  return T->isDoubleTy() && DoubleAdd.in(Target)
             ? "llvm.nvvm.atomic.load.add.f64"
             : "";
}

static constexpr StringLiteral BarrierPrefix = "llvm.nvvm.barrier.cta.";

/// The name spells the PTX instruction: `red.popc.aligned.all`, `sync.count`.
static Value *expandBarrier(IRBuilderBase &B, IntrinsicInst &Call) {
  StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID())
                       .substr(BarrierPrefix.size());
  StringRef Operation = Name.rsplit('.').first;
  std::string Mnemonic =
      Operation.consume_back(".aligned") ? "bar." : "barrier.";
  Mnemonic += Operation;
  bool Reduces = !Call.getType()->isVoidTy();

  SmallVector<Value *> Operands;
  SmallVector<std::string> Names, Constraints(Reduces, "=r");
  for (Value *Operand : Call.args()) {
    Names.push_back("$" + utostr(Constraints.size()));
    Constraints.emplace_back("r");
    Operands.push_back(B.CreateZExt(Operand, B.getInt32Ty()));
  }
  std::string Text = Mnemonic + " " + join(Names, ", ") + ";";
  if (Reduces) {
    std::string Vote = std::exchange(Names.back(), "vote");
    std::string Rest = join(Names, ", ") + "; ";
    Text = "{ .reg .pred vote; setp.ne.u32 vote, " + Vote + ", 0; " + Mnemonic +
           (Call.getType()->isIntegerTy(1)
                ? ".pred vote, " + Rest + "selp.u32 $0, 1, 0, vote; }"
                : ".u32 $0, " + Rest + "}");
  }
  Constraints.emplace_back("~{memory}");
  auto *Signature = FunctionType::get(
      Reduces ? B.getInt32Ty() : B.getVoidTy(),
      SmallVector<Type *>(Operands.size(), B.getInt32Ty()), false);
  CallInst *Asm = B.CreateCall(
      InlineAsm::get(Signature, Text, join(Constraints, ","), true), Operands);
  Asm->setConvergent();
  Asm->setDoesNotThrow();
  return Reduces ? B.CreateTrunc(Asm, Call.getType()) : Asm;
}

Value *writer::expandNVVM(IRBuilderBase &B, IntrinsicInst &Call) {
  if (Call.getCalledFunction()->getName().starts_with(BarrierPrefix))
    return expandBarrier(B, Call);
  if (Call.getIntrinsicID() == Intrinsic::nvvm_fabs)
    return B.CreateUnaryIntrinsic(Intrinsic::fabs, Call.getArgOperand(0));
  return nullptr;
}

bool writer::isForLibNVVM(const Module &M, Format Target) {
  constexpr Since NewerThanLibNVVM = V14;
  return M.getTargetTriple().isNVPTX() && !NewerThanLibNVVM.in(Target);
}

bool writer::libNVVMLacks(const Instruction &I) {
  if (isa<LoadInst, StoreInst, FenceInst>(I))
    return I.isAtomic();
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  Type *T = I.getType()->getScalarType();
  return Call && (T->isFloatTy() || T->isDoubleTy()) &&
         !I.getType()->isScalableTy() &&
         is_contained({Intrinsic::ceil, Intrinsic::copysign, Intrinsic::fabs,
                       Intrinsic::floor, Intrinsic::nearbyint, Intrinsic::rint,
                       Intrinsic::round, Intrinsic::trunc},
                      Call->getIntrinsicID());
}

static Value *lowerMath(IRBuilderBase &B, IntrinsicInst &Call) {
  Type *T = Call.getType();
  if (T->isVectorTy())
    return expandByLanes(B, Call);
  Value *X = Call.getArgOperand(0);
  auto Own = [&](Intrinsic::ID ForFloat, Intrinsic::ID ForDouble) {
    return B.CreateIntrinsic(T->isFloatTy() ? ForFloat : ForDouble, X);
  };
  Type *Bits = B.getIntNTy(T->getScalarSizeInBits());
  APInt Sign = APInt::getSignMask(T->getScalarSizeInBits());
  switch (Call.getIntrinsicID()) {
  case Intrinsic::ceil:
    return Own(Intrinsic::nvvm_ceil_f, Intrinsic::nvvm_ceil_d);
  case Intrinsic::floor:
    return Own(Intrinsic::nvvm_floor_f, Intrinsic::nvvm_floor_d);
  case Intrinsic::trunc:
    return Own(Intrinsic::nvvm_trunc_f, Intrinsic::nvvm_trunc_d);
  case Intrinsic::nearbyint:
  case Intrinsic::rint:
    return Own(Intrinsic::nvvm_round_f,
               Intrinsic::nvvm_round_d); // It rounds to even.
  case Intrinsic::round: {
    APFloat BelowHalf(T->getFltSemantics(), "0.5");
    BelowHalf.next(/*nextDown=*/true);
    X = B.CreateFAdd(X, B.CreateCopySign(ConstantFP::get(T, BelowHalf), X));
    return Own(Intrinsic::nvvm_trunc_f, Intrinsic::nvvm_trunc_d);
  }
  default:
    X = B.CreateAnd(B.CreateBitCast(X, Bits), ~Sign);
    if (Call.getIntrinsicID() == Intrinsic::copysign)
      X = B.CreateOr(
          X, B.CreateAnd(B.CreateBitCast(Call.getArgOperand(1), Bits), Sign));
    return B.CreateBitCast(X, T);
  }
}

/// PTX defines a volatile access as a relaxed one, and membar as a full fence.
Value *writer::lowerForLibNVVM(IRBuilderBase &B, Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return lowerMath(B, *Call);
  SyncScope::ID Id = *getAtomicSyncScopeID(&I);
  StringRef Scope = B.getContext().getSyncScopeName(Id).value_or("");
  auto Fence = [&] {
    return B.CreateIntrinsic(Scope == "block" || Id == SyncScope::SingleThread
                                 ? Intrinsic::nvvm_membar_cta
                             : Scope.empty() ? Intrinsic::nvvm_membar_sys
                                             : Intrinsic::nvvm_membar_gl,
                             {});
  };
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    if (isReleaseOrStronger(Store->getOrdering()))
      Fence();
    return B.CreateAlignedStore(Store->getValueOperand(),
                                Store->getPointerOperand(), Store->getAlign(),
                                /*isVolatile=*/true);
  }
  auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load)
    return Fence();
  if (isReleaseOrStronger(Load->getOrdering()))
    Fence();
  Value *Loaded = B.CreateAlignedLoad(I.getType(), Load->getPointerOperand(),
                                      Load->getAlign(), /*isVolatile=*/true);
  if (isAcquireOrStronger(Load->getOrdering()))
    Fence();
  return Loaded;
}
