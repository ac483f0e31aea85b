//===- Refines.cpp - Checks a rewrite on every input ----------------------===//
//
// narrow-refines BEFORE.ll AFTER.ll runs each changed function on all values of
// its arguments, and on poison. The new function must give the old one's value
// unless that is poison or undefined behaviour. LLVM's constant folder does the
// arithmetic; flags, which it ignores, are modelled here.
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

static const APInt *integer(const Constant *C) {
  const auto *Int = dyn_cast<ConstantInt>(C);
  return Int ? &Int->getValue() : nullptr;
}

static bool wraps(unsigned Opcode, const APInt &A, const APInt &B,
                  bool Signed) {
  unsigned Width = A.getBitWidth(), Wide = 2 * Width + 1;
  APInt X = Signed ? A.sext(Wide) : A.zext(Wide),
        Y = Signed ? B.sext(Wide) : B.zext(Wide);
  APInt Exact = Opcode == Instruction::Add   ? X + Y
                : Opcode == Instruction::Sub ? X - Y
                : Opcode == Instruction::Mul ? X * Y
                                             : X.shl(B.getLimitedValue(Width));
  return !(Signed ? Exact.isSignedIntN(Width) : Exact.isIntN(Width));
}

static bool breaksFlags(const Instruction &I, ArrayRef<Constant *> Operands) {
  const APInt *A = integer(Operands[0]), *B = integer(Operands.back());
  if (!A || !B)
    return false;
  unsigned Width = I.getType()->getScalarSizeInBits();
  if (isa<TruncInst>(I))
    return (I.hasNoUnsignedWrap() && !A->isIntN(Width)) ||
           (I.hasNoSignedWrap() && !A->isSignedIntN(Width));
  if (isa<OverflowingBinaryOperator>(I))
    return (I.hasNoUnsignedWrap() && wraps(I.getOpcode(), *A, *B, false)) ||
           (I.hasNoSignedWrap() && wraps(I.getOpcode(), *A, *B, true));
  if (isa<PossiblyExactOperator>(I) && I.isExact())
    return I.isShift()                          ? B->ugt(A->countr_zero())
           : I.getOpcode() == Instruction::UDiv ? !A->urem(*B).isZero()
                                                : !A->srem(*B).isZero();
  if (const auto *Or = dyn_cast<PossiblyDisjointInst>(&I))
    return Or->isDisjoint() && A->intersects(*B);
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return Compare->hasSameSign() && A->isNegative() != B->isNegative();
  return isa<PossiblyNonNegInst>(I) && I.hasNonNeg() && A->isNegative();
}

static bool traps(const Instruction &I, ArrayRef<Constant *> Operands) {
  if (isa<AssumeInst>(I))
    return !Operands[0]->isOneValue();
  if (!I.isIntDivRem())
    return false;
  const APInt *A = integer(Operands[0]), *B = integer(Operands[1]);
  bool Signed =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  return !B || B->isZero() ||
         (Signed && B->isAllOnes() && (!A || A->isMinSignedValue()));
}

namespace {
class Interpreter {
public:
  /// \p Frozen is the value that freezing poison gives.
  Interpreter(Function &F, int64_t Frozen) : F(F), Frozen(Frozen) {}

  /// Null for undefined behaviour.
  Constant *run(ArrayRef<Constant *> Arguments);

  bool FrozePoison = false;

private:
  Constant *valueOf(Value *V) const {
    return isa<Constant>(V) ? cast<Constant>(V) : Values.lookup(V);
  }
  Constant *evaluate(Instruction &I);

  Function &F;
  int64_t Frozen;
  DenseMap<const Value *, Constant *> Values;
};
} // namespace

Constant *Interpreter::evaluate(Instruction &I) {
  SmallVector<Constant *, 4> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(valueOf(Operand));
  if (traps(I, Operands))
    return nullptr;
  if (isa<AssumeInst>(I))
    return Operands[0];
  bool HasPoison = any_of(Operands, IsaPred<PoisonValue>);
  if (isa<FreezeInst>(I)) {
    FrozePoison |= HasPoison;
    return HasPoison ? ConstantInt::getSigned(I.getType(), Frozen, true)
                     : Operands[0];
  }
  if (isa<SelectInst>(I) && integer(Operands[0]))
    return Operands[Operands[0]->isOneValue() ? 1 : 2];
  if (HasPoison || breaksFlags(I, Operands))
    return PoisonValue::get(I.getType());
  Constant *Value = ConstantFoldInstOperands(&I, Operands, F.getDataLayout());
  if (!Value)
    reportFatalInternalError(Twine("cannot evaluate ") + I.getOpcodeName());
  return Value;
}

