//===- MetadataTable.cpp - The module's metadata --------------------------===//

#include "writer/records/MetadataTable.h"

#include "writer/lowering/Attachments.h"
#include "writer/lowering/NamedMetadata.h"
#include "writer/pointers/Statements.h"
#include "writer/records/DebugNodes.h"
#include "writer/records/Records.h"

using namespace llvm;
using namespace strait::writer;

MetadataTable::MetadataTable(const Module &M, Format Target, TypeTable &Types,
                             ConstantTable &Constants, Refusals &Refused,
                             Arena &Storage)
    : M(M), Target(Target), Types(Types), Constants(Constants),
      Refused(Refused), Ids(Storage) {
  reserve();
}

void MetadataTable::noteAttachments(const Value &Owner, uint32_t Index,
                                    const Attachments &All,
                                    SmallVectorImpl<Attachment> &Kept) {
  for (auto [Kind, Original] : All) {
    const MDNode *Old = oldAttachment(Owner, Kind, *Original, Target, Refused);
    if (!Old)
      continue;
    Kept.push_back({Index, Kind, note(Old)});
    if (Kind >= UsedKinds.size())
      UsedKinds.resize(Kind + 1);
    UsedKinds.set(Kind);
  }
}

void MetadataTable::noteNamed() {
  for (const NamedList &List : oldNamedMetadata(M, Target)) {
    Lists.push_back({List.Name, {}});
    for (const MDNode *Operand : List.Operands)
      Lists.back().Operands.push_back(note(Operand));
  }
}

void MetadataTable::replace(MetadataId Id, MetadataId Other) {
  start(Id, Replaced, false);
  add(Other);
}

void MetadataTable::describeValue(MetadataId Id, ConstantId C) {
  ValueIds.push_back(static_cast<uint32_t>(Id));
  start(Id, bitc::METADATA_VALUE, false);
  add(Types.number(Constants.typeOf(C)));
  add(Constants.number(C));
}

MetadataId MetadataTable::value(ConstantId C) {
  MetadataId Id = reserve();
  describeValue(Id, C);
  return Id;
}

void MetadataTable::translateTuple(MetadataId Id, const MDTuple &Tuple) {
  if (auto [Pointer, Typed] = readTypedConstant(Tuple); Pointer)
    return describeValue(
        Id, Constants.bitcast(Constants.get(Pointer), Types.stated(Typed)));
  start(Id,
        Tuple.isDistinct() ? bitc::METADATA_DISTINCT_NODE : bitc::METADATA_NODE,
        Tuple.isDistinct());
  for (const Metadata *Operand : Tuple.operands())
    add(note(Operand));
}

void MetadataTable::finish() {
  constexpr size_t Ahead = 8;
  reserveLarge(Words, Items.size() * 24);
  reserveLarge(Items, Items.size() * 4);
  DebugNodes Debug(M, Target, *this, Constants);
  for (size_t I = 1; I != Items.size(); ++I) {
    if (I + Ahead < Items.size() && Items[I + Ahead].Source)
      prefetchAround(Items[I + Ahead].Source);
    const Metadata *MD = Items[I].Source;
    auto Id = MetadataId(I);
    if (!MD)
      continue;
    if (isa<MDString>(MD)) {
      StringIds.push_back(I);
      Items[I].Code = bitc::METADATA_STRING_OLD;
      continue;
    }
    if (const auto *Tuple = dyn_cast<MDTuple>(MD))
      translateTuple(Id, *Tuple);
    else if (const auto *Value = dyn_cast<ConstantAsMetadata>(MD))
      describeValue(Id, Constants.get(Value->getValue()));
    else
      Debug.translate(Id, *cast<MDNode>(MD));
  }
  Debug.finish();
  endItem();
  numberAll();
}

/// Numbers a node after the uniqued nodes that it refers to, because a reader
/// has to rebuild a uniqued node once for each operand that came too late.
void MetadataTable::numberFrom(uint32_t Root) {
  constexpr uint32_t Visiting = UINT32_MAX;
  Numbers[Root] = Visiting;
  Stack.emplace_back(Root, 0);
  while (!Stack.empty()) {
    auto [Id, Position] = Stack.back();
    ArrayRef<uint32_t> Operands = wordsOf(Items[Id]);
    uint32_t Child = 0;
    while (!Child && Position != Operands.size()) {
      uint32_t Word = Operands[Position++];
      uint32_t Operand = Word & NodeOrNull ? Word >> TagBits : 0;
      if (!Numbers[Operand] && !Items[Operand].IsDistinct)
        Child = Operand;
    }
    if (Child) {
      Stack.back().second = Position;
      Numbers[Child] = Visiting;
      Stack.emplace_back(Child, 0);
      continue;
    }
    Stack.pop_back();
    if (Items[Id].Code != Replaced) {
      Order.push_back(Id);
      Numbers[Id] = Order.size();
    }
  }
}

void MetadataTable::numberAll() {
  Numbers.resize(Items.size());
  Order.reserve(Items.size());
  auto NumberEach = [&](ArrayRef<uint32_t> Leaves) {
    for (uint32_t Id : Leaves) {
      Order.push_back(Id);
      Numbers[Id] = Order.size();
    }
  };
  // Readers look into strings and values as soon as a node names them.
  NumberEach(StringIds);
  NumberEach(ValueIds);
  Numbers[0] = 1; // Null needs no visit.
  for (uint32_t Id = 1; Id != Items.size(); ++Id)
    if (!Numbers[Id])
      numberFrom(Id);
  Numbers[0] = 0;

  // A chain of replacements that is this long is a cycle, and becomes null.
  constexpr unsigned LongestChain = 16;
  for (uint32_t Id = 1; Id != Items.size(); ++Id) {
    uint32_t Other = Id;
    for (unsigned Steps = 0; Other && Items[Other].Code == Replaced; ++Steps)
      Other = Steps == LongestChain ? 0 : Words[Items[Other].First] >> TagBits;
    Numbers[Id] = Numbers[Other];
  }
}

