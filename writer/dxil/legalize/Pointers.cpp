//===- Pointers.cpp - Give every pointer the type of its object -----------===//
//
// LLVM 22 computes addresses in bytes, and merges them through phis and
// selects. DXIL allows neither. So each pointer that is not already a chain of
// typed GEPs is resolved to an object and an offset, and its users are emitted
// again from those. A merged pointer becomes a merged offset and, if it may
// point to several objects, a number that says which.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/legalize/Access.h"
#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Types.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Local.h"

#include <numeric>

using namespace llvm;

namespace strait::dxil {

namespace {
struct Place {
  SmallVector<Value *, 1> Objects; ///< Empty if the pointer cannot be resolved.
  Value *Choice = nullptr;         ///< The number of the object.
  Offset At;
};

class Resolver {
public:
  Resolver(Function &F, const Shader &S, const Pointees &Types, Violations &Out)
      : F(F), DL(F.getDataLayout()), S(S), Types(Types), Out(Out) {}
  void run();

private:
  bool isTyped(const Value *Pointer) const;
  bool needsRewrite(const Use &Pointer) const;
  void lowerAlignment(Instruction &I) const;
  Value *numberOf(Value *Object);
  Offset offsetOf(GEPOperator &GEP);
  Place locate(Value *Pointer);
  Place locateMerge(Instruction &Merge);
  Value *rewriteAccess(IRBuilderBase &Builder, const Use &Pointer,
                       ArrayRef<Value *> Objects, const Place &Where);
  Value *rewriteCompare(IRBuilderBase &Builder, ICmpInst &Compare);
  void rewrite(Instruction &I);
  void removeDeadPointers();

