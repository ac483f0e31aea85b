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
//  - a function that keeps vectors of bools in memory is not optimised.
//
//===----------------------------------------------------------------------===//

#include "Metadata.h"
#include "Operations.h"
#include "Pointers.h"
#include "Unpack.h"

#include "strait/DXIL.h"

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

static MDNode *markNode(LLVMContext &Context) {
  return MDTuple::get(Context, numberNode(Context, 1));
}

static bool holdsObject(Type *Ty) {
  while (Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  return Ty->isStructTy();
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

static void
protectInstruction(Instruction &I,
                   DenseSet<std::pair<Function *, const OpInfo *>> &Done) {
  setVolatileIfAggregate(I, true);
  if (OpCall Call(&I);
      Call && Done.insert({Call.Call->getCalledFunction(), Call.Info}).second)
    protectDeclaration(*Call.Call->getCalledFunction(), *Call.Info);
  if (!I.hasMetadataOtherThanDebugLoc())
    return;
  if (auto *Call = dyn_cast<CallInst>(&I); Call && I.hasMetadata(Precise))
    Call->addFnAttr(Attribute::get(I.getContext(), Precise));
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
      GEP && I.hasMetadata(NonUniform) &&
      holdsObject(GEP->getResultElementType()) && !markHandles(I))
    setNamed(*I.getModule(), AllNonUniform, markNode(I.getContext()));
}

void protect(Module &M) {
  DenseSet<std::pair<Function *, const OpInfo *>> Done;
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
      protectInstruction(I, Done);
  }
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
    for (Instruction &I : instructions(F)) {
      setVolatileIfAggregate(I, false);
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getAttributes().hasFnAttr(Precise))
        I.setMetadata(Precise, markNode(M.getContext()));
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
      if (!GEP->hasAllConstantIndices() &&
          holdsObject(GEP->getResultElementType()))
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
