//===- Report.h - What the steps of a check tell each other -----*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_STEPS_REPORT_H
#define STRAIT_PASSES_CHECK_STEPS_REPORT_H

#include "strait/Check.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace strait::check {

/// What a later step must do about a declaration that has been reported.
enum class Repair : uint8_t {
  None,
  Rename,  ///< Only its suffixes are wrong.
  Upgrade, ///< LLVM knows its current form.
  Ignore,  ///< Its calls mean nothing.
};

/// One run of the steps. What one step reports is hidden from those after it,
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
  /// Gives each finding about a declaration its first use, and sorts them all
  /// by place. The order of use lists, which the steps follow, is an accident.
  void putInOrder();
};

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_STEPS_REPORT_H
