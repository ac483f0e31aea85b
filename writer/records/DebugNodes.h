//===- DebugNodes.h - The records of debug info -----------------*- C++ -*-===//

#ifndef STRAIT_WRITER_RECORDS_DEBUGNODES_H
#define STRAIT_WRITER_RECORDS_DEBUGNODES_H

#include "writer/records/MetadataTable.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace strait::writer {

/// Describes each kind of debug node to the table.
class DebugNodes {
public:
  DebugNodes(const llvm::Module &M, Format Target, MetadataTable &Table,
             ConstantTable &Constants);

  void translate(MetadataId NewId, const llvm::MDNode &Node);
  /// Describes the lists that are known only once all nodes have been seen.
  void finish();

private:
  /// An operand that is in the formats from \p First and before \p Gone.
  template <typename T> struct Sometimes {
    T Value;
    Since First, Gone;
  };
  template <typename T> static Sometimes<T> from(Since First, T Value) {
    return {Value, First, Never};
  }
  template <typename T> static Sometimes<T> before(Since Gone, T Value) {
    return {Value, V3, Gone};
  }
  template <typename T>
  static Sometimes<T> between(Since First, Since Gone, T Value) {
    return {Value, First, Gone};
  }
  /// A record's first operand holds its revision beside the distinct bit.
  struct Head {
    unsigned Code;
    unsigned Revision = 0;
  };

  void add(std::integral auto Number) {
    Table.add(static_cast<uint64_t>(Number));
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void add(const llvm::Metadata *MD) {
    Table.add(Table.note(MD));
  }
  void add(MetadataId Operand) { Table.add(Operand); }
  template <typename T> void add(Sometimes<T> Operand) {
    if (has(Operand.First) && !has(Operand.Gone))
      add(Operand.Value);
  }
  template <typename... Ts> void record(Head H, Ts... Operands) {
    Table.start(Id, H.Code, IsDistinct);
    add(H.Revision << 1 | IsDistinct);
    (add(Operands), ...);
  }
  void replaceWith(const llvm::Metadata *Other) {
    Table.replace(Id, Table.note(Other));
  }
  bool has(Since First) const { return First.in(Target); }
  unsigned flags(llvm::DINode::DIFlags Flags) const;
  const llvm::Metadata *bound(const llvm::Metadata *MD) const;
  MetadataId keepIf(const llvm::Metadata *List,
                    llvm::function_ref<bool(const llvm::Metadata *)> Keep);
  MetadataId valueOf(const llvm::DINode &Node);
  MetadataId subprogramsOf(const llvm::Metadata *Unit);
  void linkValues(const llvm::Module &M);
  void basicType(const llvm::DIType &N, unsigned Tag, unsigned Encoding);

  // Every kind has an overload, so a new kind in LLVM does not compile.
#define HANDLE_SPECIALIZED_MDNODE_LEAF(Class)                                  \
  void describe(const llvm::Class &N);
#include "llvm/IR/Metadata.def"

  Format Target;
  MetadataTable &Table;
  ConstantTable &Constants;
  MetadataId Id = {};
  bool IsDistinct = false;

  // For the formats in which nodes name their functions and variables.
  struct Subprograms {
    MetadataId List = {};
    llvm::SmallVector<MetadataId, 0> Members;
  };
  llvm::DenseMap<const llvm::DINode *, const llvm::Constant *> Values;
  llvm::MapVector<const llvm::Metadata *, Subprograms> Units;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_DEBUGNODES_H
