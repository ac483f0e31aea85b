//===- Legalize.h - Instructions that a format lacks ------------*- C++ -*-===//
//
// Whatever LLVM 22 can also express is rewritten in the module, so that the
// rest of the writer sees only what the format has. The two exceptions are fneg
// and freeze, whose old forms mean less in LLVM 22: Planner writes those.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_LOWERING_LEGALIZE_H
#define STRAIT_WRITER_LOWERING_LEGALIZE_H

#include "writer/lowering/NVVM.h"
#include "writer/records/IntrinsicTable.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace strait::writer {

/// Refuses a calling convention that the format does not know.
void checkConvention(llvm::CallingConv::ID Convention, const llvm::Value &Where,
                     Format Target, Refusals &Refused);

/// Tests for several opcodes with no branch.
template <unsigned... Opcodes> bool opcodeIs(const llvm::Instruction &I) {
  static constexpr auto Table = [] {
    std::array<bool, llvm::Instruction::OtherOpsEnd> Is = {};
    ((Is[Opcodes] = true), ...);
    return Is;
  }();
  return Table[I.getOpcode()];
}

class Legalizer {
public:
  using Choice = IntrinsicTable::Choice;

  Legalizer(const llvm::Module &M, Format Target, IntrinsicTable &Intrinsics,
            Refusals &Refused)
      : Target(Target), IsForLibNVVM(isForLibNVVM(M, Target)),
        Intrinsics(Intrinsics), Refused(Refused) {}

  /// A quick test that spares most instructions from inspect().
  static bool isAlwaysLegal(const llvm::Instruction &I) {
    using Op = llvm::Instruction;
    constexpr auto Plain = llvm::AtomicOrdering::NotAtomic;
    if (const auto *Load = llvm::dyn_cast<llvm::LoadInst>(&I))
      return Load->getOrdering() == Plain && !I.getType()->isVectorTy();
    if (const auto *Store = llvm::dyn_cast<llvm::StoreInst>(&I))
      return Store->getOrdering() == Plain &&
             !I.getOperand(0)->getType()->isVectorTy();
    return !opcodeIs<Op::Call, Op::Invoke, Op::CallBr, Op::AtomicRMW,
                     Op::AtomicCmpXchg, Op::Fence, Op::Alloca, Op::Freeze,
                     Op::Mul, Op::BitCast, Op::CatchSwitch, Op::CatchPad,
                     Op::CatchRet, Op::CleanupPad, Op::CleanupRet>(I);
  }
  /// Says how any other is written, and refuses it if it cannot be.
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
  bool IsForLibNVVM;
  IntrinsicTable &Intrinsics;
  Refusals &Refused;
  /// Calls that lower() has left in place.
  llvm::SmallPtrSet<const llvm::Instruction *, 4> Settled;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_LEGALIZE_H
