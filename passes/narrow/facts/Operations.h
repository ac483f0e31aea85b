//===- Operations.h - What is known about each operation --------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_OPERATIONS_H
#define STRAIT_PASSES_NARROW_FACTS_OPERATIONS_H

#include "llvm/IR/Instruction.h"
#include "llvm/IR/Intrinsics.h"

#include <optional>

namespace strait::narrow {

// Private to the pass, whose every line speaks of LLVM's types.
using namespace llvm;

enum class Op : uint8_t {
#define OP(Name, Demand, Opcode, ID, Noun) Name,
#include "Operations.def"
};

/// What must hold for an operation to give the right low bits in fewer bits.
enum class Demand : uint8_t {
  Fixed,      ///< It never changes width.
  View,       ///< It computes nothing: users reach through to its operand.
  LowBits,    ///< Nothing: no high bit of an operand reaches a low bit.
  ShiftLeft,  ///< The amount is under the width.
  ShiftRight, ///< The same, and the bits that move down are there.
  Unsigned,   ///< The operands fit as unsigned.
  Signed,     ///< They fit as signed, or as unsigned for the unsigned twin.
  Ordered,    ///< They fit either way, since both keep the unsigned order.
};

struct OpInfo {
  Demand Demands;
  unsigned Opcode;
  Intrinsic::ID IntrinsicID;
  StringLiteral Noun;
};

const OpInfo &infoOf(Op Kind);

/// The operation that \p I performs, if it is on integers and in the table.
std::optional<Op> operationOf(const Instruction &I);

/// The operation that agrees with a signed one on non-negative operands.
std::optional<Op> unsignedTwin(Op Kind);

/// The reduction that repeats \p Kind, and the reverse.
std::optional<Op> reductionOf(Op Kind);
std::optional<Op> stepOf(Op Kind);

inline bool isDivision(Op Kind) {
  return Instruction::isIntDivRem(infoOf(Kind).Opcode);
}

inline bool isView(Op Kind) { return infoOf(Kind).Demands == Demand::View; }

inline bool isExtension(Op Kind) {
  return Kind == Op::ZExt || Kind == Op::SExt;
}

inline bool isMinMax(Op Kind) {
  return Kind == Op::UMin || Kind == Op::UMax || Kind == Op::SMin ||
         Kind == Op::SMax;
}

inline bool isSum(Op Kind) {
  return Kind == Op::Sum || Kind == Op::SumOfProducts ||
         Kind == Op::SumOfDistances;
}

/// Whether a vector loop derives its lanes from those of the step before.
inline bool passesBetweenSteps(Op Kind) {
  return Kind == Op::Previous || Kind == Op::Index || Kind == Op::Offset;
}

/// Whether the result keeps its type when the operands are narrowed.
inline bool hasFixedResult(Op Kind) {
  return Kind == Op::ICmp || Kind == Op::UIToFP || Kind == Op::SIToFP ||
         isSum(Kind);
}

/// Whether an operand is narrowed with the operation, unlike a condition or a
/// lane number.
inline bool isData(Op Kind, unsigned Operand) {
  return !(Kind == Op::Select && Operand == 0) &&
         !(Kind == Op::ExtractElement && Operand == 1) &&
         !(Kind == Op::InsertElement && Operand == 2);
}

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_OPERATIONS_H
