//===- Assembler.h - Assemble the back end's output again -------*- C++ -*-===//
//
// Some patterns lack a predicate, so the back end selects an instruction that
// the CPU does not have. The assembler has its own predicates, and notices.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_ASSEMBLER_H
#define STRAIT_PASSES_CHECK_BACKEND_ASSEMBLER_H

#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/SubtargetFeature.h"

#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace strait::check {

class Assembler {
public:
  /// Renames the functions of \p M, so as to know them in the output.
  Assembler(const llvm::TargetMachine &TM, llvm::Module &M);

  /// Lines of the form "mnemonic: objection".
  std::string objectionsTo(llvm::StringRef Assembly) const;

  static bool isAboutRange(llvm::StringRef Objection);

private:
  std::string assemble(const std::string &Code,
                       const llvm::FeatureBitset &Features) const;

  const llvm::TargetMachine &TM;
  llvm::StringMap<llvm::FeatureBitset> FeaturesByLabel;
};

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_ASSEMBLER_H