void MetadataTable::writeStrings(Bitstream &Out) {
  auto Strings = map_range(StringIds, [&](auto Id) {
    return cast<MDString>(Items[Id].Source)->getString();
  });
  if (!feature::BulkMetadataStrings.in(Target)) {
    Abbreviation String = Out.define(record::MetadataString);
    for (StringRef Text : Strings)
      Out.record(String, {}, Text);
    return;
  }
  SmallVector<char, 0> Lengths;
  SmallVector<StringRef, 0> Pieces = {""};
  Pieces.reserve(StringIds.size() + 1);
  {
    Bitstream Sizes(Lengths, 0);
    for (StringRef Text : Strings) {
      Cursor C = Sizes.reserve(1);
      C.put(vbr(6), Text.size());
      Sizes.commit(C);
      Pieces.push_back(Text);
    }
    Sizes.alignToWord();
  }
  Pieces.front() = StringRef(Lengths.data(), Lengths.size());
  Out.blob(bitc::METADATA_STRINGS, {StringIds.size(), Lengths.size()}, Pieces);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t
MetadataTable::valueOf(uint32_t Word) const {
  uint32_t Value = Word >> TagBits, T = Word & TagMask;
  if (T & NodeOrNull)
    return Numbers[Value] - (T == Node);
  return LLVM_UNLIKELY(T == InLarge) ? Large[Value] : Value;
}

/// The first record with each code sets the abbreviation for that code. Nodes
/// are named in a fixed width, which takes no branch to write.
void MetadataTable::writeNodes(Bitstream &Out) {
  constexpr unsigned NumCodes = 64;
  constexpr Field NumberField = vbr(8);
  const Field NodeField = fixed(Log2_32(size()) + 1);
  std::array<std::unique_ptr<Record>, NumCodes> Shapes;
  std::array<Abbreviation, NumCodes> Abbreviations = {};

  auto Define = [&](unsigned Code, ArrayRef<uint32_t> Operands, bool IsTuple) {
    Shapes[Code] = std::make_unique<Record>(
        Record(Code, {}, IsTuple ? NodeField : Field()));
    for (uint32_t Word : Operands.take_front(IsTuple ? 0 : Record::MaxFields))
      Shapes[Code]->add(Word & NodeOrNull ? NodeField : NumberField);
    Abbreviations[Code] = Out.define(*Shapes[Code]);
  };
  // Returns false, having written nothing, if the node has another shape.
  auto Abbreviate = [&](Abbreviation A, ArrayRef<uint32_t> Operands,
                        bool IsTuple) {
    if (!IsTuple && A.Shape->NumFields != Operands.size())
      return false;
    Cursor C = Out.start(A, Operands.size() + 1);
    if (IsTuple)
      C.put(vbr(6), Operands.size());
    const Field *Expected = A.Shape->Fields.data();
    for (uint32_t Word : Operands) {
      bool IsNode = Word & NodeOrNull;
      if (!IsTuple && Expected++->IsVariable == IsNode)
        return false;
      if (IsNode)
        C.bits(valueOf(Word), NodeField.Width);
      else
        C.put(NumberField, valueOf(Word));
    }
    Out.commit(C);
    return true;
  };

  for (uint32_t Id : drop_begin(Order, StringIds.size())) {
    unsigned Code = Items[Id].Code;
    ArrayRef<uint32_t> Operands = wordsOf(Items[Id]);
    bool IsTuple =
        Code == bitc::METADATA_NODE || Code == bitc::METADATA_DISTINCT_NODE;
    if (!Shapes[Code])
      Define(Code, Operands, IsTuple);
    if (!Abbreviate(Abbreviations[Code], Operands, IsTuple))
      Out.record(Code, to_vector<32>(map_range(Operands, [&](uint32_t Word) {
                   return valueOf(Word);
                 })));
  }
}

void MetadataTable::write(Bitstream &Out, ArrayRef<Attachment> OfGlobals) {
  if (Order.empty() && Lists.empty())
    return;
  block::Metadata.enter(Out);
  if (!StringIds.empty())
    writeStrings(Out);
  if (size() > StringIds.size())
    writeNodes(Out);
  SmallVector<uint64_t> Fields;
  for (const Named &List : Lists) {
    Fields.clear();
    for (MetadataId Id : List.Operands)
      if (numberOrNull(Id))
        Fields.push_back(number(Id));
    Out.record(bitc::METADATA_NAME, {}, List.Name);
    Out.record(bitc::METADATA_NAMED_NODE, Fields);
  }
  for (const Attachment &A : OfGlobals)
    if (numberOrNull(A.Node))
      Out.record(bitc::METADATA_GLOBAL_DECL_ATTACHMENT,
                 {A.Owner, A.Kind, number(A.Node)});
  Out.exitBlock();
  Items = {};
  Words = {};
}

void MetadataTable::writeKinds(Bitstream &Out) {
  if (UsedKinds.none())
    return;
  SmallVector<StringRef, 64> Names;
  M.getMDKindNames(Names);
  (feature::MetadataKindBlock.in(Target) ? block::MetadataKinds
                                         : block::Metadata)
      .enter(Out);
  Abbreviation Kind = Out.define(record::MetadataKind);
  for (unsigned Id : UsedKinds.set_bits())
    Out.record(Kind, Id, Names[Id]);
  Out.exitBlock();
}