  Function &F;
  const DataLayout &DL;
  const Shader &S;
  const Pointees &Types;
  Violations &Out;
  DenseMap<Value *, Place> Places;
  DenseMap<Value *, unsigned> Numbers;
  /// Places refer to instructions, so these go last.
  SmallVector<std::pair<Instruction *, WeakTrackingVH>> Replaced;
  SmallVector<WeakTrackingVH> Made;
};
} // namespace

static bool derivesPointer(const Value *V) {
  return V->getType()->isPointerTy() &&
         isa<GEPOperator, PHINode, SelectInst>(V);
}

static auto pointerOperands(User &U) {
  return make_filter_range(U.operands(), [](const Use &Operand) {
    return Operand->getType()->isPointerTy() && !isa<Function>(Operand);
  });
}

bool Resolver::isTyped(const Value *Pointer) const {
  for (; const auto *GEP = dyn_cast<GEPOperator>(Pointer);
       Pointer = GEP->getPointerOperand())
    if (!GEP->hasIndices() ||
        Types.of(GEP->getPointerOperand()) != GEP->getSourceElementType() ||
        !isa<ConstantInt>(GEP->getOperand(1)) ||
        !cast<ConstantInt>(GEP->getOperand(1))->isZero() ||
        !all_of(GEP->indices(), [](const Value *Index) {
          return Index->getType()->isIntegerTy(32);
        }))
      return false;
  return !derivesPointer(Pointer);
}

bool Resolver::needsRewrite(const Use &Pointer) const {
  if (isa<ICmpInst>(Pointer.getUser()))
    return true;
  Type *Wanted = Types.wantedBy(Pointer);
  return Wanted && (!isTyped(Pointer) || !Types.agrees(Pointer) ||
                    (isa<LoadInst, StoreInst>(Pointer.getUser()) &&
                     !isLegalObject(Wanted, S)));
}

/// LLVM pads vectors and DXC does not, so an alignment that LLVM has worked out
/// inside such an object may not hold.
void Resolver::lowerAlignment(Instruction &I) const {
  Type *Object =
      Types.of(getUnderlyingObject(getLoadStorePointerOperand(&I), 0));
  if (Object && Object->isAggregateType() && containsVector(Object))
    setLoadStoreAlignment(&I,
                          std::min(getLoadStoreAlignment(&I),
                                   scalarAlignment(getLoadStoreType(&I), DL)));
}

Value *Resolver::numberOf(Value *Object) {
  return ConstantInt::get(
      Type::getInt32Ty(F.getContext()),
      Numbers.try_emplace(Object, Numbers.size()).first->second);
}

/// Moves an index's known factors of two into its scale.
Offset Resolver::offsetOf(GEPOperator &GEP) {
  unsigned Width = DL.getIndexTypeSizeInBits(GEP.getType());
  SmallMapVector<Value *, APInt, 4> Scales;
  APInt Constant(Width, 0);
  GEP.collectOffset(DL, Width, Scales, Constant);
  Offset Result = {Constant.getSExtValue()};
  for (auto &[Index, Scale] : Scales) {
    Offset::Term T = {Index, Scale.getSExtValue(),
                      GEP.hasNoUnsignedWrap() && GEP.hasNoUnsignedSignedWrap()};
    unsigned Zeros =
        std::min(computeKnownBits(Index, DL).countMinTrailingZeros(), 3U);
    if (auto *Before = dyn_cast<Instruction>(&GEP);
        Before && Zeros && Zeros < Index->getType()->getScalarSizeInBits() &&
        T.Scale % 4) {
      T.Index = IRBuilder<>(Before).CreateAShr(Index, Zeros);
      T.Scale *= 1 << Zeros;
      Made.push_back(T.Index);
    }
    if (T.Scale)
      Result.Terms.push_back(T);
  }
  return Result;
}

Place Resolver::locate(Value *Pointer) {
  if (auto Known = Places.find(Pointer); Known != Places.end())
    return Known->second;
  Place Result;
  if (auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
    Result = locate(GEP->getPointerOperand());
    Offset Own = offsetOf(*GEP);
    Result.At.Constant += Own.Constant;
    append_range(Result.At.Terms, Own.Terms);
  } else if (derivesPointer(Pointer)) {
    Result = locateMerge(*cast<Instruction>(Pointer));
  } else if (Types.of(Pointer)) {
    Result = {{Pointer}, numberOf(Pointer), {}};
  }
  // In a loop, a GEP is reached again while its base is being resolved.
  return Places.try_emplace(Pointer, Result).first->second;
}

Place Resolver::locateMerge(Instruction &Merge) {
  SmallSetVector<Value *, 8> Web;
  Web.insert(&Merge);
  Place Result;
  int64_t Unit = 0;
  for (size_t Next = 0; Next < Web.size(); ++Next) {
    Value *V = Web[Next];
    if (auto *GEP = dyn_cast<GEPOperator>(V)) {
      Offset Own = offsetOf(*GEP);
      Unit = std::gcd(Unit, std::gcd(Own.Constant, Own.step()));
    }
    if (derivesPointer(V))
      for (Value *Operand : pointerOperands(*cast<User>(V)))
        Web.insert(Operand);
    else if (!isa<UndefValue>(V))
      Result.Objects.push_back(V);
  }
  auto IsEverywhere = [](Value *Object) {
    auto *Local = dyn_cast<AllocaInst>(Object);
    return Local ? Local->isStaticAlloca() : !isa<Instruction>(Object);
  };
  bool HasUndef = any_of(Web, IsaPred<UndefValue>);
  if (Result.Objects.empty() ||
      !all_of(Result.Objects,
              [&](Value *Object) { return Types.of(Object); }) ||
      ((Result.Objects.size() > 1 || HasUndef) &&
       !all_of(Result.Objects, IsEverywhere)))
    return Types.of(&Merge) ? Place{{&Merge}, numberOf(&Merge), {}} : Place();

  // Each is a copy of the merge, over integers.
  IRBuilder<> Builder(&Merge);
  auto MakeTwin = [&] {
    Instruction *Twin = Merge.clone();
    Twin->mutateType(Builder.getInt32Ty());
    for (Use &Operand : pointerOperands(*Twin))
      Operand.set(Builder.getInt32(0));
    Made.push_back(Twin);
    return Builder.Insert(Twin);
  };
  Instruction *Units = Unit ? MakeTwin() : nullptr;
  Instruction *Choice = Result.Objects.size() > 1 ? MakeTwin() : nullptr;
  Result.Choice = Choice ? Choice : numberOf(Result.Objects.front());
  if (Units)
    Result.At.Terms.push_back({Units, Unit});
  Places[&Merge] = Result;

  SmallDenseMap<BasicBlock *, Value *> Counted; // One block has one value.
  auto *Phi = dyn_cast<PHINode>(&Merge);
  for (Use &Operand : pointerOperands(Merge)) {
    Place From = locate(Operand);
    if (From.Objects.empty())
      continue;
    if (Choice)
      Choice->setOperand(Operand.getOperandNo(), From.Choice);
    if (!Units)
      continue;
    Builder.SetInsertPoint(Phi ? Phi->getIncomingBlock(Operand)->getTerminator()
                               : Units);
    Value *&Count = Counted[Builder.GetInsertBlock()];
    if (!Count || !Phi)
      Count = From.At.count(Builder, Unit);
    Units->setOperand(Operand.getOperandNo(), Count);
  }
  return Result;
}

Value *Resolver::rewriteAccess(IRBuilderBase &Builder, const Use &Pointer,
                               ArrayRef<Value *> Objects, const Place &Where) {
  auto First = [&] {
    return emitAccess(Builder, Pointer, Objects.front(), Where.At, S, Types,
                      Out);
  };
  if (Objects.size() == 1)
    return First();
  return emitBranch(
      Builder, Builder.CreateICmpEQ(Where.Choice, numberOf(Objects.front())),
      First, [&] {
        return rewriteAccess(Builder, Pointer, Objects.drop_front(), Where);
      });
}

Value *Resolver::rewriteCompare(IRBuilderBase &Builder, ICmpInst &Compare) {
  Place Left = locate(Compare.getOperand(0)),
        Right = locate(Compare.getOperand(1));
  if (Left.Objects.empty() || Right.Objects.empty())
    return nullptr;
  auto Order = ICmpInst::getSignedPredicate(Compare.getPredicate());
  Value *LeftBytes = Left.At.count(Builder);
  Value *Within = Builder.CreateICmp(Order, LeftBytes, Right.At.count(Builder));
  if (Left.Choice == Right.Choice)
    return Within;
  Value *Across = Builder.CreateICmp(Order, Left.Choice, Right.Choice);
  return Builder.CreateSelect(Builder.CreateICmpEQ(Left.Choice, Right.Choice),
                              Within, Across);
}

void Resolver::rewrite(Instruction &I) {
  IRBuilder<> Builder(&I);
  if (auto *Compare = dyn_cast<ICmpInst>(&I)) {
    if (Value *Result = rewriteCompare(Builder, *Compare))
      Replaced.emplace_back(&I, Result);
    return;
  }
  for (Use &Pointer : pointerOperands(I))
    if (Place Where = needsRewrite(Pointer) ? locate(Pointer) : Place();
        !Where.Objects.empty()) {
      if (Where.Objects.front() == Pointer && Types.agrees(Pointer) &&
          derivesPointer(Pointer))
        continue;
      Replaced.emplace_back(
          &I, rewriteAccess(Builder, Pointer, Where.Objects, Where));
      return;
    }
}

/// These may keep each other alive in a loop.
void Resolver::removeDeadPointers() {
  SmallSetVector<Value *, 16> Live;
  for (Instruction &I : instructions(F))
    if (!derivesPointer(&I))
      Live.insert_range(pointerOperands(I));
  for (size_t Next = 0; Next < Live.size(); ++Next)
    if (derivesPointer(Live[Next]))
      Live.insert_range(pointerOperands(*cast<User>(Live[Next])));
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (derivesPointer(&I) && !Live.contains(&I)) {
      append_range(Made, I.operand_values());
      I.replaceAllUsesWith(PoisonValue::get(I.getType()));
      I.eraseFromParent();
    }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Made);
}

