//===- Calls.cpp - Check each use of an intrinsic -------------------------===//
//
// What an intrinsic demands is worked out once. Its calls are then reached
// through its use list, so the rest of the module is never touched.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "passes/check/Wording.h"
#include "passes/check/rules/Immediates.h"
#include "passes/check/rules/Names.h"

#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

static void checkImmediate(Report &R, const CallBase &Call, const Function &F,
                           const Immediate &Rule) {
  const Value *Given = Call.getArgOperand(Rule.Argument);
  const auto *Number = dyn_cast_if_present<ConstantInt>(Given);
  if (Number ? !Rule.Range || Rule.Range->contains(Number->getValue())
             : !Given || isa<ConstantFP>(Given) || !Rule.MustBeConstant)
    return;
  // An operand of the wrong type is for the operand rules to report.
  if (!R.holds(Call) ||
      Given->getType() != F.getFunctionType()->getParamType(Rule.Argument))
    return;

  Finding Fault{.Kind = Number ? FindingKind::ImmediateRange
                               : FindingKind::VariableImmediate,
                .Inst = &Call,
                .Argument = Rule.Argument,
                .Expected = Number ? spell(*Rule.Range) : "a constant",
                .Found = describe(*Given)};
  Fault.Message =
      formatv("{0} of {1} must be {2}, but is {3}", argument(Rule.Argument),
              spell(F), Fault.Expected, Fault.Found);
  if (!Number)
    Fault.Fix = UseALiteral;
  if (Number && !Rule.Verified)
    Fault.Level = Severity::Warning;
  else
    R.Instructions.insert(&Call);
  R.add(std::move(Fault));
}

static Finding wrongCallType(const CallBase &Call, const Function &F) {
  FunctionType *Called = Call.getFunctionType();
  Finding Fault{.Kind = FindingKind::CallType,
                .Inst = &Call,
                .Expected = spell(F.getFunctionType()),
                .Found = spell(Called),
                .Fix = "give the call the type of the declaration"};
  Fault.Message = formatv("{0} is declared as {1}, but called as {2}", spell(F),
                          Fault.Expected, Fault.Found);
  if (Intrinsic::ID ID = idOf(F))
    if (auto Choice = Signature(ID, F.getContext()).match(Called))
      Fault.Fix =
          "call " +
          quote(declaration(mangle(ID, *Choice, *F.getParent()), Called));
  return Fault;
}

static Finding addressTaken(const Instruction *User, const Function &F) {
  return {.Kind = FindingKind::AddressTaken,
          .Global = User ? nullptr : &F,
          .Inst = User,
          .Message = "the address of " + spell(F) +
                     " is taken, but an intrinsic can only be called",
          .Expected = "a direct call",
          .Found = User ? "an operand of " + quote(User->getOpcodeName())
                        : "a use in a constant",
          .Fix = "take the address of a function that calls it"};
}

namespace {
/// A walk along the uses of one intrinsic.
struct Walk {
  const Function *F;
  Value::const_use_iterator Next;
  SmallVector<Immediate, 0> Immediates;
};
} // namespace

static void checkUse(Report &R, const Walk &W, const Use &U) {
  const Function &F = *W.F;
  const auto *User = dyn_cast<Instruction>(U.getUser());
  const auto *Call = dyn_cast_if_present<CallBase>(User);
  if (!Call || !Call->isCallee(&U)) {
    if (Call && Call->isOperandBundleOfType(
                    LLVMContext::OB_clang_arc_attachedcall, U.getOperandNo()))
      return;
    if (!User || R.holds(*User)) {
      R.Escaped.insert(&F);
      R.add(addressTaken(User, F));
    }
  } else if (Call->getFunctionType() != F.getFunctionType()) {
    if (R.holds(*Call) && R.Instructions.insert(Call))
      R.add(wrongCallType(*Call, F));
  } else {
    for (const Immediate &Rule : W.Immediates)
      if (Rule.Argument < Call->arg_size())
        checkImmediate(R, *Call, F, Rule);
  }
}

/// A call's arguments lie just before the use of its callee, and the call
/// itself just after.
static void prefetchCall(const Use &Callee) {
  constexpr int CacheLine = 64;
  for (int Offset : {-CacheLine, 0, CacheLine})
    __builtin_prefetch(reinterpret_cast<const char *>(&Callee) + Offset);
}

void check::checkCalls(Report &R) {
  std::vector<Walk> Walks;
  for (const Function &F : R.M) {
    Repair How = R.Declarations.lookup(&F);
    if (!F.isIntrinsic() || F.use_empty() || How == Repair::Ignore)
      continue;
    Walk &W = Walks.emplace_back(Walk{&F, F.use_begin(), {}});
    if (How != Repair::Upgrade)
      W.Immediates = immediatesOf(idOf(F), F.getFunctionType());
  }

  // Each step along a use list is a cache miss. Taking the lists in turn lets
  // the misses overlap.
  while (!Walks.empty())
    erase_if(Walks, [&](Walk &W) {
      checkUse(R, W, *W.Next);
      if (++W.Next == W.F->use_end())
        return true;
      prefetchCall(*W.Next);
      return false;
    });
}
