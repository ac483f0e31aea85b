//===- Aggregates.cpp - Keep structs and handles out of phis --------------===//
//
// A handle must come straight from the call that makes it, and a struct can be
// taken apart only where an operation returns it. Loop rotation, jump threading
// and PRE put phis in between.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Operations.h"
#include "writer/dxil/model/Types.h"
#include "writer/dxil/stored/Protect.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;

namespace strait::dxil {

namespace {
/// Phis and selects that feed each other, and the values that feed them.
struct Web {
  SmallSetVector<Instruction *, 4> Merges;
  SmallSetVector<Value *, 4> Sources;

  explicit Web(Instruction &Root);
  /// Builds a copy in which each source is replaced, and returns its root.
  Instruction *mirror(Type *Ty, function_ref<Value *(Value *)> Replace) const;
};
} // namespace

static bool isMerge(const Value *V) { return isa<PHINode, SelectInst>(V); }

static auto choicesOf(Instruction &Merge) {
  return drop_begin(Merge.operands(), isa<SelectInst>(Merge));
}

Web::Web(Instruction &Root) {
  Merges.insert(&Root);
  for (size_t Next = 0; Next < Merges.size(); ++Next)
    for (Value *Choice : choicesOf(*Merges[Next]))
      if (isMerge(Choice))
        Merges.insert(cast<Instruction>(Choice));
      else
        Sources.insert(Choice);
}

Instruction *Web::mirror(Type *Ty,
                         function_ref<Value *(Value *)> Replace) const {
  SmallDenseMap<Value *, WeakTrackingVH, 8> Twins;
  for (Value *Source : Sources)
    Twins.try_emplace(Source, Replace(Source));
  for (Instruction *Merge : Merges) {
    Instruction *Twin = Merge->clone();
    Twin->clearSubclassOptionalData();
    Twin->mutateType(Ty);
    Twin->insertBefore(Merge->getIterator());
    Twins[Merge] = Twin;
  }
  for (Instruction *Merge : Merges)
    for (Use &Choice : choicesOf(*cast<Instruction>(Twins[Merge])))
      Choice.set(Twins[Choice]);
  return cast<Instruction>(Twins[Merges.front()]);
}

/// Removes the aggregates and handles that nothing but each other uses.
static void removeDeadAggregates(Function &F) {
  auto IsCandidate = [](const Value *V) {
    return V->getType()->isAggregateType() &&
           (isMerge(V) || isa<InsertValueInst, ExtractValueInst, LoadInst>(V) ||
            OpCall(V).has(trait::Handle));
  };
  SmallSetVector<Instruction *, 32> Live;
  for (Instruction &I : instructions(F))
    if (!IsCandidate(&I))
      Live.insert(&I);
  for (size_t Next = 0; Next < Live.size(); ++Next)
    for (Value *Operand : Live[Next]->operands())
      if (auto *Used = dyn_cast<Instruction>(Operand))
        Live.insert(Used);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (!Live.contains(&I)) {
      I.replaceAllUsesWith(PoisonValue::get(I.getType()));
      I.eraseFromParent();
    }
}

static bool canMakeAgain(const Value *V) {
  if (const auto *Load = dyn_cast<LoadInst>(V)) {
    const auto *Global = dyn_cast<GlobalVariable>(
        getUnderlyingObject(Load->getPointerOperand(), 0));
    return Global && Global->isDeclaration() && !Global->getAddressSpace();
  }
  return OpCall(V).has(trait::Handle);
}

/// The argument that says that a handle's index may differ between lanes.
static std::optional<unsigned> nonUniformArgument(const OpCall &Maker) {
  if (Maker && Maker.Info->Signature.ends_with("b"))
    return Maker.Call->arg_size() - 1;
  return std::nullopt;
}

/// Makes a merged handle once more after its merge, from merged arguments.
/// Returns the merge itself if its sources are not alike.
static Value *makeAgain(Instruction &Merge) {
  Web W(Merge);
  auto Defined = to_vector(make_filter_range(
      W.Sources, [](Value *V) { return !isa<UndefValue>(V); }));
  if (Defined.empty() || !all_of(Defined, canMakeAgain))
    return &Merge;
  auto *Model = cast<Instruction>(Defined.front());
  OpCall Maker(Model);
  auto Varies = [&](unsigned Index) {
    return any_of(Defined, [&](Value *V) {
      return cast<User>(V)->getOperand(Index) != Model->getOperand(Index);
    });
  };
  if (!all_of(Defined,
              [&](Value *V) { return OpCall(V).Opcode == Maker.Opcode; }) ||
      (Maker && Varies(Model->getNumOperands() - 1)))
    return &Merge;
  for (unsigned Index : seq(Maker ? Maker.Call->arg_size() : 0))
    if ((constantArguments(*Maker.Info) >> Index & 1) && Varies(Index))
      return &Merge;

  Instruction *Again = Model->clone();
  Again->insertBefore(isa<PHINode>(Merge)
                          ? Merge.getParent()->getFirstInsertionPt()
                          : Merge.getIterator());
  bool Differs = false;
  for (Use &Operand : Again->operands()) {
    unsigned Index = Operand.getOperandNo();
    Differs |= Varies(Index);
    if (Index == nonUniformArgument(Maker) ||
        (!Varies(Index) &&
         (isa<Constant>(Operand) || Defined.size() == W.Sources.size())))
      continue;
    Instruction *Merged = W.mirror(Operand->getType(), [&](Value *Source) {
      return isa<UndefValue>(Source) ? UndefValue::get(Operand->getType())
                                     : cast<User>(Source)->getOperand(Index);
    });
    Operand.set(Merged->getType()->isAggregateType() ? makeAgain(*Merged)
                                                     : Merged);
    if (auto *Made = dyn_cast<Instruction>(Operand);
        Made->getParent() == Again->getParent() && Again->comesBefore(Made))
      Again->moveAfter(Made);
  }
  // Lanes that came by different ways now ask for different descriptors at
  // once.
  if (std::optional<unsigned> Index = nonUniformArgument(Maker);
      Index && Differs)
    Again->setOperand(*Index, ConstantInt::getTrue(Merge.getContext()));
  if (Maker.Opcode == Op::CreateHandleForLib && (Differs || Defined.size() > 1))
    markNonUniform(*cast<CallInst>(Again));
  return Again;
}

void unmergeHandles(Function &F) {
  SmallVector<Instruction *> Merges;
  bool HasDead = false;
  for (Instruction &I : instructions(F)) {
    if (!I.getType()->isAggregateType())
      continue;
    if (isMerge(&I))
      Merges.push_back(&I);
    HasDead |= isa<LoadInst>(I) && I.use_empty();
  }
  for (Instruction *Merge : Merges) {
    if (all_of(Merge->users(), isMerge))
      continue;
    Value *Again = makeAgain(*Merge);
    if (Again == Merge)
      continue;
    Merge->replaceUsesWithIf(Again,
                             [](Use &U) { return !isMerge(U.getUser()); });
    // Nothing else says that the merged element may differ between lanes.
    if (isa<LoadInst>(Again))
      for (User *U : Again->users())
        if (OpCall Maker(U); Maker.Opcode == Op::CreateHandleForLib)
          markNonUniform(*Maker.Call);
  }
  if (HasDead || !Merges.empty())
    removeDeadAggregates(F);
}

namespace {
class Splitter {
public:
  Value *fieldOf(Value *Aggregate, unsigned Index);
  void splitStore(StoreInst &Store, Value *Stored,
                  SmallVector<Value *, 4> Indices);

private:
  DenseMap<std::pair<Value *, unsigned>, WeakTrackingVH> Known;
};
} // namespace

static bool isAssembled(const Value *V) {
  return V->getType()->isAggregateType() &&
         (isMerge(V) || isa<InsertValueInst, ExtractValueInst>(V));
}

Value *Splitter::fieldOf(Value *Aggregate, unsigned Index) {
  if (auto *Fixed = dyn_cast<Constant>(Aggregate))
    return Fixed->getAggregateElement(Index);
  if (Value *Found = Known.lookup({Aggregate, Index}))
    return Found;
  Type *Ty = ExtractValueInst::getIndexedType(Aggregate->getType(), Index);
  auto *I = dyn_cast<Instruction>(Aggregate);
  IRBuilder<> Builder(&*(I ? *I->getInsertionPointAfterDef()
                           : cast<Argument>(Aggregate)
                                 ->getParent()
                                 ->getEntryBlock()
                                 .getFirstInsertionPt()));
  // A field of a merge may lead back to the merge.
  auto *Pending = new FreezeInst(PoisonValue::get(Ty));
  Known[{Aggregate, Index}] = Pending;
  Value *Field = nullptr;
  if (auto *Insert = dyn_cast<InsertValueInst>(Aggregate)) {
    ArrayRef<unsigned> Indices = Insert->getIndices();
    Field = Indices.front() == Index && Indices.size() == 1
                ? Insert->getInsertedValueOperand()
                : fieldOf(Insert->getAggregateOperand(), Index);
    if (Indices.front() == Index && Indices.size() > 1)
      Field = Builder.CreateInsertValue(
          Field, Insert->getInsertedValueOperand(), Indices.drop_front());
  } else if (auto *Extract = dyn_cast<ExtractValueInst>(Aggregate);
             Extract && !OpCall(Extract->getAggregateOperand())) {
    Field = Extract->getAggregateOperand();
    for (unsigned Outer : Extract->indices())
      Field = fieldOf(Field, Outer);
    Field = isa<ExtractValueInst>(Field)
                ? Builder.CreateExtractValue(Field, Index)
                : fieldOf(Field, Index);
  } else if (auto *Load = dyn_cast<LoadInst>(Aggregate)) {
    Value *Address = Builder.CreateConstInBoundsGEP2_32(
        Load->getType(), Load->getPointerOperand(), 0, Index);
    Field = Builder.CreateAlignedLoad(
        Ty, Address,
        std::min(Load->getAlign(), scalarAlignment(Ty, Load->getDataLayout())));
  } else if (isMerge(Aggregate)) {
    Field = Web(*I).mirror(
        Ty, [&](Value *Source) { return fieldOf(Source, Index); });
  } else {
    Field = Builder.CreateExtractValue(Aggregate, Index);
  }
  Pending->replaceAllUsesWith(Field);
  Pending->deleteValue();
  return Field;
}

void Splitter::splitStore(StoreInst &Store, Value *Stored,
                          SmallVector<Value *, 4> Indices) {
  IRBuilder<> Builder(&Store);
  Type *Ty = Stored->getType();
  if (!Ty->isAggregateType() || OpCall(Stored).has(trait::Handle)) {
    Value *Address = Builder.CreateInBoundsGEP(
        getLoadStoreType(&Store), Store.getPointerOperand(), Indices);
    Builder.CreateAlignedStore(
        Stored, Address,
        std::min(Store.getAlign(), scalarAlignment(Ty, Store.getDataLayout())));
    return;
  }
  Indices.emplace_back();
  for (unsigned Index :
       seq<unsigned>(Ty->isStructTy() ? Ty->getStructNumElements()
                                      : Ty->getArrayNumElements())) {
    Indices.back() = Builder.getInt32(Index);
    splitStore(Store, fieldOf(Stored, Index), Indices);
  }
}

bool splitAggregates(Function &F) {
  SmallVector<Instruction *> Work;
  for (Instruction &I : instructions(F)) {
    auto *Store = dyn_cast<StoreInst>(&I);
    auto *Extract = dyn_cast<ExtractValueInst>(&I);
    // Handles and the like hold a pointer, which nothing may take out of them.
    if (Store ? isAssembled(Store->getValueOperand()) &&
                    none_of(leavesOf(getLoadStoreType(Store)),
                            IsaPred<PointerType>)
              : Extract &&
                    !isa<CallInst, AtomicCmpXchgInst, Argument>(
                        Extract->getAggregateOperand()) &&
                    !I.getType()->isAggregateType())
      Work.push_back(&I);
  }
  if (Work.empty())
    return false;

  Splitter Split;
  SmallVector<WeakTrackingVH> Fields;
  for (Instruction *I : Work) {
    Value *Field = nullptr;
    if (auto *Store = dyn_cast<StoreInst>(I)) {
      Split.splitStore(*Store, Store->getValueOperand(),
                       {ConstantInt::get(Type::getInt32Ty(F.getContext()), 0)});
    } else {
      Field = I->getOperand(0);
      for (unsigned Index : cast<ExtractValueInst>(I)->indices())
        Field = Split.fieldOf(Field, Index);
    }
    Fields.push_back(Field);
  }
  for (auto [I, Field] : zip_equal(Work, Fields)) {
    if (Field)
      I->replaceAllUsesWith(Field);
    I->eraseFromParent();
  }
  removeDeadAggregates(F);
  return true;
}

} // namespace strait::dxil
