//===- Legalize.cpp - Turn what LLVM's passes produce into DXIL -----------===//
//
// Each step leaves a function alone unless it finds its own kind of fault, and
// may leave faults for later steps but none for earlier ones.
//
//===----------------------------------------------------------------------===//

#include "Legalize.h"

#include "Unpack.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace strait::dxil {

/// Takes from \p Root and all that it is computed from whatever could make it
/// poison or undef in a driver's compiler.
static void makeDefinite(Use &Root, SmallPtrSetImpl<Instruction *> &Done) {
  SmallVector<Use *> Work = {&Root};
  while (!Work.empty()) {
    Use &Operand = *Work.pop_back_val();
    if (auto *Fixed = dyn_cast<Constant>(Operand);
        Fixed &&
        (isa<UndefValue>(Fixed) || Fixed->containsUndefOrPoisonElement()))
      Operand.set(Constant::replaceUndefsWith(
          Fixed, Constant::getNullValue(Fixed->getType()->getScalarType())));
    auto *I = dyn_cast<Instruction>(Operand);
    if (!I || isa<LoadInst>(I) || OpCall(I) || !Done.insert(I).second)
      continue;
    // In 3.7 a broken fast-math promise gives some value, not poison.
    if (!isa<FPMathOperator>(I))
      I->dropPoisonGeneratingFlags();
    append_range(Work, make_pointer_range(I->operands()));
  }
}

static void removeNoOps(Function &F) {
  SmallPtrSet<Instruction *, 16> Done;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<FreezeInst>(I))
      makeDefinite(I.getOperandUse(0), Done);
    else if (!isa<BitCastInst>(I) || I.getType() != I.getOperand(0)->getType())
      continue;
    I.replaceAllUsesWith(I.getOperand(0));
    Done.erase(&I);
    I.eraseFromParent();
  }
}

static bool isLegalUnreachable(const Instruction &End, const Shader &S) {
  OpCall Before = End.getPrevNode() ? OpCall(End.getPrevNode()) : OpCall();
  return S.isLibrary() && Before && Before.Info->Memory == Effect::NoReturn;
}

/// A new way out of the function would move the place where lanes meet again,
/// so branches are first led away from a dead end.
static void removeDeadEnds(Function &F, const Shader &S) {
  SmallSetVector<BasicBlock *, 4> Ends;
  for (BasicBlock &Block : F)
    if (isa<UnreachableInst>(Block.getTerminator()) &&
        !isLegalUnreachable(Block.back(), S))
      Ends.insert(&Block);
  for (BasicBlock *End : Ends) {
    for (BasicBlock *From :
         SmallSetVector<BasicBlock *, 4>(from_range, predecessors(End))) {
      Instruction *Branch = From->getTerminator();
      auto Others = make_filter_range(
          successors(From), [&](BasicBlock *To) { return !Ends.contains(To); });
      if (Others.empty() ||
          End->getFirstNonPHIIt() != End->getTerminator()->getIterator())
        continue;
      BasicBlock *Other = *Others.begin();
      for (unsigned Index : seq(Branch->getNumSuccessors()))
        if (Branch->getSuccessor(Index) == End) {
          End->removePredecessor(From);
          for (PHINode &Phi : Other->phis())
            Phi.addIncoming(Phi.getIncomingValueForBlock(From), From);
          Branch->setSuccessor(Index, Other);
        }
      ConstantFoldTerminator(From);
    }
    Type *Result = F.getReturnType();
    ReplaceInstWithInst(
        End->getTerminator(),
        ReturnInst::Create(
            F.getContext(),
            Result->isVoidTy() ? nullptr : Constant::getNullValue(Result)));
  }
  if (F.size() > 1)
    EliminateUnreachableBlocks(F);
}

