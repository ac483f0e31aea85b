//===- OperationRules.h - Rules for calls of dx.op functions ----*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_RULES_OPERATIONRULES_H
#define STRAIT_WRITER_DXIL_RULES_OPERATIONRULES_H

#include "writer/dxil/rules/Rules.h"

namespace strait::dxil {

/// The calls of operations, which it must be shown in one function at a time.
class OperationRules {
public:
  OperationRules(const Subject &Checked, Violations &Out)
      : S(Checked.S), Types(Checked.Types), Out(Out) {}

  void check(const OpCall &Call);
  void finish(const llvm::Function &F);

private:
  void checkAvailable(const OpCall &Call, const Entry *Owner);
  void checkHandles(const OpCall &Call);
  void checkResourceUse(const OpCall &Call);
  void checkSignatureUse(const OpCall &Call, const Entry *Owner);
  void checkBarrier(const OpCall &Call, const Entry *Owner);
  void checkSpecial(const OpCall &Call, const Entry *Owner);
  void checkOrder(const llvm::Function &F, const Entry &E);

  const Shader &S;
  const Pointees &Types;
  Violations &Out;
  /// For each pair that suits, the arguments that must be constants.
  llvm::DenseMap<std::pair<const llvm::Function *, const OpInfo *>,
                 std::optional<uint32_t>>
      Declarations;
  llvm::SmallDenseMap<const Resource *, uint64_t> CounterSteps;
  // Of the current function.
  llvm::SmallDenseMap<const Element *, unsigned, 16> WrittenColumns;
  llvm::SmallVector<OpCall> Ordered;
};

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_RULES_OPERATIONRULES_H
