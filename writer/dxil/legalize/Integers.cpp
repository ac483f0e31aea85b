//===- Integers.cpp - Widen integers of illegal widths --------------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Types.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace strait::dxil {

bool isIllegalInteger(const Type *Ty, const Shader &S) {
  const auto *Integer = dyn_cast<IntegerType>(Ty);
  return Integer && Integer->getBitWidth() < 64 &&
         !S.isLegalWidth(Integer->getBitWidth());
}

namespace {
/// Keeps each value of an illegal width in the next legal one, with zeros
/// above. A user that must have the narrow value gets a truncation.
class Widener {
public:
  Widener(Function &F, function_ref<bool(Type *)> IsNarrow)
      : F(F), IsNarrow(IsNarrow), Builder(F.getContext()) {}
  void run(const SetVector<Value *> &Untouched = {});

private:
  Type *wideType(Type *Ty);
  Value *zeroExtended(Value *V);
  Value *signExtended(Value *V);
  Value *cleared(Value *V, Type *Narrow);
  Value *widenCast(CastInst &Cast);
  Value *widen(Instruction &I);

  Function &F;
  function_ref<bool(Type *)> IsNarrow;
  IRBuilder<> Builder;
  DenseMap<Value *, Value *> Wide;
  SmallVector<std::pair<PHINode *, PHINode *>> Phis;
};
} // namespace

Type *Widener::wideType(Type *Ty) {
  return IsNarrow(Ty) ? Builder.getIntNTy(alignTo(Ty->getIntegerBitWidth(), 32))
                      : Ty;
}

Value *Widener::zeroExtended(Value *V) {
  Value *Known = Wide.lookup(V);
  return Known ? Known
         : IsNarrow(V->getType())
             ? Builder.CreateZExt(V, wideType(V->getType()))
             : V;
}

Value *Widener::signExtended(Value *V) {
  if (!IsNarrow(V->getType()))
    return V;
  unsigned Spare = -V->getType()->getIntegerBitWidth() % 32;
  return Builder.CreateAShr(Builder.CreateShl(zeroExtended(V), Spare), Spare);
}

Value *Widener::cleared(Value *V, Type *Narrow) {
  return IsNarrow(Narrow)
             ? Builder.CreateAnd(
                   V, maskTrailingOnes<uint64_t>(Narrow->getIntegerBitWidth()))
             : V;
}

Value *Widener::widenCast(CastInst &Cast) {
  Value *From = Cast.getOperand(0);
  Type *Ty = Cast.getType(), *To = wideType(Ty);
  switch (Cast.getOpcode()) {
  case Instruction::Trunc:
    return cleared(Builder.CreateZExtOrTrunc(zeroExtended(From), To), Ty);
  case Instruction::ZExt:
    return Builder.CreateZExtOrTrunc(zeroExtended(From), To);
  case Instruction::SExt:
    return cleared(Builder.CreateSExtOrTrunc(signExtended(From), To), Ty);
  case Instruction::UIToFP:
    return Builder.CreateUIToFP(zeroExtended(From), To);
  case Instruction::SIToFP:
    return Builder.CreateSIToFP(signExtended(From), To);
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    return cleared(Builder.CreateCast(Cast.getOpcode(), From, To), Ty);
  default:
    return nullptr;
  }
}

