//===- Undef.cpp - Remove freeze, and forbidden undef ---------------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Operands.h"

#include "llvm/IR/InstIterator.h"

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

void removeNoOps(Function &F) {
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

void defineOperands(Instruction &I, const Shader &S) {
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

} // namespace strait::dxil
