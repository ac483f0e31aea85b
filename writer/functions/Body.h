//===- Body.h - A function's records, before they are numbered --*- C++ -*-===//
//
// Operands are relative, so one added cast changes the records around it, and
// a cast is found to be needed only at a use. So a body is first planned with
// symbolic operands, and then numbered and encoded in two passes over the plan.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_FUNCTIONS_BODY_H
#define STRAIT_WRITER_FUNCTIONS_BODY_H

#include "writer/functions/Tape.h"
#include "writer/records/Records.h"
#include "writer/records/Tables.h"

namespace strait::writer {

/// Names a value that gets its number late. Slot 0 is none, a step's slot is
/// its index plus one, and those of added instructions follow.
using Slot = uint32_t;

/// One operand of a record. It stands for Addend plus the number of Value.
struct Operand {
  enum Mode : uint8_t {
    Absolute,
    Relative,
    Typed, ///< Relative, and followed by its type if it refers forward.
    Signed,
  };

  Operand() = default;
  Operand(uint32_t Number) : Addend(Number), How(Absolute), Value(0) {}
  Operand(uint32_t Addend, Slot Value, Mode How)
      : Addend(Addend), How(How), Value(Value) {}
  Operand as(Mode Other) const { return {Addend, Value, Other}; }

  uint32_t Addend;
  Slot How : 2, Value : 30;
};

/// Which record to write: one that has an abbreviation, or just a code.
struct Form {
  Form() = default;
  consteval Form(const Record &Shape)
      : Code(Shape.Code), Id(Shared(Shape).Id) {}
  constexpr Form(llvm::bitc::FunctionCodes Code) : Code(Code), Id(0) {}

  uint8_t Code, Id;
};

struct Planned {
  uint32_t First, Count; ///< Its operands.
  Slot Defines;
  /// The first added record that goes before this one, or for an added record,
  /// the next that goes to the same place. It is 0 if there is none.
  uint32_t Inserted;
  uint32_t Position; ///< Among the instructions, once that is known.
  Form How;
  bool IsInstruction;
};

struct Body {
  struct LocalValue {
    TypeId Type = 0; ///< It is 0 until it is planned or asked for.
    uint32_t Number = 0;
  };
  /// A value, or with no value a list of the metadata numbers in a range.
  struct LocalMetadata {
    Slot Value;
    uint32_t First = 0, Count = 0;
  };

  const Tape *Source = nullptr;
  /// Those from NumInOrder on are reached only through Planned::Inserted.
  llvm::SmallVector<Planned, 0> Records;
  uint32_t NumInOrder = 0;
  llvm::SmallVector<Operand, 0> Operands;
  llvm::SmallVector<LocalValue, 0> Values;
  /// Casts that turned out to change nothing, each beside its operand.
  llvm::SmallVector<std::pair<Slot, Slot>, 0> Aliases;
  llvm::SmallVector<LocalMetadata, 0> Metadata;
  /// For each step, and the end, the first record that belongs to it.
  llvm::SmallVector<uint32_t, 0> FirstRecords;
  /// This belongs to writeBody(), and is here to be reused.
  llvm::SmallVector<const Planned *, 0> Order;

  /// The type of a value that has been planned. Only that of a pointer is
  /// worked out in advance, since the others are seldom needed.
  TypeId typeOf(Slot S, TypeTable &Types) {
    if (LLVM_UNLIKELY(!Values[S].Type)) {
      const Step &Own = Source->Steps[S - 1];
      return Types.withPointee(Own.Source->getType(), Own.Pointee);
    }
    return Values[S].Type;
  }
};

/// Numbers the values of \p B and writes its block.
void writeBody(Bitstream &Out, Body &B, Tables &T);

} // namespace strait::writer

#endif // STRAIT_WRITER_FUNCTIONS_BODY_H