bool mayBeUndef(const Use &Operand) {
  const User *U = Operand.getUser();
  if (isa<InsertElementInst, StoreInst>(U))
    return Operand.getOperandNo() == 0;
  return isa<PHINode, CallInst>(U) ||
         (isa<ShuffleVectorInst>(U) && Operand.getOperandNo() == 1);
}

static void defineOperands(Instruction &I, const Shader &S) {
  if (none_of(I.operands(), IsaPred<UndefValue>))
    return;
  OpCall Call(&I);
  uint32_t Needed = Call ? operandRoles(Call, S).Needed : 0;
  for (Use &Operand : I.operands()) {
    Type *Ty = Operand->getType();
    if (isa<UndefValue>(Operand) && !Ty->isPointerTy() &&
        (!mayBeUndef(Operand) || (Operand.getOperandNo() < 32 &&
                                  (Needed >> Operand.getOperandNo() & 1))))
      Operand.set(Constant::getNullValue(Ty));
  }
}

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

namespace {
/// The kinds of attachment that are DXIL's own.
struct OwnKinds {
  unsigned Precise, NonUniform, BranchHints;

  explicit OwnKinds(LLVMContext &Context)
      : Precise(Context.getMDKindID("dx.precise")),
        NonUniform(Context.getMDKindID("dx.nonuniform")),
        BranchHints(Context.getMDKindID("dx.controlflow.hints")) {}
};
} // namespace

static void filterAttachments(Instruction &I, const Shader &S,
                              const OwnKinds &Own) {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
  I.getAllMetadataOtherThanDebugLoc(Attachments);
  for (auto [Kind, Node] : Attachments) {
    if (Kind == LLVMContext::MD_loop) {
      I.setMetadata(Kind, legalLoop(Node));
      continue;
    }
    bool Keep =
        Kind == Own.Precise || Kind == LLVMContext::MD_range ||
        Kind == LLVMContext::MD_noalias ||
        Kind == LLVMContext::MD_alias_scope ||
        (Kind == LLVMContext::MD_tbaa && isScalarTag(Node)) ||
        (Kind == Own.BranchHints && isLegalBranchHint(I, *Node)) ||
        (Kind == Own.NonUniform && S.isLibrary() && isa<GetElementPtrInst>(I));
    if (!Keep)
      I.setMetadata(Kind, nullptr);
  }
}

static void tidyCall(CallInst &Call, SmallPtrSetImpl<Function *> &Restored) {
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

static void tidyFunction(Function &F, const Shader &S) {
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

void legalizeCode(Module &M, const Shader &S, const Pointees &Types,
                  bool Changed, Violations &Out) {
  unprotect(M);
  for (GlobalVariable &Global : M.globals())
    if (Global.hasPrivateLinkage() ||
        (!S.isLibrary() && Global.hasInitializer() &&
         !Global.getAddressSpace() && !Global.hasAppendingLinkage()))
      Global.setLinkage(GlobalValue::InternalLinkage);
  flattenObjects(M, S);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    removeDeadEnds(F, S);
    expandIntrinsics(F, S, Types);
    removeNoOps(F);
    unmergeHandles(F);
    // Each of these two may leave work for the other, but only once.
    splitAggregates(F);
    legalizePointers(F, S, Types, Out);
    if (splitAggregates(F))
      legalizePointers(F, S, Types, Out);
    scalarizeVectors(F, S);
    widenIntegers(F, S);
    if (Changed && S.hasMinPrecision())
      widenIntroduced16Bits(F);
  }
  restoreNonUniform(M, S);

  OwnKinds Own(M.getContext());
  SmallPtrSet<Function *, 16> Restored;
  for (Function &F : M) {
    tidyFunction(F, S);
    for (Instruction &I : instructions(F)) {
      defineOperands(I, S);
      if (I.hasMetadataOtherThanDebugLoc())
        filterAttachments(I, S, Own);
      if (auto *Call = dyn_cast<CallInst>(&I))
        tidyCall(*Call, Restored);
    }
  }
}

} // namespace strait::dxil