/// The new value, or null if \p I stays.
Value *Widener::widen(Instruction &I) {
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return widenCast(*Cast);
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return Phis
        .emplace_back(Phi, Builder.CreatePHI(wideType(I.getType()),
                                             Phi->getNumIncomingValues()))
        .second;
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Switch->setCondition(zeroExtended(Switch->getCondition()));
    for (auto Case : Switch->cases())
      Case.setValue(cast<ConstantInt>(zeroExtended(Case.getCaseValue())));
    return nullptr;
  }
  if (isa<ExtractElementInst, InsertElementInst>(I)) {
    Use &Index = I.getOperandUse(I.getNumOperands() - 1);
    Index.set(zeroExtended(Index));
    return nullptr;
  }
  if (!isa<BinaryOperator, ICmpInst, SelectInst>(I))
    return nullptr;

  auto *Compare = dyn_cast<ICmpInst>(&I);
  unsigned Opcode = I.getOpcode();
  bool IsSigned =
      Compare ? Compare->isSigned()
              : Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  SmallVector<Value *, 3> Operands;
  for (Use &Operand : I.operands())
    Operands.push_back(
        IsSigned || (Opcode == Instruction::AShr && !Operand.getOperandNo())
            ? signExtended(Operand)
            : zeroExtended(Operand));
  if (Compare)
    return Builder.CreateICmp(Compare->getPredicate(), Operands[0],
                              Operands[1]);
  if (isa<SelectInst>(I))
    return Builder.CreateSelect(Operands[0], Operands[1], Operands[2]);
  Value *Result = Builder.CreateNAryOp(Opcode, Operands);
  return I.isBitwiseLogicOp() ? Result : cleared(Result, I.getType());
}

void Widener::run(const SetVector<Value *> &Untouched) {
  SmallVector<Instruction *> Old;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block) {
      if (!involves(I, IsNarrow) || Untouched.contains(&I))
        continue;
      Builder.SetInsertPoint(&I);
      Value *New = widen(I);
      if (!New)
        continue;
      Old.push_back(&I);
      if (New->getType() == I.getType())
        I.replaceAllUsesWith(New);
      else
        Wide[&I] = New;
    }
  for (auto [Narrow, Phi] : Phis)
    for (auto [Value, From] :
         zip_equal(Narrow->incoming_values(), Narrow->blocks())) {
      Builder.SetInsertPoint(From->getTerminator());
      int Earlier = Phi->getBasicBlockIndex(From);
      Phi->addIncoming(Earlier < 0 ? zeroExtended(Value)
                                   : Phi->getIncomingValue(Earlier),
                       From);
    }

  for (Instruction *I : Old)
    I->dropAllReferences();
  for (Instruction *I : Old) {
    if (!I->use_empty()) {
      Builder.SetInsertPoint(isa<PHINode>(I)
                                 ? I->getParent()->getFirstInsertionPt()
                                 : I->getIterator());
      I->replaceAllUsesWith(Builder.CreateTrunc(Wide[I], I->getType()));
    }
    I->eraseFromParent();
  }
}

void widenIntegers(Function &F, const Shader &S) {
  auto IsIllegal = [&](Type *Ty) { return isIllegalInteger(Ty, S); };
  if (any_of(instructions(F), [&](Instruction &I) {
        return !isa<CallInst>(I) && involves(I, IsIllegal);
      }))
    Widener(F, IsIllegal).run();
}

void widenIntroduced16Bits(Function &F) {
  auto IsShort = [](Type *Ty) { return Ty->isIntOrIntVectorTy(16); };
  // What is connected to an operation, a parameter or memory is the shader's
  // own.
  SetVector<Value *> Own;
  for (Argument &Parameter : F.args())
    Own.insert(&Parameter);
  for (Instruction &I : instructions(F))
    if (involves(I, IsShort) &&
        (!isa<BinaryOperator, ICmpInst, SelectInst, PHINode, SwitchInst,
              CastInst>(I) ||
         isa<BitCastInst>(I) || involves(I, std::mem_fn(&Type::isVectorTy))))
      Own.insert(&I);
  for (size_t Next = 0; Next < Own.size(); ++Next) {
    if (IsShort(Own[Next]->getType()))
      Own.insert_range(Own[Next]->users());
    if (auto *I = dyn_cast<Instruction>(Own[Next]))
      for (Value *Operand : I->operands())
        if (IsShort(Operand->getType()) && !isa<Constant>(Operand))
          Own.insert(Operand);
  }
  Widener(F, IsShort).run(Own);
}

} // namespace strait::dxil