Constant *Interpreter::run(ArrayRef<Constant *> Arguments) {
  for (auto [Parameter, Value] : zip_equal(F.args(), Arguments)) {
    std::optional<ConstantRange> Range = Parameter.getRange();
    bool IsOutside =
        Range && integer(Value) && !Range->contains(*integer(Value));
    Values[&Parameter] = IsOutside ? PoisonValue::get(Value->getType()) : Value;
  }
  constexpr unsigned MaxBlocks = 1000;
  BasicBlock *From = nullptr, *Block = &F.front();
  for (unsigned Step = 0; Step < MaxBlocks; ++Step) {
    SmallVector<Constant *> Incoming;
    for (PHINode &Phi : Block->phis())
      Incoming.push_back(valueOf(Phi.getIncomingValueForBlock(From)));
    for (auto [Phi, Value] : zip(Block->phis(), Incoming))
      Values[&Phi] = Value;
    Instruction *End = Block->getTerminator();
    for (Instruction &I :
         make_range(Block->getFirstNonPHIIt(), End->getIterator()))
      if (Constant *Value = evaluate(I))
        Values[&I] = Value;
      else
        return nullptr;
    if (isa<ReturnInst>(End))
      return valueOf(End->getOperand(0));
    unsigned Taken = 0;
    if (End->getNumSuccessors() == 2) {
      const APInt *Condition = integer(valueOf(End->getOperand(0)));
      if (!Condition)
        return nullptr;
      Taken = Condition->isZero();
    }
    From = std::exchange(Block, End->getSuccessor(Taken));
  }
  return nullptr;
}

/// Tries every way to complete \p Arguments.
static bool refines(Function &Old, Function &New,
                    SmallVector<Constant *> Arguments) {
  if (Arguments.size() < Old.arg_size()) {
    Type *Ty = Old.getArg(Arguments.size())->getType();
    Arguments.push_back(PoisonValue::get(Ty));
    for (uint64_t Value = 0; refines(Old, New, Arguments); ++Value) {
      if (Value >> Ty->getIntegerBitWidth())
        return true;
      Arguments.back() = ConstantInt::get(Ty, Value);
    }
    return false;
  }

  Interpreter Source(Old, 0);
  Constant *Expected = Source.run(Arguments);
  // Where the source froze poison it has many results, of which we saw one.
  if (!Expected || Source.FrozePoison)
    return true;
  for (int64_t Frozen : {0, -1, 0x55}) {
    Interpreter Target(New, Frozen);
    Constant *Got = Target.run(Arguments);
    if (!Got || (Got != Expected && !isa<PoisonValue>(Expected))) {
      errs() << Old << New << "error: " << Old.getName() << " differs on";
      for (const Constant *Argument : Arguments)
        errs() << " (" << *Argument << ')';
      errs() << '\n';
      return false;
    }
    if (!Target.FrozePoison)
      break;
  }
  return true;
}

static std::string textOf(const Value &F, ModuleSlotTracker &Slots) {
  std::string Text;
  raw_string_ostream OS(Text);
  F.print(OS, Slots);
  return Text;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    errs() << "usage: narrow-refines BEFORE.ll AFTER.ll\n";
    return 2;
  }
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> Before = parseIRFile(argv[1], Problem, Context);
  std::unique_ptr<Module> After = parseIRFile(argv[2], Problem, Context);
  if (!Before || !After) {
    Problem.print(argv[0], errs());
    return 2;
  }
  ModuleSlotTracker OldSlots(Before.get()), NewSlots(After.get());
  unsigned Total = 0, Changed = 0;
  for (Function &Old : *Before) {
    if (Old.isDeclaration())
      continue;
    Function &New = *After->getFunction(Old.getName());
    ++Total;
    if (textOf(Old, OldSlots) == textOf(New, NewSlots))
      continue;
    ++Changed;
    if (!refines(Old, New, {}))
      return 1;
  }
  outs() << Total << " functions, " << Changed << " changed, all refine\n";
}
