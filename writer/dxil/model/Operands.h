//===- Operands.h - What operations ask of their operands -------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_OPERANDS_H
#define STRAIT_WRITER_DXIL_MODEL_OPERANDS_H

#include "writer/dxil/model/Operations.h"

namespace strait::dxil {

/// What an operation asks of the resource in its first argument.
struct ResourceUse {
  uint32_t Classes, Kinds;
  /// Whether the second argument is a sampler, and one that compares.
  std::optional<bool> Compares = std::nullopt;
  unsigned FirstOffset = 0, Offsets = 0;
  unsigned FirstValue = 0; ///< Of four, which a mask follows.
};

std::optional<ResourceUse> resourceUseOf(Op Opcode);

/// The fields that getDimensions fills. The last counts levels or samples.
uint32_t dimensionsOf(ResourceKind Kind);

/// One bit for each argument of a call.
struct OperandRoles {
  uint32_t Needed = 0; ///< May not be undef.
  uint32_t Unused = 0; ///< Must be undef.
};

OperandRoles operandRoles(const OpCall &Call, const Shader &S);

/// Whether DXIL allows this operand to be undef, operations aside.
bool mayBeUndef(const llvm::Use &Operand);

/// Whether \p V is an integer or a struct of integers, all of them known.
bool isImmediate(const llvm::Value *V);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_OPERANDS_H
