//===- ConstantTable.h - Globals and constants, typed -----------*- C++ -*-===//
//
// One LLVM 22 constant may be written several times: `null` once for each type
// that it is used at, a global under each of its casts. A constant is numbered
// when first asked for, in the module or else in the current function.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_RECORDS_CONSTANTTABLE_H
#define STRAIT_WRITER_RECORDS_CONSTANTTABLE_H

#include "writer/pointers/Statements.h"
#include "writer/records/AttributeTable.h"

#include "llvm/Analysis/TargetLibraryInfo.h"

namespace strait::writer {

using ConstantId = uint32_t;

class ConstantTable {
public:
  ConstantTable(Format Target, const StatedTypes &Stated, Pointees &Inferred,
                TypeTable &Types, AttributeTable &Attributes, Refusals &Refused)
      : Target(Target), Stated(Stated), Inferred(Inferred), Types(Types),
        Attributes(Attributes), Refused(Refused) {}

  /// Adds a constant or inline assembly before pointees are solved.
  ConstantId note(const llvm::Value *V) {
    auto It = Ids.find(V);
    return It != Ids.end() ? It->second : noteNew(V);
  }
  Term pointee(ConstantId C) const { return Entries[C].Pointee; }
  /// Says where a block whose address is taken is in its written function.
  void noteBlock(const llvm::BasicBlock &Block, uint32_t Position) {
    BlockPositions[&Block] = Position;
  }

  // The rest is for after they are solved.

  /// Gives \p G the next number. All globals come before any other constant.
  void defineGlobal(const llvm::GlobalValue &G);

  ConstantId get(const llvm::Value *V);
  ConstantId integer(TypeId T, int64_t Value);
  ConstantId blockAddress(ConstantId Function, uint32_t Position) {
    return add(makeBlockAddress(Function, Position));
  }
  /// The same value with the type \p T.
  ConstantId as(ConstantId C, TypeId T) {
    return Entries[C].Type == T ? C : retype(C, T);
  }
  /// As as(), but a global is never turned into the address of its element.
  ConstantId bitcast(ConstantId C, TypeId T);
  TypeId typeOf(ConstantId C) {
    if (LLVM_UNLIKELY(!Entries[C].Type))
      build(C);
    return Entries[C].Type;
  }
  uint32_t number(ConstantId C) {
    if (Entries[C].Scope < Scope)
      place(C);
    return Entries[C].Number;
  }
  /// The number that the next value will get.
  uint32_t nextNumber() const { return Next; }

  /// Writes a block of the constants that were numbered since the last one.
  void write(Bitstream &Out);
  /// From here on, constants that are not the module's go to a new function,
  /// and are numbered after its arguments.
  void enterFunction(unsigned NumArguments);

private:
  /// A scope's constants are valid in all scopes with a smaller number.
  static constexpr uint32_t ModuleScope = UINT32_MAX;
  /// Marks an operand that is a ConstantId. Others are written as they are.
  static constexpr uint32_t IsConstant = 1U << 31;

  struct Entry {
    TypeId Type = 0;
    uint32_t Scope = 0, Number = 0;
    Term Pointee = 0;
    uint32_t First = 0, Count = 0; ///< Its operands.
    const llvm::Value *Source = nullptr;
    uint8_t Code = 0;
  };

  struct KnownInteger {
    int64_t Value;
    TypeId Type;
    ConstantId Id;
  };

  ConstantId noteNew(const llvm::Value *V);
  Term describe(const llvm::GlobalValue &G);
  bool takesBytePointers(const llvm::Function &F);
  TypeId signature(const llvm::Function &F, Term Self);

  void build(ConstantId C);
  Entry make(TypeId T, unsigned Code, llvm::ArrayRef<uint32_t> Fields);
  Entry translate(const llvm::Value *V, TypeId Wanted);
  Entry translateLeaf(const llvm::Value *V, TypeId T);
  Entry translateAggregate(const llvm::Constant &C, TypeId T);
  Entry translateExpression(const llvm::ConstantExpr &E, TypeId Wanted);
  Entry translateGEP(const llvm::GEPOperator &GEP, TypeId Wanted);
  Entry makeGEP(ConstantId Base, const Path &P, TypeId Index, bool InBounds);
  Entry makeCast(unsigned Code, ConstantId C, TypeId T);
  Entry makeBlockAddress(ConstantId Function, uint32_t Position);
  ConstantId add(const Entry &E);
  ConstantId retype(ConstantId C, TypeId T);
  uint32_t typeNumber(ConstantId C) { return Types.number(typeOf(C)); }
  void place(ConstantId C);
  void writeLeaf(Bitstream &Out, const Entry &E);

  Format Target;
  const StatedTypes &Stated;
  Pointees &Inferred;
  TypeTable &Types;
  AttributeTable &Attributes;
  Refusals &Refused;
  std::unique_ptr<llvm::TargetLibraryInfoImpl> Library;

  llvm::SmallVector<Entry, 0> Entries;
  llvm::SmallVector<uint32_t, 0> Operands;
  llvm::DenseMap<const llvm::Value *, ConstantId> Ids;
  llvm::DenseMap<std::pair<ConstantId, TypeId>, ConstantId> Retyped;
  llvm::DenseMap<const llvm::BasicBlock *, uint32_t> BlockPositions;
  /// The latest few, as making a ConstantInt and finding it take two lookups.
  std::array<KnownInteger, 512> Integers = {};
  llvm::SmallVector<ConstantId, 0> Unwritten;
  llvm::SmallVector<uint64_t, 0> Scratch;
  uint32_t Scope = ModuleScope, Next = 0, NumModuleValues = 0;
  unsigned Depth = 0;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_CONSTANTTABLE_H
