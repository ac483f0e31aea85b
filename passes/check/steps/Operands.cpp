//===- Operands.cpp - Check the operands of every instruction -------------===//

#include "Steps.h"
#include "passes/check/Wording.h"
#include "passes/check/rules/OperandRules.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

static Finding unterminated(const BasicBlock &Block) {
  std::string Name = Block.hasName() ? "block " + quote(Block.getName())
                                     : std::string("a block");
  return {.Kind = FindingKind::Verifier,
          .Global = Block.empty() ? Block.getParent() : nullptr,
          .Inst = Block.empty() ? nullptr : &Block.back(),
          .Message = Name + " does not end in a terminator",
          .Expected = "a terminator",
          .Found = Block.empty() ? "an empty block"
                                 : quote(Block.back().getOpcodeName()),
          .Fix = "end it with 'ret', 'br' or 'unreachable'"};
}

/// Whether the faulty \p I can be copied, and then taken out of the copy.
static bool canBeTakenOut(const Instruction &I) {
  if (I.isTerminator() || is_contained(I.operand_values(), nullptr))
    return false;
  return !isa<ShuffleVectorInst, ExtractElementInst>(I) ||
         I.getOperand(0)->getType()->isVectorTy();
}

static void checkInstruction(Report &R, const Instruction &I) {
  std::optional<Finding> Fault = invalidOperand(I);
  if (!Fault)
    return;
  if (!canBeTakenOut(I))
    R.Bodies.insert(I.getFunction());
  // Arguments that suit the intrinsic, but not a declaration that has been
  // reported, are no second fault.
  const auto *Call = dyn_cast<CallBase>(&I);
  bool Known = Call && R.Declarations.lookup(dyn_cast_if_present<Function>(
                           Call->getCalledOperand())) == Repair::Ignore;
  if (R.Instructions.insert(&I) && !Known)
    R.add(std::move(*Fault));
}

void check::checkOperands(Report &R) {
  for (const Function &F : R.M)
    for (const BasicBlock &Block : F) {
      // A function with such a hole cannot even be copied.
      if (!Block.getTerminator()) {
        R.add(unterminated(Block));
        R.Bodies.insert(&F);
      }
      for (const Instruction &I : Block)
        checkInstruction(R, I);
    }
}
