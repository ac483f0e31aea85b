//===- Metadata.h - Read and build DXIL's metadata tuples -------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_METADATA_H
#define STRAIT_WRITER_DXIL_MODEL_METADATA_H

#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace strait::dxil {

class MetadataReader;

/// A tuple that may have any shape. A field that is missing or of the wrong
/// kind reads as zero or empty, and its reader remembers the first such field.
class Fields {
public:
  Fields(llvm::MDNode *Node, MetadataReader &Reader)
      : Node(Node), Reader(&Reader) {}

  llvm::MDNode *node() const { return Node; }
  unsigned size() const { return Node ? Node->getNumOperands() : 0; }
  explicit operator bool() const { return Node; }

  /// May be null.
  llvm::Metadata *operand(unsigned Index) const;
  uint64_t wide(unsigned Index) const;
  uint32_t number(unsigned Index) const { return wide(Index); }
  float real(unsigned Index) const;
  llvm::StringRef text(unsigned Index) const;
  /// Null reads as an empty tuple.
  Fields tuple(unsigned Index) const;
  Fields nonNullTuple(unsigned Index) const;
  llvm::Constant *constant(unsigned Index) const;
  llvm::Function *function(unsigned Index) const;
  llvm::SmallVector<uint32_t, 4> numbers() const;
  /// The bytes of a tuple's only field, an array of integers of \p Bits. An
  /// array of zeros reads as empty.
  llvm::StringRef array(unsigned Bits) const;

  void expectSize(unsigned Size) const;
  void reject(const llvm::Twine &Why) const;

  /// For tuples that alternate tags and values.
  std::optional<unsigned> find(unsigned Tag) const;
  uint64_t tagged(unsigned Tag, uint64_t Default = 0) const;
  Fields taggedTuple(unsigned Tag) const;
  void expectTagsBelow(unsigned Limit) const;

private:
  template <typename T>
  T *expect(T *Found, unsigned Index, const char *Kind) const;

  llvm::MDNode *Node;
  MetadataReader *Reader;
};

class MetadataReader {
public:
  explicit MetadataReader(const llvm::Module &M) : M(M) {}

  Fields read(const llvm::MDNode *Node) {
    return {const_cast<llvm::MDNode *>(Node), *this};
  }
  /// The only operand of a named node, or an empty tuple without that node.
  Fields named(llvm::StringRef Name);
  void reject(const llvm::MDNode *Node, const llvm::Twine &Why);
  llvm::Error takeError() const;

private:
  const llvm::Module &M;
  std::string Fault;
};

llvm::Metadata *numberNode(llvm::LLVMContext &Context, uint64_t Value,
                           unsigned Bits = 32);

/// What !dx.precise and !dx.nonuniform hold.
llvm::MDNode *markNode(llvm::LLVMContext &Context);

/// Version 1.\p Minor.
llvm::MDNode *versionNode(llvm::LLVMContext &Context, unsigned Minor);

/// Tuples are shared, so these return a new one. \p Node may be null.
llvm::MDNode *withOperand(llvm::LLVMContext &Context, const llvm::MDNode *Node,
                          unsigned Index, llvm::Metadata *Value);
/// A null \p Value removes the tag. An empty result is null.
llvm::MDNode *withTag(llvm::LLVMContext &Context, const llvm::MDNode *Node,
                      unsigned Tag, llvm::Metadata *Value);

/// The tuple that Fields::array(8) reads.
llvm::MDNode *bytesNode(llvm::LLVMContext &Context, llvm::StringRef Bytes);

/// Makes \p Node the only operand of a named node. Null removes that node.
void setNamed(llvm::Module &M, llvm::StringRef Name, llvm::MDNode *Node);

/// Whether only the ILDB part may have the named node.
bool isDebugMetadata(llvm::StringRef Name);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_METADATA_H
