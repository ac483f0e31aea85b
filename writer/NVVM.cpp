//===- NVVM.cpp - Undoes what LLVM 22 upgrades in NVVM IR -----------------===//

#include "writer/NVVM.h"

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

SmallVector<const MDNode *> writer::nvvmAnnotations(const Module &M) {
  SmallVector<const MDNode *> Nodes;
  if (!M.getTargetTriple().isNVPTX())
    return Nodes;
  LLVMContext &Context = M.getContext();
  auto Number = [&](uint32_t Value) -> Metadata * {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Value));
  };
  for (const Function &F : M) {
    auto Add = [&](const Twine &Key, Metadata *Value) {
      Nodes.push_back(MDNode::get(
          Context, {ConstantAsMetadata::get(const_cast<Function *>(&F)),
                    MDString::get(Context, Key.str()), Value}));
    };
    if (F.getCallingConv() == CallingConv::PTX_Kernel)
      Add("kernel", Number(1));
    for (const Annotation &A : Annotations) {
      StringRef Values = F.getFnAttribute(A.Attribute).getValueAsString();
      for (StringRef Axis : {"x", "y", "z"}) {
        auto [Text, Rest] = Values.split(',');
        Values = Rest;
        if (uint32_t Value = 0; to_integer(Text.trim(), Value))
          Add(A.Key + (A.HasAxes ? Axis : ""), Number(Value));
      }
    }
    SmallVector<Metadata *> Constant;
    for (unsigned I = 0; I != F.arg_size(); ++I)
      if (F.getAttributes().hasParamAttr(I, "nvvm.grid_constant"))
        Constant.push_back(Number(I + 1));
    if (!Constant.empty())
      Add("grid_constant", MDNode::get(Context, Constant));
  }
  return Nodes;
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

bool writer::isNewBarrier(Intrinsic::ID Id) {
  return Intrinsic::getBaseName(Id).starts_with(BarrierPrefix);
}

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
  if (isNewBarrier(Call.getIntrinsicID()))
    return expandBarrier(B, Call);
  if (Call.getIntrinsicID() == Intrinsic::nvvm_fabs)
    return B.CreateUnaryIntrinsic(Intrinsic::fabs, Call.getArgOperand(0));
  return nullptr;
}
