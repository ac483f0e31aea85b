//===- Tape.h - A function with its operands looked up ----------*- C++ -*-===//
//
// No function can be written until the whole module has been seen: pointees
// and the numbers of module-level values depend on it. The tape keeps what the
// first walk found, so that the second needs no hash table.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_FUNCTIONS_TAPE_H
#define STRAIT_WRITER_FUNCTIONS_TAPE_H

#include "writer/records/IntrinsicTable.h"
#include "writer/records/MetadataTable.h"

namespace strait::writer {

/// An operand, as an index and the table that it is for.
class Ref {
public:
  enum Kind : uint8_t {
    None,
    Local,
    Constant,
    Block,
    Metadata,
    LocalAsMetadata
  };

  Ref(Kind K, uint32_t Index) : Bits(Index << 3 | K) {}
  explicit Ref(uint32_t Bits) : Bits(Bits) {}

  Kind kind() const { return static_cast<Kind>(Bits & 7); }
  uint32_t index() const { return Bits >> 3; }
  uint32_t bits() const { return Bits; }

private:
  uint32_t Bits;
};

/// An argument or an instruction. A Local is an index into the list of these.
struct Step {
  const llvm::Value *Source;
  Term Pointee;
  IntrinsicTable::Choice Choice;
};

/// Starts an entry on the tape. After it come the operands, and then a new
/// location as line, column, scope and call site.
///
/// The operands are those of the instruction, except that the numbers of a
/// phi's blocks follow its values, and that calls are laid out as the kinds
/// below say.
struct Entry {
  enum Kind : uint8_t {
    Instruction, ///< A call has: callee, attributes, arguments, bundles.
    OldCall,     ///< To an old intrinsic: callee, attributes, arguments.
    Omitted,
    // These two belong to no step: callee, subject, expression, locations.
    DebugCall,
    DebugListCall,
  };
  enum Location : uint8_t { NoLocation, SameLocation, NewLocation };
  static constexpr unsigned LocationSize = 4;

  uint32_t What : 3, Where : 2, NumOperands : 27;
};

struct BlockSteps {
  static constexpr uint32_t NoRoom = UINT32_MAX;
  uint32_t FirstFree; ///< The first step that a new instruction may precede.
  uint32_t Terminator;
};

struct Tape {
  ConstantId Self;
  llvm::ArrayRef<Step> Steps;
  llvm::ArrayRef<BlockSteps> Blocks;
  /// For the number that each block has in the IR, its index in Blocks. It is
  /// empty if they are the same.
  llvm::ArrayRef<uint32_t> Positions;
  llvm::ArrayRef<uint32_t> Words;
  llvm::ArrayRef<Attachment> OwnAttachments, StepAttachments;
  /// None, or one for each step and then each block, null if it has no name.
  llvm::ArrayRef<const llvm::ValueName *> Names;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_FUNCTIONS_TAPE_H
