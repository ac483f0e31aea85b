//===- Body.cpp - Numbers and encodes a planned function ------------------===//

#include "writer/functions/Body.h"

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

  Bitstream &Out;
  Body &B;
  Tables &T;
  SmallVector<uint64_t, 32> Fields;
};
} // namespace

/// Puts the records in order, and numbers their values and instructions.
void Encoder::number() {
  uint32_t Next = T.Constants.nextNumber(), Position = 0;
  Body::LocalValue *Values = B.Values.data();
  Planned *Records = B.Records.data();
  B.Order.resize_for_overwrite(B.Records.size());
  const Planned **Order = B.Order.data();
  auto Visit = [&](Planned &R) {
    R.Position = Position;
    *Order++ = &R;
    Values[R.Defines].Number = Next;
    Next += R.Defines != 0;
    Position += R.IsInstruction;
  };
  for (uint32_t I = 0, E = B.NumInOrder; I != E; ++I) {
    for (uint32_t J = Records[I].Inserted; J; J = Records[J].Inserted)
      Visit(Records[J]);
    Visit(Records[I]);
  }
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
      emit<record::LocalValue>(Out,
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

/// What to write for \p O in the record that comes just before the value \p
/// Next.
static uint32_t resolve(Operand O, const Body::LocalValue *Values,
                        uint32_t Next) {
  uint32_t Number = O.Addend + Values[O.Value].Number;
  if (O.How == Operand::Signed)
    return foldSign(static_cast<int32_t>(Next - Number));
  return O.How == Operand::Absolute ? Number : Next - Number;
}

void Encoder::writeUnabbreviated(const Planned &R, uint32_t Next) {
  Fields.clear();
  for (Operand O : ArrayRef(B.Operands).slice(R.First, R.Count)) {
    Fields.push_back(resolve(O, B.Values.data(), Next));
    if (O.How == Operand::Typed && B.Values[O.Value].Number >= Next)
      Fields.push_back(T.Types.number(B.typeOf(O.Value, T.Types)));
  }
  Out.record(R.How.Code, Fields);
}

/// Returns false, having written nonsense, if an operand is long or refers
/// forward. Those are rare enough to be noticed on the way.
template <const Record &Shape>
LLVM_ATTRIBUTE_ALWAYS_INLINE static bool
abbreviate(Cursor &C, ArrayRef<Operand> Operands,
           const Body::LocalValue *Values, uint32_t Next) {
  auto Get = [&](Field F, Operand O) -> uint32_t {
    if (!F.IsDistance)
      return O.Addend;
    uint32_t Distance = Next - O.Addend - Values[O.Value].Number;
    // A distance of 0 refers forward too, so it is made as long as the others.
    return Distance || !F.IsVariable ? Distance : UINT32_MAX;
  };
  constexpr unsigned Id = Shared(Shape).Id;
  if (!C.fields<Shape>(
          [&](unsigned I) { return Get(Shape.Fields[I], Operands[I]); }, Id,
          block::Function.IdWidth))
    return false;
  if constexpr (constexpr Field Tail = Shape.Tail; Tail.Width != 0) {
    C.put(vbr(6), Operands.size() - Shape.NumFields);
    for (Operand O : Operands.drop_front(Shape.NumFields)) {
      uint32_t Value =
          Tail.IsDistance ? Get(Tail, O) : resolve(O, Values, Next);
      if (Tail.IsVariable && Value > INT32_MAX)
        return false;
      C.put(Tail, Value);
    }
  }
  return true;
}

void Encoder::writeRecords() {
  uint32_t Next = T.Constants.nextNumber();
  const Body::LocalValue *Values = B.Values.data();
  const Operand *Operands = B.Operands.data();
  for (const Planned *R : B.Order) {
    Cursor C = Out.reserve(R->Count);
    bool IsWritten = false;
    // This becomes a switch, with a case that is compiled for each shape.
    [&]<size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
      (void)((R->How.Id == bitc::FIRST_APPLICATION_ABBREV + I &&
              (IsWritten = abbreviate<*record::InFunctions[I]>(
                   C, {Operands + R->First, R->Count}, Values, Next),
               true)) ||
             ...);
    }(std::make_index_sequence<std::size(record::InFunctions)>());
    if (LLVM_LIKELY(IsWritten))
      Out.commit(C);
    else
      writeUnabbreviated(*R, Next);
    Next += R->Defines != 0;
  }
}

void Encoder::writeNames() {
  if (B.Source->Names.empty())
    return;
  size_t NumSteps = B.Source->Steps.size();
  block::Names.enter(Out);
  for (auto [Index, Name] : enumerate(B.Source->Names)) {
    if (Name && Index < NumSteps)
      emit<record::ValueName>(Out, {B.Values[Index + 1].Number},
                              Name->getKey());
    else if (Name)
      emit<record::BlockName>(Out, {static_cast<uint32_t>(Index - NumSteps)},
                              Name->getKey());
  }
  Out.exitBlock();
}

void Encoder::writeAttachments() {
  const Tape &Source = *B.Source;
  if (Source.OwnAttachments.empty() && Source.StepAttachments.empty())
    return;
  block::Attachments.enter(Out);
  for (const Attachment &A : Source.OwnAttachments)
    if (T.Metadata.numberOrNull(A.Node))
      Out.record(bitc::METADATA_ATTACHMENT,
                 {A.Kind, T.Metadata.number(A.Node)});
  for (const Attachment &A : Source.StepAttachments) {
    // The step's last instruction, which only a location may follow.
    const Planned &Last = B.Records[B.FirstRecords[A.Owner + 1] - 1];
    if (T.Metadata.numberOrNull(A.Node))
      emit<record::Attachment>(Out, {Last.Position - !Last.IsInstruction,
                                     A.Kind, T.Metadata.number(A.Node)});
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