void Resolver::run() {
  // A call is rewritten for one of its pointers in each round. What cannot be
  // mended comes back unchanged, so no more rounds are run than could help.
  for (unsigned Round = 0, Rounds = 1; Round < Rounds && Out.empty(); ++Round) {
    SmallVector<Instruction *> Work;
    bool HasDead = false;
    for (Instruction &I : instructions(F)) {
      if (derivesPointer(&I)) {
        HasDead |= I.use_empty() || !isa<GetElementPtrInst>(I);
        continue;
      }
      if (S.hasVectors() && isa<LoadInst, StoreInst>(I))
        lowerAlignment(I);
      if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst, CallInst,
               ICmpInst>(I))
        continue;
      if (unsigned Faults = count_if(pointerOperands(I), [&](Use &Pointer) {
            return needsRewrite(Pointer);
          })) {
        Work.push_back(&I);
        Rounds = std::max(Rounds, isa<CallInst>(I) ? Faults : 1);
      }
    }
    if (Work.empty() && !HasDead)
      return;
    for (Instruction *I : Work)
      rewrite(*I);
    for (auto &[Old, New] : std::exchange(Replaced, {})) {
      if (New)
        Old->replaceAllUsesWith(New);
      Old->eraseFromParent();
    }
    Places.clear();
    removeDeadPointers();
  }
}

void legalizePointers(Function &F, const Shader &S, const Pointees &Types,
                      Violations &Out) {
  if (!S.hasVectors() || !usesBitVectors(F, Types))
    Resolver(F, S, Types, Out).run();
}

} // namespace strait::dxil
