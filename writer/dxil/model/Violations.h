//===- Violations.h - The rules that a module breaks ------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_VIOLATIONS_H
#define STRAIT_WRITER_DXIL_MODEL_VIOLATIONS_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace strait::dxil {

class Violations {
public:
  explicit Violations(const llvm::Module &M) : M(M) {}

  /// \p Where is an instruction, a function, or null for the whole module.
  void add(const llvm::Value *Where, llvm::StringRef Rule,
           const llvm::Twine &What);
  void require(bool Holds, const llvm::Value *Where, const char *Rule,
               const llvm::Twine &What) {
    if (!Holds)
      add(Where, Rule, What);
  }
  void requireRange(uint64_t Value, uint64_t Least, uint64_t Most,
                    const llvm::Value *Where, const char *Rule,
                    const llvm::Twine &What);
  bool empty() const { return Found.empty(); }
  /// One strait::Refusal for each.
  llvm::Error take();

private:
  const llvm::Module &M;
  const llvm::Value *Last = nullptr; ///< One fault of an instruction is enough.
  std::vector<std::unique_ptr<llvm::ErrorInfoBase>> Found;
};

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_VIOLATIONS_H
