//===- StackProbes.h - Stack probes that a back end lacks -------*- C++ -*-===//
//
// "probe-stack", which rustc and -fstack-clash-protection set, asks that a
// frame touch each page that it takes, so that it cannot step over the stack's
// guard. Where the old back end cannot do that, a function whose frame may pass
// a page begins with a loop that reads each page, from its frame address down
// to the stack pointer. A like loop follows each dynamic alloca.
//
// The allocas stay as they are. Made dynamic, so as to wait for a probe, they
// would no longer share slots or lie where a stack protector wants them.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_LOWERING_STACKPROBES_H
#define STRAIT_WRITER_LOWERING_STACKPROBES_H

#include "writer/formats/Features.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace strait::writer {

class StackProbes {
public:
  StackProbes(const llvm::Module &M, Format Target)
      : Machine(M.getTargetTriple()), Layout(M.getDataLayout()),
        Target(Target) {}

  void enterFunction(const llvm::Function &F);

  // These see each alloca and call of the function.
  void note(const llvm::AllocaInst &Alloca) {
    if (Interval)
      addToFrame(Alloca);
  }
  void note(const llvm::CallBase &Call) {
    if (Interval)
      addToFrame(Call);
  }
  bool areNeeded() const { return Interval && FrameSize > mostUnprobed(); }

  /// Adds the probes that are needed to \p F, the function or a copy of it.
  /// After that none are.
  void insert(llvm::Function &F);

private:
  /// The rest of an interval is left for what the back end spills.
  uint64_t mostUnprobed() const { return Interval / 4 * 3; }
  uint64_t roomFor(const llvm::AllocaInst &Alloca) const;
  uint64_t roomFor(const llvm::CallBase &Call) const;
  void addToFrame(const llvm::AllocaInst &Alloca);
  void addToFrame(const llvm::CallBase &Call);
  void probeDownFrom(llvm::Value *Top, llvm::Instruction &Before) const;
  bool namesFramePointer(const llvm::Instruction &I) const;
  void probeFrame(llvm::Function &F) const;

  const llvm::Triple &Machine;
  const llvm::DataLayout &Layout;
  Format Target;

  /// The most bytes between two probes, or 0 if the function needs none of
  /// ours.
  uint64_t Interval = 0;
  uint64_t FrameSize = 0, LargestCall = 0;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_STACKPROBES_H
