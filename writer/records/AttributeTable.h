//===- AttributeTable.h - Attributes as old readers know them ---*- C++ -*-===//

#ifndef STRAIT_WRITER_RECORDS_ATTRIBUTETABLE_H
#define STRAIT_WRITER_RECORDS_ATTRIBUTETABLE_H

#include "writer/records/TypeTable.h"

namespace strait::writer {

class AttributeTable {
public:
  AttributeTable(Format Target, Refusals &Refused)
      : Target(Target), Refused(Refused) {
    Lists.emplace_back();
  }

  /// The list's number in the file, or 0 if nothing is left of it. Attributes
  /// that can be neither written nor dropped are refused at \p Where.
  uint32_t add(llvm::AttributeList List, const llvm::Value &Where);

  /// Whether demandedPointee() has an answer for any parameter of this list.
  bool demandsPointees(uint32_t Number) const {
    return Lists[Number].DemandsPointees;
  }

  void write(Bitstream &Out, TypeTable &Types);

private:
  /// The operand that starts each attribute in a group's record.
  enum Shape : uint8_t {
    Bare = 0,
    WithInteger = 1,
    KeyOnly = 3,
    KeyAndValue = 4,
    WithType = 6
  };

  struct Summary {
    uint32_t Number = 0;
    bool DemandsPointees = false, IsRefused = false;
  };
  struct Entry {
    uint32_t End = 0; ///< Of its operands, which follow the last entry's.
    bool DemandsPointees = false;
  };

  Summary addGroup(llvm::AttributeSet Set, unsigned Index,
                   const llvm::Value &Where);
  bool translate(llvm::Attribute A, llvm::AttributeSet Set, unsigned Index,
                 const llvm::Value &Where);
  void translateMemory(llvm::MemoryEffects Effects);
  void translateString(llvm::StringRef Key, llvm::StringRef Value);
  void push(unsigned Code) { GroupOperands.append({Bare, Code}); }

  Format Target;
  Refusals &Refused;
  llvm::DenseMap<llvm::AttributeList, uint32_t> ListNumbers;
  llvm::DenseMap<std::pair<llvm::AttributeSet, unsigned>, Summary> Summaries;
  llvm::SmallVector<Entry, 0> Lists, Groups;
  llvm::SmallVector<uint64_t, 0> ListOperands, GroupOperands;
  /// The places in GroupOperands that wait for a type's number.
  llvm::SmallVector<std::pair<size_t, llvm::Type *>, 0> TypeOperands;
};

/// The pointee that a parameter with these attributes must have, or null.
llvm::Type *demandedPointee(llvm::AttributeSet Set, llvm::LLVMContext &Context);

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_ATTRIBUTETABLE_H
