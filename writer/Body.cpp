//===- Body.cpp - Numbers and encodes a planned function ------------------===//

#include "writer/Body.h"

#include "llvm/IR/ValueSymbolTable.h"

using namespace llvm;
using namespace strait::writer;

namespace {
class Encoder {
public:
  Encoder(Bitstream &Out, Body &B, Tables &T) : Out(Out), B(B), T(T) {}
  void write();

private:
  void number();
  void writeLocalMetadata();
  void writeRecords();
  void writeUnabbreviated(const Planned &R, uint32_t Next);
  void writeNames();
  void writeAttachments();
  void forEachRecord(auto Visit);

  Bitstream &Out;
  Body &B;
  Tables &T;
  SmallVector<uint64_t, 32> Fields;
};
} // namespace

void Encoder::forEachRecord(auto Visit) {
  const Planned *Records = B.Records.data();
  for (uint32_t I = 0, E = B.NumInOrder; I != E; ++I) {
    for (uint32_t J = Records[I].Inserted; J; J = Records[J].Inserted)
      Visit(Records[J], J);
    Visit(Records[I], I);
  }
}

/// Also turns each attachment's record into the position of its instruction.
void Encoder::number() {
  uint32_t Next = T.Constants.nextNumber(), Position = 0;
  Body::LocalValue *Values = B.Values.data();
  B.Attachments.push_back({UINT32_MAX, {}});
  Body::Attached *Attached = B.Attachments.data();
  forEachRecord([&](const Planned &R, uint32_t Index) {
    Values[R.Defines].Number = Next;
    Next += R.Defines != 0;
    if (Attached->Record == Index)
      Attached++->Record = Position;
    Position += R.IsInstruction;
  });
  B.Attachments.pop_back();
  Values[0].Number = 0;
  for (auto [Cast, Original] : B.Aliases)
    Values[Cast].Number = Values[Original].Number;
}

void Encoder::writeLocalMetadata() {
  if (B.Metadata.empty())
    return;
  block::Metadata.enter(Out);
  for (const Body::LocalMetadata &Local : B.Metadata) {
    if (Local.Value) {
      Out.record(Shared(record::LocalValue),
                 {T.Types.number(B.typeOf(Local.Value, T.Types)),
                  B.Values[Local.Value].Number});
      continue;
    }
    Fields.clear();
    for (Operand Member : ArrayRef(B.Operands).slice(Local.First, Local.Count))
      Fields.push_back(Member.Addend);
    Out.record(bitc::METADATA_ARG_LIST, Fields);
  }
  Out.exitBlock();
}

/// What to write for \p O in the record that comes just before the value
/// \p Next. Sets \p NeedsType if that is not enough.
LLVM_ATTRIBUTE_ALWAYS_INLINE static uint32_t
resolve(Operand O, const Body::LocalValue *Values, uint32_t Next,
        bool &NeedsType) {
  uint32_t Number = O.Addend + Values[O.Value].Number;
  uint32_t Distance = Next - Number;
  NeedsType |= (O.How == Operand::Typed) & (Number >= Next);
  if (LLVM_UNLIKELY(O.How == Operand::Signed))
    return foldSign(static_cast<int32_t>(Distance));
  return O.How == Operand::Absolute ? Number : Distance;
}

void Encoder::writeUnabbreviated(const Planned &R, uint32_t Next) {
  Fields.clear();
  for (Operand O : ArrayRef(B.Operands).slice(R.First, R.Count)) {
    bool NeedsType = false;
    Fields.push_back(resolve(O, B.Values.data(), Next, NeedsType));
    if (NeedsType)
      Fields.push_back(T.Types.number(B.typeOf(O.Value, T.Types)));
  }
  Out.record(R.How.Code, Fields);
}

void Encoder::writeRecords() {
  uint32_t Next = T.Constants.nextNumber();
  const Body::LocalValue *Values = B.Values.data();
  const Operand *Operands = B.Operands.data();
  forEachRecord([&](const Planned &R, uint32_t) {
    // A forward reference fits no abbreviation. It is rare enough to be
    // noticed afterwards, when the record is simply not committed.
    bool NeedsType = !R.How.Id;
    if (LLVM_LIKELY(R.How.Id)) {
      const Record &Shape =
          *record::InFunctions[R.How.Id - bitc::FIRST_APPLICATION_ABBREV];
      const Operand *O = Operands + R.First, *End = O + R.Count;
      Cursor C = Out.start({&Shape, R.How.Id}, R.Count);
      for (Field F : ArrayRef(Shape.Fields.data(), Shape.NumFields))
        C.put(F, resolve(*O++, Values, Next, NeedsType));
      if (Field Tail = Shape.Tail; Tail.Width) {
        C.put(vbr(6), End - O);
        while (O != End)
          C.put(Tail, resolve(*O++, Values, Next, NeedsType));
      }
      if (LLVM_LIKELY(!NeedsType))
        Out.commit(C);
    }
    if (NeedsType)
      writeUnabbreviated(R, Next);
    Next += R.Defines != 0;
  });
}

void Encoder::writeNames() {
  const Function &F = *B.Source->Function;
  if (const ValueSymbolTable *Names = F.getValueSymbolTable();
      !Names || Names->empty())
    return;
  block::Names.enter(Out);
  for (auto [Index, S] : enumerate(B.Source->Steps))
    if (S.Source->hasName() && S.Choice != IntrinsicTable::Omit)
      Out.record(Shared(record::ValueName), B.Values[Index + 1].Number,
                 S.Source->getName());
  for (const BasicBlock &Block : F)
    if (Block.hasName())
      Out.record(Shared(record::BlockName), Block.getNumber(), Block.getName());
  Out.exitBlock();
}

void Encoder::writeAttachments() {
  if (B.Attachments.empty() && B.Source->Attachments.empty())
    return;
  block::Attachments.enter(Out);
  Fields.clear();
  T.Metadata.appendAttachments(Fields, B.Source->Attachments);
  if (!Fields.empty())
    Out.record(bitc::METADATA_ATTACHMENT, Fields);
  for (const Body::Attached &A : B.Attachments) {
    Fields.assign({A.Record});
    T.Metadata.appendAttachments(Fields, A.Pairs);
    if (Fields.size() > 1)
      Out.record(Shared(record::Attachment), Fields);
  }
  Out.exitBlock();
}

void Encoder::write() {
  number();
  block::Function.enter(Out);
  Out.record(bitc::FUNC_CODE_DECLAREBLOCKS, B.Source->Blocks.size());
  T.Constants.write(Out);
  writeLocalMetadata();
  writeRecords();
  writeNames();
  writeAttachments();
  Out.exitBlock();
}

void strait::writer::writeBody(Bitstream &Out, Body &B, Tables &T) {
  Encoder(Out, B, T).write();
}
