//===- ThinLTO.h - Narrowing on both sides of a thin link -------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_THINLTO_H
#define STRAIT_PASSES_NARROW_THINLTO_H

#include "strait/Narrow.h"

namespace strait::narrow {

using ClassNames = llvm::function_ref<llvm::StringRef(llvm::StringRef)>;

/// Gives loops their detours, before the link.
struct AddDetoursPass : llvm::PassInfoMixin<AddDetoursPass> {
  static constexpr char Name[] = "strait-add-detours";
  NarrowOptions Options;

  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses) const;
  void printPipeline(llvm::raw_ostream &OS, ClassNames) { OS << Name; }
};

/// Drops the detours, where NarrowPass is going to run.
struct DropDetoursPass : llvm::PassInfoMixin<DropDetoursPass> {
  static constexpr char Name[] = "strait-drop-detours";

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  void printPipeline(llvm::raw_ostream &OS, ClassNames) { OS << Name; }
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_THINLTO_H
