//===- Legalize.h - Instructions that a format lacks ------------*- C++ -*-===//
//
// Whatever LLVM 22 can also express is rewritten as IR, so that the
// rest of the writer sees only what the format has. The two exceptions are fneg
// and freeze, whose old forms mean less in LLVM 22: Planner writes those.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_LOWERING_LEGALIZE_H
#define STRAIT_WRITER_LOWERING_LEGALIZE_H

#include "writer/formats/IntrinsicForms.h"
#include "writer/formats/Refusals.h"
#include "writer/lowering/StackProbes.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace strait::writer {

/// How an instruction is written.
enum class Verdict : uint8_t {
  Keep,
  Skip,    ///< It is a hint, or has been refused.
  CallOld, ///< As a call to an intrinsic in the form that the format has.
  Lower,   ///< Not before it has been rewritten.
};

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
  Legalizer(const llvm::Module &M, Format Target, Refusals &Refused);

  void enterFunction(const llvm::Function &F) { Probes.enterFunction(F); }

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
  Verdict inspect(const llvm::Instruction &I);
  /// Whether the function needs lowerAll() even if no verdict was Lower.
  bool needsProbes() const { return Probes.areNeeded(); }

  /// Rewrites the instructions of \p F for which inspect() said Lower, given in
  /// order. What they become may need lowering in turn.
  void lowerAll(llvm::Function &F, llvm::ArrayRef<llvm::Instruction *> Marked);

private:
  Verdict inspectCall(const llvm::CallBase &Call);
  Verdict inspectIntrinsic(const llvm::CallBase &Call, llvm::Intrinsic::ID Id);
  Verdict inspectAtomic(const llvm::Instruction &I, llvm::Type *T,
                        llvm::Align Alignment);
  void inspectAlloca(const llvm::AllocaInst &Alloca);
  void lower(llvm::Instruction &I);
  void lowerCall(llvm::CallBase &Call);
  bool needsGuard(const llvm::CallBase &Call) const;

  Format Target;
  bool IsForLibNVVM;
  Refusals &Refused;
  StackProbes Probes;
  /// What formOf() has answered.
  llvm::DenseMap<llvm::Intrinsic::ID, const IntrinsicForm *> Forms;
  /// Calls that lower() has left in place.
  llvm::SmallPtrSet<const llvm::Instruction *, 4> Settled;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_LEGALIZE_H
