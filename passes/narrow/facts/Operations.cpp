//===- Operations.cpp - What is known about each operation ----------------===//

#include "Operations.h"

#include "llvm/IR/IntrinsicInst.h"

namespace strait::narrow {

static constexpr OpInfo Table[] = {
#define OP(Name, Demands, Opcode, ID, Noun)                                    \
  {Demand::Demands, Opcode, Intrinsic::ID, Noun},
#include "Operations.def"
};

static constexpr std::pair<Op, Op> Twins[] = {
    {Op::SDiv, Op::UDiv},
    {Op::SRem, Op::URem},
    {Op::SMin, Op::UMin},
    {Op::SMax, Op::UMax},
    {Op::SIToFP, Op::UIToFP},
    {Op::ReduceSMin, Op::ReduceUMin},
    {Op::ReduceSMax, Op::ReduceUMax},
};

static constexpr std::pair<Op, Op> Reductions[] = {
    {Op::Add, Op::ReduceAdd},   {Op::Mul, Op::ReduceMul},
    {Op::And, Op::ReduceAnd},   {Op::Or, Op::ReduceOr},
    {Op::Xor, Op::ReduceXor},   {Op::UMin, Op::ReduceUMin},
    {Op::UMax, Op::ReduceUMax}, {Op::SMin, Op::ReduceSMin},
    {Op::SMax, Op::ReduceSMax},
};

const OpInfo &infoOf(Op Kind) { return Table[static_cast<unsigned>(Kind)]; }

std::optional<Op> operationOf(const Instruction &I) {
  const Value *Subject = isa<ICmpInst, CastInst>(I) ? I.getOperand(0) : &I;
  if (!Subject->getType()->isIntOrIntVectorTy())
    return std::nullopt;
  Intrinsic::ID ID = Intrinsic::not_intrinsic;
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    ID = Call->getIntrinsicID();
    if (ID == Intrinsic::not_intrinsic || Call->hasOperandBundles())
      return std::nullopt;
  }
  for (auto [Kind, Info] : enumerate(Table))
    if (Info.Opcode == I.getOpcode() && Info.IntrinsicID == ID)
      return static_cast<Op>(Kind);
  return std::nullopt;
}

std::optional<Op> unsignedTwin(Op Kind) {
  for (auto [Signed, Unsigned] : Twins)
    if (Signed == Kind)
      return Unsigned;
  return std::nullopt;
}

std::optional<Op> reductionOf(Op Kind) {
  for (auto [Step, Reduction] : Reductions)
    if (Step == Kind)
      return Reduction;
  return std::nullopt;
}

std::optional<Op> stepOf(Op Kind) {
  for (auto [Step, Reduction] : Reductions)
    if (Reduction == Kind)
      return Step;
  return std::nullopt;
}

} // namespace strait::narrow
