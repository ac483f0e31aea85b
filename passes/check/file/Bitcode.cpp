//===- Bitcode.cpp - Read bitcode just as it is written -------------------===//

#include "Bitcode.h"

#include "Disguise.h"
#include "passes/check/rules/Names.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

Expected<std::unique_ptr<Module>>
check::readAsWritten(BitcodeModule &Part, LLVMContext &Context,
                     const DataLayoutCallbackFuncTy &Layout) {
  // The reader shows each function before it upgrades any.
  std::vector<Function *> Disguised;
  ParserCallbacks Callbacks(Layout);
  Callbacks.ValueType = [&](Value *V, auto &&...) {
    auto *F = dyn_cast<Function>(V);
    if (!F || !F->isIntrinsic() || isCurrent(*F))
      return;
    disguise(*F);
    Disguised.push_back(F);
  };
  Expected<std::unique_ptr<Module>> M = Part.parseModule(Context, Callbacks);
  if (M)
    for (Function *F : Disguised)
      reveal(*F);
  return M;
}
