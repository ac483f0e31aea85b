//===- Tidier.cpp - Drop foreign attributes and attachments ---------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Operations.h"

using namespace llvm;

namespace strait::dxil {

/// DXIL has scalar type tags only.
static bool isScalarTag(const MDNode *Node) {
  for (unsigned Depth = 0; Node && Depth < 16; ++Depth) {
    unsigned Size = Node->getNumOperands();
    if (Size == 1)
      return isa_and_nonnull<MDString>(Node->getOperand(0));
    auto *Flag =
        Size == 3
            ? mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(2))
            : nullptr;
    if (Size != 2 && !(Flag && Flag->getLimitedValue() <= 1))
      return false;
    Node = dyn_cast_or_null<MDNode>(Node->getOperand(1));
  }
  return false;
}

/// Keeps one hint about unrolling, if there is any.
static MDNode *legalLoop(MDNode *Loop) {
  if (!Loop->getNumOperands() || Loop->getOperand(0) != Loop)
    return nullptr;
  for (const MDOperand &Operand : drop_begin(Loop->operands())) {
    auto *Hint = dyn_cast_or_null<MDTuple>(Operand);
    auto Is = [&](StringRef Name, unsigned Size) {
      return Hint && Hint->getNumOperands() == Size &&
             Hint->getOperand(0).equalsStr(Name);
    };
    if (!Is("llvm.loop.unroll.full", 1) && !Is("llvm.loop.unroll.disable", 1) &&
        !(Is("llvm.loop.unroll.count", 2) &&
          mdconst::hasa<ConstantInt>(Hint->getOperand(1))))
      continue;
    if (Loop->getNumOperands() == 2)
      return Loop;
    MDNode *Short = MDNode::getDistinct(Loop->getContext(), {nullptr, Hint});
    Short->replaceOperandWith(0, Short);
    return Short;
  }
  return nullptr;
}

static bool isLegalBranchHint(const Instruction &I, const MDNode &Hints) {
  enum : uint64_t { Branch = 1, Flatten, ForceCase = 5 };
  if (!I.isTerminator() || Hints.getNumOperands() < 3)
    return false;
  uint32_t Seen = 0;
  for (const MDOperand &Operand : drop_begin(Hints.operands(), 2)) {
    auto *Hint = mdconst::dyn_extract_or_null<ConstantInt>(Operand);
    Seen |= 1 << (Hint ? Hint->getLimitedValue(31) : 0);
  }
  if (isa<SwitchInst>(I))
    Seen &= ~maskOf(ForceCase);
  return !Seen || Seen == maskOf(Branch) || Seen == maskOf(Flatten);
}

Tidier::Tidier(LLVMContext &Context, const Shader &S)
    : S(S), Precise(Context.getMDKindID("dx.precise")),
      NonUniform(Context.getMDKindID("dx.nonuniform")),
      BranchHints(Context.getMDKindID("dx.controlflow.hints")) {}

void Tidier::filterAttachments(Instruction &I) const {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
  I.getAllMetadataOtherThanDebugLoc(Attachments);
  for (auto [Kind, Node] : Attachments) {
    if (Kind == LLVMContext::MD_loop) {
      I.setMetadata(Kind, legalLoop(Node));
      continue;
    }
    if (Kind == NonUniform && S.isLibrary() && isa<GetElementPtrInst>(I)) {
      I.setMetadata(Kind, markNode(I.getContext()));
      continue;
    }
    bool Keep = Kind == Precise || Kind == LLVMContext::MD_range ||
                Kind == LLVMContext::MD_noalias ||
                Kind == LLVMContext::MD_alias_scope ||
                (Kind == LLVMContext::MD_tbaa && isScalarTag(Node)) ||
                (Kind == BranchHints && isLegalBranchHint(I, *Node));
    if (!Keep)
      I.setMetadata(Kind, nullptr);
  }
}

void Tidier::tidyCall(CallInst &Call) {
  Call.setTailCallKind(CallInst::TCK_None);
  Call.setCallingConv(CallingConv::C);
  OpCall Operation(&Call);
  if (Operation && Restored.insert(Call.getCalledFunction()).second)
    Call.getCalledFunction()->setAttributes(
        plainAttributes(Call.getContext(), *Operation.Info));
  if (!Call.getAttributes().isEmpty())
    Call.setAttributes(
        Operation ? AttributeList()
                  : Call.getAttributes().removeFnAttributes(Call.getContext()));
}

void Tidier::tidy(Instruction &I) {
  if (I.hasMetadataOtherThanDebugLoc())
    filterAttachments(I);
  if (auto *Call = dyn_cast<CallInst>(&I))
    tidyCall(*Call);
}

void Tidier::tidy(Function &F) const {
  F.setCallingConv(CallingConv::C);
  if (F.hasPrivateLinkage())
    F.setLinkage(GlobalValue::InternalLinkage);
  if (F.hasMetadata())
    F.eraseMetadataIf(
        [](unsigned Kind, MDNode *) { return Kind != LLVMContext::MD_dbg; });
  if (!S.isLibrary())
    for (Attribute Given : F.getAttributes().getFnAttrs())
      if (Given.isStringAttribute() &&
          !is_contained({"fp32-denorm-mode", "waveops-include-helper-lanes"},
                        Given.getKindAsString()))
        F.removeFnAttr(Given.getKindAsString());
}

} // namespace strait::dxil
