//===- MetadataTable.h - The module's metadata ------------------*- C++ -*-===//
//
// A node gets an id when it is first mentioned, which takes one lookup and
// does not touch the node. Later each is translated once, into a flat record
// that holds ids. Numbering and writing then work on those records alone.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_RECORDS_METADATATABLE_H
#define STRAIT_WRITER_RECORDS_METADATATABLE_H

#include "writer/memory/AddressMap.h"
#include "writer/records/ConstantTable.h"

#include "llvm/ADT/BitVector.h"

namespace strait::writer {

/// Names metadata. Id 0 is null.
enum class MetadataId : uint32_t {};

using Attachments = llvm::SmallVector<std::pair<unsigned, llvm::MDNode *>, 2>;

struct Attachment {
  uint32_t Owner; ///< The index of a step, or the number of a global.
  uint32_t Kind;
  MetadataId Node;
};

class MetadataTable {
public:
  MetadataTable(const llvm::Module &M, Format Target, TypeTable &Types,
                ConstantTable &Constants, Refusals &Refused, Arena &Storage);

  MetadataId note(const llvm::Metadata *MD) {
    if (!MD)
      return {};
    uint32_t &Id = Ids[MD];
    if (!Id) {
      Id = Items.size();
      Items.push_back({MD});
    }
    return MetadataId(Id);
  }
  /// Appends those attachments of \p Owner that the format keeps. Those that it
  /// lacks and that may not be dropped are refused.
  void noteAttachments(const llvm::Value &Owner, uint32_t Index,
                       const Attachments &All,
                       llvm::SmallVectorImpl<Attachment> &Kept);
  void noteNamed();
  size_t numNoted() const { return Items.size(); }

  /// Translates all that was noted, once the globals have their numbers, and
  /// numbers it. This may add module-level constants.
  void finish();
  uint32_t size() const { return Order.size(); }
  /// Counts from 1, and is 0 for null.
  uint32_t numberOrNull(MetadataId Id) const {
    return Numbers[static_cast<uint32_t>(Id)];
  }
  uint32_t number(MetadataId Id) const { return numberOrNull(Id) - 1; }

  void write(Bitstream &Out, llvm::ArrayRef<Attachment> OfGlobals);
  void writeKinds(Bitstream &Out);

  // How a translator describes a node: start(), then add() for each operand.

  /// A node whose source is null. It has to be described later.
  MetadataId reserve() {
    Items.emplace_back();
    return MetadataId(Items.size() - 1);
  }
  void start(MetadataId Id, unsigned Code, bool IsDistinct) {
    endItem();
    Current = static_cast<uint32_t>(Id);
    Items[Current] = {Items[Current].Source,
                      static_cast<uint32_t>(Words.size()), 0, Code, IsDistinct};
  }
  void add(uint64_t Number) {
    if (LLVM_LIKELY(Number < (1U << (32 - TagBits))))
      return push(Number, Small);
    push(Large.size(), InLarge);
    Large.push_back(Number);
  }
  void add(MetadataId Id) { push(static_cast<uint32_t>(Id), NodeOrNull); }
  void addNonNull(MetadataId Id) { push(static_cast<uint32_t>(Id), Node); }
  /// Describes \p Id as nothing but another name for \p Other.
  void replace(MetadataId Id, MetadataId Other);
  /// A new value. It may not be called between start() and the last add().
  MetadataId value(ConstantId C);

private:
  enum Tag : uint8_t { Small, InLarge, NodeOrNull, Node };
  static constexpr unsigned TagBits = 2, TagMask = 3;
  /// The code of an item that stands for its only operand.
  static constexpr uint8_t Replaced = 0;

  struct Item {
    const llvm::Metadata *Source = nullptr;
    uint32_t First = 0;
    uint32_t Count : 25 = 0, Code : 6 = Replaced, IsDistinct : 1 = false;
  };
  struct Named {
    llvm::StringRef Name;
    llvm::SmallVector<MetadataId, 4> Operands;
  };

  void push(uint32_t Value, Tag T) { Words.push_back(Value << TagBits | T); }
  void endItem() { Items[Current].Count = Words.size() - Items[Current].First; }
  llvm::ArrayRef<uint32_t> wordsOf(const Item &I) const {
    return llvm::ArrayRef(Words).slice(I.First, I.Count);
  }
  void describeValue(MetadataId Id, ConstantId C);
  void translateTuple(MetadataId Id, const llvm::MDTuple &Tuple);
  void numberAll();
  void numberFrom(uint32_t Root);
  uint64_t valueOf(uint32_t Word) const;
  void writeStrings(Bitstream &Out);
  void writeNodes(Bitstream &Out);

  const llvm::Module &M;
  Format Target;
  TypeTable &Types;
  ConstantTable &Constants;
  Refusals &Refused;

  /// A node follows a header as large as itself, and a string its length. The
  /// text comes after, so that even an empty string takes 32 bytes.
  AddressMap<32> Ids;
  static_assert(sizeof(llvm::MDNode) >= 16 &&
                sizeof(llvm::StringMapEntry<llvm::MDString>) >= 24 &&
                sizeof(llvm::ConstantAsMetadata) >= 32);
  llvm::SmallVector<Item, 0> Items;
  llvm::SmallVector<uint32_t, 0> Words, Numbers, Order, StringIds, ValueIds;
  llvm::SmallVector<uint64_t, 0> Large;
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 0> Stack;
  llvm::SmallVector<Named, 0> Lists;
  llvm::BitVector UsedKinds;
  uint32_t Current = 0;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_METADATATABLE_H
