//===- Copies.h - Lowering that leaves a module as it was -------*- C++ -*-===//
//
// Only the functions that lowering has to change are copied. A copy shares all
// globals, constants and metadata with its original, so the rest of the writer
// can take one for the other. LLVM's cloning would duplicate debug info, and
// tracks every value with a handle, which takes longer than the whole write.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_LOWERING_COPIES_H
#define STRAIT_WRITER_LOWERING_COPIES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"

namespace strait::writer {

class Copies {
public:
  explicit Copies(llvm::Module &M) : M(M), NumFunctions(M.size()) {}
  Copies(const Copies &) = delete;
  /// Also takes out of the module the functions that lowering has added.
  ~Copies();

  /// Adds an unnamed copy of \p F to the module, with its blocks numbered in
  /// order. The instructions in \p Tracked are replaced by their copies.
  llvm::Function &add(const llvm::Function &F,
                      llvm::MutableArrayRef<llvm::Instruction *> Tracked);
  /// Takes a copy that has been lowered out of the module, and keeps it.
  void withdraw(llvm::Function &Copy);

private:
  llvm::Value *copyOf(llvm::Value *V) const;
  llvm::Metadata *copyOf(llvm::Metadata *MD) const;
  void redirect(llvm::Instruction &I) const;

  llvm::Module &M;
  size_t NumFunctions;
  std::vector<std::unique_ptr<llvm::Function>> Withdrawn;
  /// From the arguments, blocks and instructions of the latest original.
  llvm::DenseMap<const llvm::Value *, llvm::Value *> Locals;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_COPIES_H
