//===- Check.cpp - Run the steps of a check in order ----------------------===//
//
// The steps, which are in steps/, go from the cheap and certain to the dear:
//
//   1. Each declaration's signature and name.          Declarations.cpp
//   2. Each use of an intrinsic.                       Calls.cpp
//   3. The operands of other instructions.             Operands.cpp
//   4. Whatever else the verifier finds.               Verifier.cpp
//   5. Whether the back end can compile what is left.  Backend.cpp
//
// The last two would repeat a fault found earlier, or crash on it, so they see
// a copy of the module with those faults taken out. A clean module is never
// copied. Whatever may crash LLVM runs in another program: see backend/.
//
//===----------------------------------------------------------------------===//

#include "passes/check/rules/Validity.h"
#include "passes/check/steps/Steps.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

std::vector<Finding> strait::checkModule(const Module &M,
                                         const CheckOptions &Options) {
  if (std::optional<Finding> Fault = malformedFlag(M))
    return {*Fault};
  Report R{M, Options};
  if (Options.Intrinsics) {
    checkDeclarations(R);
    checkCalls(R);
  }
  if (Options.Operands) {
    checkOperands(R);
    runVerifier(R);
  }
  if (Options.Backend)
    askBackend(R);

  erase_if(R.Findings, [&](const Finding &F) {
    return is_contained(Options.Disabled, F.Kind);
  });
  if (Options.WarningsAreErrors)
    for (Finding &F : R.Findings)
      F.Level = Severity::Error;
  R.putInOrder();
  return std::move(R.Findings);
}
