//===- Refusals.h - What cannot be written, and where it is -----*- C++ -*-===//

#ifndef STRAIT_WRITER_FORMATS_REFUSALS_H
#define STRAIT_WRITER_FORMATS_REFUSALS_H

#include "writer/formats/Features.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

#include <vector>

namespace strait::writer {

/// Collects refusals. Writing goes on after one, so that a single run finds
/// them all, and its output is thrown away.
class Refusals {
public:
  /// The deepest nesting of a type or constant that is written.
  static constexpr unsigned MaxNesting = 256;

  Refusals(const llvm::Module &M, Format Target)
      : M(M), Target(Target), Slots(&M, /*ShouldInitializeAllMetadata=*/false) {
  }

  /// \p Where is an instruction, a global, or null for the module itself.
  void add(const llvm::Twine &What, Since First, const llvm::Value *Where);

  /// Refuses something unless the format has it. Returns whether it does.
  bool require(const llvm::Twine &What, Since First, const llvm::Value *Where) {
    if (First.in(Target))
      return true;
    add(What, First, Where);
    return false;
  }
  bool require(const Construct &C, const llvm::Value *Where) {
    return require(C.Name, C.First, Where);
  }

  /// From now on, what is refused in \p Copy is reported in \p Original.
  void noteCopy(const llvm::Function &Copy, const llvm::Function &Original) {
    Originals[&Copy] = &Original;
  }

  /// Pointers in this address space would change their meaning.
  void forbidAddressSpace(unsigned AddressSpace, Since First) {
    Forbidden.try_emplace(AddressSpace, First);
  }

  // Types and constants are met once, however often they are used. These say
  // whether one, leaving its parts aside, can be written. If it cannot, take()
  // searches the module for its uses.
  bool admit(llvm::Type *T) { return admit(faultOf(T)); }
  bool admit(const llvm::Constant *C) { return admit(faultOf(C)); }
  bool admitInMemory(llvm::Type *T) { return admit(faultInMemory(T)); }
  bool admitNesting(unsigned Depth);

  /// Whether \p V, a hint that may be left out, can be written whole.
  bool canWrite(const llvm::Value *V) { return !search(V, 0); }
  bool canWrite(llvm::Type *T) { return !search(T, 0); }

  bool empty() const { return Entries.empty() && !Unplaced; }
  llvm::Error take();

private:
  struct Fault {
    std::string What;
    Since First;
  };
  using MaybeFault = std::optional<Fault>;
  struct Entry {
    Refusal Report;
    const llvm::Function *Owner;
  };

  MaybeFault faultOf(llvm::Type *T) const;
  MaybeFault faultOf(const llvm::Constant *C) const;
  static MaybeFault faultInMemory(llvm::Type *T);
  bool admit(MaybeFault F);
  MaybeFault search(llvm::Type *T, unsigned Depth);
  MaybeFault search(const llvm::Value *V, unsigned Depth);
  void findUses();

  const llvm::Module &M;
  Format Target;
  llvm::ModuleSlotTracker Slots; ///< Numbers unnamed functions, once.
  std::vector<Entry> Entries;
  llvm::SmallDenseMap<unsigned, Since> Forbidden;
  llvm::DenseMap<const llvm::Function *, const llvm::Function *> Originals;
  MaybeFault Unplaced;
  llvm::DenseMap<const void *, MaybeFault> Searched;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_FORMATS_REFUSALS_H
