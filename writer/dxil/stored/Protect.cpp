//===- Protect.cpp - Keep LLVM's passes from breaking a shader ------------===//
//
// DXC's own passes know which operations are special. LLVM 22's know only what
// attributes tell them, and drop metadata that they do not understand. So:
//
//  - operations get the attributes of protectDeclaration();
//  - !dx.precise and !dx.nonuniform are copied to attributes of calls, which no
//    pass drops, and which keep a call from being merged with an unmarked one;
//  - loads and stores of whole structs become volatile, since a resource that
//    has been split into its fields can no longer be made into a handle;
//  - @dx.break.cond, which keeps the wave operations before a `break` inside
//    their loop, gets a value that passes cannot know;
//  - `fast` loses nnan and ninf. In DXIL it only means "not precise", while
//    LLVM would fold `x == INF` to false and `1 / 0` to poison;
//  - a divisor is hidden, since `b ? a / b : 0` divides first, and LLVM would
//    conclude that b is not zero;
//  - llvm.sideeffect keeps jumps from being threaded past a place where lanes
//    meet again, and keeps a load of coherent memory in the loop that polls it;
//  - a function that keeps vectors of bools in memory is not optimised.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/stored/Protect.h"

#include "strait/DXIL.h"
#include "writer/dxil/model/Handles.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Pointees.h"
#include "writer/dxil/model/Types.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace strait::dxil {

constexpr StringLiteral Precise = "dx.precise", NonUniform = "dx.nonuniform";
constexpr StringLiteral BreakCondition = "dx.break.cond";
/// Marks an `optnone` that is ours. Its value is the attribute to keep, if any.
constexpr StringLiteral Frozen = "strait.dxil.frozen";
/// A named node that stands for marks which no call could carry.
constexpr StringLiteral AllNonUniform = "strait.dxil.nonuniform";
constexpr StringLiteral HiddenDivisor = "strait.dxil.divisor";

using DeclarationSet = DenseSet<std::pair<Function *, const OpInfo *>>;

/// Resources are structs.
static bool mayReachResource(const GetElementPtrInst &GEP) {
  return withoutArrays(GEP.getResultElementType())->isStructTy();
}

void markNonUniform(CallInst &HandleMaker) {
  HandleMaker.addFnAttr(Attribute::get(HandleMaker.getContext(), NonUniform));
}

/// Marks the handles that are made from what \p V points to or holds. Returns
/// whether nothing else is.
static bool markHandles(Value &V) {
  bool Complete = true;
  for (User *U : V.users())
    if (OpCall Maker(U); Maker.Opcode == Op::CreateHandleForLib)
      markNonUniform(*Maker.Call);
    else
      Complete &= isa<LoadInst, GetElementPtrInst>(U) && markHandles(*U);
  return Complete;
}

static void setVolatileIfAggregate(Instruction &I, bool Volatile) {
  if (auto *Load = dyn_cast<LoadInst>(&I);
      Load && Load->getType()->isAggregateType())
    Load->setVolatile(Volatile);
  if (auto *Store = dyn_cast<StoreInst>(&I);
      Store && getLoadStoreType(Store)->isAggregateType())
    Store->setVolatile(Volatile);
}

/// What `fast` means in DXIL.
static FastMathFlags refactoring() {
  FastMathFlags Flags = FastMathFlags::getFast();
  Flags.setNoNaNs(false);
  Flags.setNoInfs(false);
  return Flags;
}

static void replaceFlags(Instruction &I, FastMathFlags Old, FastMathFlags New) {
  if (isa<FPMathOperator>(I) && !(I.getFastMathFlags() != Old))
    I.copyFastMathFlags(New);
}

static CallInst *addSideEffect(Instruction &Before) {
  return IRBuilder<>(&Before).CreateIntrinsic(Intrinsic::sideeffect, {});
}

/// `convergent` keeps a call in its block, but not the paths to that block
/// together: threading `x = c ? f() : 1; if (x) wave()` leads the lanes with
/// `!c` to the wave operation on their own.
static void pinJoins(Function &F) {
  SmallSetVector<BasicBlock *, 16> Before;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call ? Call->isConvergent() : isa<ReturnInst>(I) && !F.use_empty())
      Before.insert(I.getParent());
  if (Before.empty() || F.size() == 1)
    return;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  PostDominatorTree PostDominators(F);
  // All lanes meet where every path leads once, unless a caller goes on there.
  Before.remove_if([&](BasicBlock *Block) {
    return F.use_empty() && !Loops.getLoopFor(Block) &&
           PostDominators.dominates(Block, &F.getEntryBlock());
  });
  for (size_t Next = 0; Next < Before.size(); ++Next)
    Before.insert_range(predecessors(Before[Next]));
  for (BasicBlock *Block : Before)
    if (Block->hasNPredecessorsOrMore(2 + Loops.isLoopHeader(Block)))
      addSideEffect(*Block->getFirstInsertionPt())->setConvergent();
}

/// The greater of it and zero is the same value, but not to LLVM.
static void hideDivisor(Instruction &Division) {
  Value *Divisor = Division.getOperand(1);
  Type *Ty = Divisor->getType();
  if (isKnownNonZero(Divisor, Division.getDataLayout()))
    return;
  IRBuilder<> Builder(&Division);
  CallInst *Hidden =
      createOp(Builder, Op::UMax, Ty, {Divisor, Constant::getNullValue(Ty)});
  Hidden->addFnAttr(Attribute::get(Ty->getContext(), HiddenDivisor));
  Division.setOperand(1, Hidden);
}

