//===- DeadEnds.cpp - Remove unreachable ----------------------------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Operations.h"

#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace strait::dxil {

static bool isLegalUnreachable(const Instruction &End, const Shader &S) {
  OpCall Before = End.getPrevNode() ? OpCall(End.getPrevNode()) : OpCall();
  return S.isLibrary() && Before && Before.Info->Memory == Effect::NoReturn;
}

/// A new way out of the function would move the place where lanes meet again,
/// so branches are first led away from a dead end.
void removeDeadEnds(Function &F, const Shader &S) {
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

} // namespace strait::dxil
