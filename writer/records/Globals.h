//===- Globals.h - The module's global values -------------------*- C++ -*-===//

#ifndef STRAIT_WRITER_RECORDS_GLOBALS_H
#define STRAIT_WRITER_RECORDS_GLOBALS_H

#include "writer/records/Tables.h"

#include "llvm/ADT/MapVector.h"

namespace strait::writer {

class Globals {
public:
  /// Notes what the globals mention, and refuses those that cannot be written.
  /// All functions must have been scanned, as that may declare more.
  explicit Globals(Tables &T);

  /// Gives them their types and numbers, once pointees are solved.
  void define();

  void writeRecords(Bitstream &Out);
  /// Writes whichever of these two the format has.
  void writeSymbolTable(Bitstream &Out);
  void writeStringTable(Bitstream &Out);

  llvm::ArrayRef<Attachment> attachments() const { return Attached; }

private:
  void forEach(auto Visit);
  llvm::StringRef nameOf(uint32_t Number) const;
  void note(const llvm::GlobalValue &G);
  void noteObject(const llvm::GlobalObject &G);
  void check(const llvm::GlobalVariable &G);
  void check(const llvm::Function &F);

  void pushName(llvm::StringRef Name);
  void pushFrom(Since First, std::initializer_list<uint64_t> Values);
  void pushPartition(const llvm::GlobalValue &G);
  uint64_t linkageCode(const llvm::GlobalValue &G) const;
  uint64_t unnamedAddress(const llvm::GlobalValue &G) const;
  uint64_t numberOrNull(const llvm::Constant *C, TypeId Type = 0);
  TypeId valueType(const llvm::GlobalValue &G);
  void writeComdats(Bitstream &Out);
  unsigned describe(const llvm::GlobalVariable &G);
  unsigned describe(const llvm::Function &F);
  unsigned describe(const llvm::GlobalAlias &A);
  unsigned describe(const llvm::GlobalIFunc &F);

  Tables &T;
  /// In the order of their records, which is that of their numbers.
  std::vector<const llvm::GlobalValue *> All;
  std::vector<const llvm::ValueName *> Names;
  llvm::SmallVector<Attachment, 0> Attached;
  // Each maps to a number that counts from 1.
  llvm::MapVector<const llvm::Comdat *, uint32_t> Comdats;
  llvm::MapVector<llvm::StringRef, uint32_t> Sections, Collectors;
  llvm::SmallVector<llvm::StringRef, 0> Strings;
  uint64_t StringsSize = 0;
  llvm::SmallVector<uint64_t, 24> Fields;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_GLOBALS_H