static void revealDivisor(CallInst &Hidden) {
  // The validator would not let a constant zero through.
  if (auto *Known = dyn_cast<Constant>(Hidden.getArgOperand(1));
      Known && !isKnownNonZero(Known, Hidden.getDataLayout()))
    return;
  Hidden.replaceAllUsesWith(Hidden.getArgOperand(1));
  Hidden.eraseFromParent();
}

static void protectInstruction(Instruction &I, const std::optional<Shader> &S,
                               DeclarationSet &Done) {
  setVolatileIfAggregate(I, true);
  replaceFlags(I, FastMathFlags::getFast(), refactoring());
  if (I.isIntDivRem())
    hideDivisor(I);
  if (OpCall Call(&I); Call) {
    if (Done.insert({Call.Call->getCalledFunction(), Call.Info}).second)
      protectDeclaration(*Call.Call->getCalledFunction(), *Call.Info);
    if (S && Call.Info->Memory == Effect::Reads)
      if (auto Source = describeHandle(Call[1], *S);
          Source && (Source->Coherent || Source->ReorderCoherent))
        addSideEffect(I);
  }
  if (!I.hasMetadataOtherThanDebugLoc())
    return;
  if (auto *Call = dyn_cast<CallInst>(&I); Call && I.hasMetadata(Precise))
    Call->addFnAttr(Attribute::get(I.getContext(), Precise));
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
      GEP && I.hasMetadata(NonUniform) && mayReachResource(*GEP) &&
      !markHandles(I))
    setNamed(*I.getModule(), AllNonUniform, markNode(I.getContext()));
}

void protect(Module &M) {
  // Packing reports what is wrong with the metadata.
  std::optional<Shader> S = expectedToStdOptional(readShader(M));
  DeclarationSet Done;
  SmallVector<GlobalValue *> Pinned;
  Pointees Types(M);
  for (Function &F : M) {
    if (F.isIntrinsic() || isOperation(F))
      continue;
    // LLVM takes this off again where it can see that no wave operation is
    // reached.
    F.setConvergent();
    // With another signature the function would lose its stated pointees.
    if (F.hasLocalLinkage() &&
        any_of(F.getFunctionType()->subtypes(), IsaPred<PointerType>))
      Pinned.push_back(&F);
    if (!F.hasOptNone() && usesBitVectors(F, Types)) {
      F.addFnAttr(Frozen,
                  F.hasFnAttribute(Attribute::NoInline) ? "noinline" : "");
      F.removeFnAttr(Attribute::AlwaysInline);
      F.addFnAttr(Attribute::OptimizeNone);
      F.addFnAttr(Attribute::NoInline);
    }
    for (Instruction &I : instructions(F))
      protectInstruction(I, S, Done);
  }
  // Only now is it known what is convergent.
  for (Function &F : M)
    pinJoins(F);
  // Other threads read groupshared memory, even where its linkage is internal.
  for (GlobalVariable &Global : M.globals()) {
    bool IsCondition = Global.getName() == BreakCondition;
    if (IsCondition) {
      Global.setConstant(false);
      Global.setExternallyInitialized(true);
    }
    if (IsCondition || (Global.hasLocalLinkage() &&
                        Global.getAddressSpace() == GroupSharedSpace))
      Pinned.push_back(&Global);
  }
  if (!Pinned.empty())
    appendToCompilerUsed(M, Pinned);
}

void unprotect(Module &M) {
  if (GlobalVariable *Pinned = M.getNamedGlobal("llvm.compiler.used"))
    Pinned->eraseFromParent();
  if (GlobalVariable *Condition = M.getNamedGlobal(BreakCondition)) {
    Condition->setConstant(true);
    Condition->setExternallyInitialized(false);
  }
  for (Function &F : M) {
    F.setNotConvergent();
    if (Attribute Mark = F.getFnAttribute(Frozen); Mark.isValid()) {
      F.removeFnAttr(Frozen);
      F.removeFnAttr(Attribute::OptimizeNone);
      if (Mark.getValueAsString().empty())
        F.removeFnAttr(Attribute::NoInline);
    }
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      setVolatileIfAggregate(I, false);
      replaceFlags(I, refactoring(), FastMathFlags::getFast());
      auto *Call = dyn_cast<CallInst>(&I);
      if (Call && Call->getAttributes().hasFnAttr(Precise))
        I.setMetadata(Precise, markNode(M.getContext()));
      if (Call && Call->getAttributes().hasFnAttr(HiddenDivisor))
        revealDivisor(*Call);
    }
  }
}

void restoreNonUniform(Module &M, const Shader &S) {
  if (!S.isLibrary())
    return;
  bool All = M.getNamedMetadata(AllNonUniform);
  auto Mark = [&](Value *Pointer) {
    for (; auto *GEP = dyn_cast_or_null<GetElementPtrInst>(Pointer);
         Pointer = GEP->getPointerOperand())
      if (!GEP->hasAllConstantIndices() && mayReachResource(*GEP))
        GEP->setMetadata(NonUniform, markNode(M.getContext()));
  };
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getAttributes().hasFnAttr(NonUniform))
        Mark(getLoadStorePointerOperand(Call->getArgOperand(1)));
      else if (All)
        Mark(&I);
}

} // namespace strait::dxil
