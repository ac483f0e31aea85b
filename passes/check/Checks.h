//===- Checks.h - The checks, and what they tell each other -----*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_CHECKS_H
#define STRAIT_PASSES_CHECK_CHECKS_H

#include "strait/Check.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

namespace strait::check {

class SoundModule;

/// What a later check must do about a declaration that has been reported.
enum class Repair : uint8_t {
  None,
  Rename,  ///< Only its suffixes are wrong.
  Upgrade, ///< LLVM knows its current form.
  Ignore,  ///< Its calls mean nothing.
};

/// One run of the checks. What one check reports is hidden from those after it,
/// so that each cause is reported once.
struct Report {
  const llvm::Module &M;
  const CheckOptions &Options;
  std::vector<Finding> Findings = {};

  llvm::MapVector<const llvm::Function *, Repair> Declarations = {};
  llvm::SetVector<const llvm::Instruction *> Instructions = {};
  llvm::SetVector<const llvm::Function *> Escaped = {}; ///< Address taken.
  llvm::SetVector<const llvm::Function *> Bodies = {};  ///< Beyond repair.

  bool BrokenDebugInfo = false;

  void add(Finding F) { Findings.push_back(std::move(F)); }
  /// Whether \p I is in the module. Use lists reach those that are not.
  bool holds(const llvm::Instruction &I) const {
    return I.getParent() && I.getFunction() && I.getModule() == &M;
  }
  /// Says that \p What was not checked. One such finding is enough.
  void notChecked(llvm::StringRef What, llvm::Error Why);
};

/// Whether LLVM reads the declaration \p F without changing it.
bool isCurrent(const llvm::Function &F);

/// LLVM crashes whenever it looks past such a flag, even in the verifier.
std::optional<Finding> malformedFlag(const llvm::Module &M);

/// Signatures and names.
void checkDeclarations(Report &R);
/// The uses of each intrinsic.
void checkCalls(Report &R);
/// The rule that \p I breaks, if any.
std::optional<Finding> invalidOperand(const llvm::Instruction &I);
void checkOperands(Report &R);
void runVerifier(Report &R, const SoundModule &Sound);
void askBackend(Report &R, const SoundModule &Sound);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_CHECKS_H
