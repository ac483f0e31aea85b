//===- Lab.h - Experiments on the real back end -----------------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_LAB_H
#define STRAIT_PASSES_CHECK_BACKEND_LAB_H

#include "Sandbox.h"
#include "strait/Check.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/MC/TargetRegistry.h"

#include <functional>

namespace strait::check {

/// A change to the subtarget.
struct Retarget {
  std::string CPU = {};                   ///< Empty to keep it.
  std::vector<std::string> Features = {}; ///< "+aes", "-soft-float".
  llvm::StringRef Attribute = {};         ///< To add to each function.
};

struct Experiment {
  /// The functions to compile, less the calls in Without.
  std::vector<llvm::Function *> Functions = {};
  std::vector<llvm::CallBase *> Without = {};
  /// If there are no Functions, the calls to compile as probes.
  std::vector<llvm::CallBase *> Probed = {};
  Retarget Change = {};
  /// Runs first, in the fork.
  std::function<void(Experiment &)> Edit = nullptr;
};

class Lab {
public:
  Lab(llvm::Module &M, const llvm::Target &Backend, Machine Setup);

  /// The text of a success is what the assembler objects to, one thing a line.
  Outcome run(Experiment E) const;

  const llvm::Target &backend() const { return Backend; }
  const Machine &machine() const { return Setup; }
  /// The CPU and the features that the back end uses for \p F.
  std::string cpuOf(const llvm::Function &F) const;
  std::string featuresOf(const llvm::Function &F) const;

private:
  void retarget(llvm::Function &F, const Retarget &Change) const;
  std::unique_ptr<llvm::TargetMachine> machineFor(const Retarget &Change) const;
  std::string compile(llvm::Module &Subject, const Retarget &Change) const;

  llvm::Module &M;
  const llvm::Target &Backend;
  Machine Setup;
};

/// Puts a call of \p Callee before \p Model, with the constants that still fit.
llvm::CallBase *callInstead(llvm::CallBase &Model, llvm::Function &Callee);

/// Deletes the body of each function in \p M that \p Keep does not hold, as
/// far as the others stay valid.
void keepOnly(llvm::Module &M, llvm::ArrayRef<llvm::Function *> Keep);

/// Joins two lists of features. The second wins.
std::string joinFeatures(llvm::StringRef First, llvm::StringRef Second);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_LAB_H
