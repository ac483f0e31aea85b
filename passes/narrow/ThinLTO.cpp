//===- ThinLTO.cpp - Narrowing on both sides of a thin link ---------------===//
//
// Under ThinLTO, loops are best narrowed in the back ends, after inlining. But
// a back end may lack the plugin: clang runs none in a distributed one. And a
// function that is narrowed before the link is too large to be imported, which
// makes a call with a small constant count up to nine times as slow.
//
// So before the link a loop stays as it is, and gets a detour for long runs:
//
//   if (n >= 64 && the detour is open) i = f.narrow(...);
//   for (; i < n; i++) ...
//
// A back end that has the plugin closes the detours, and narrows afresh.
//
//===----------------------------------------------------------------------===//

#include "ThinLTO.h"
#include "Narrowing.h"
#include "passes/narrow/rewrite/vector/Detours.h"

namespace strait::narrow {

PreservedAnalyses AddDetoursPass::run(Module &M,
                                      ModuleAnalysisManager &Analyses) const {
  FunctionAnalysisManager &OfFunctions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = false;
  for (Function *F : to_vector(make_pointer_range(M))) {
    if (F->isDeclaration() || F->hasOptNone() || !Options.Loops ||
        !Detours::canHave(*F))
      continue;
    Narrowing Run(*F, OfFunctions, Options);
    Detours Away;
    if (Run.isTooBig() || !narrowLoops(Run, &Away))
      continue;
    Away.outline(*F);
    OfFunctions.invalidate(*F, PreservedAnalyses::none());
    Changed = true;
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

PreservedAnalyses DropDetoursPass::run(Module &M, ModuleAnalysisManager &) {
  return Detours::close(M) ? PreservedAnalyses::none()
                           : PreservedAnalyses::all();
}

} // namespace strait::narrow
