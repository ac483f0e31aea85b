//===- Legalize.h - Instructions that a format lacks ------------*- C++ -*-===//
//
// Whatever LLVM 22 can also express is rewritten in the module, so that the
// rest of the writer sees only what the format has. The two exceptions are fneg
// and freeze, whose old forms mean less in LLVM 22: BodyPlanner writes those.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_LEGALIZE_H
#define STRAIT_WRITER_LEGALIZE_H

#include "writer/IntrinsicTable.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace strait::writer {

/// Refuses a calling convention that the format does not know.
void checkConvention(llvm::CallingConv::ID Convention, const llvm::Value &Where,
                     Format Target, Refusals &Refused);

class Legalizer {
public:
  using Choice = IntrinsicTable::Choice;

  Legalizer(Format Target, IntrinsicTable &Intrinsics, Refusals &Refused)
      : Target(Target), Intrinsics(Intrinsics), Refused(Refused) {}

  /// Says how \p I is written, and refuses it if it cannot be.
  Choice inspect(llvm::Instruction &I);

  /// Rewrites an instruction for which inspect() said Lower. What it becomes
  /// may need lowering in turn.
  void lower(llvm::Instruction &I);

private:
  Choice inspectCall(llvm::CallBase &Call);
  Choice inspectAtomic(llvm::Instruction &I, llvm::Type *T,
                       llvm::Align Alignment);
  void inspectAlloca(const llvm::AllocaInst &Alloca);
  void inspectBundles(const llvm::CallBase &Call);
  void lowerCall(llvm::CallBase &Call);
  bool needsGuard(const llvm::CallBase &Call) const;

  Format Target;
  IntrinsicTable &Intrinsics;
  Refusals &Refused;
  /// Calls that lower() has left in place.
  llvm::SmallPtrSet<const llvm::Instruction *, 4> Settled;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_LEGALIZE_H
