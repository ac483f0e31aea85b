//===- Bitstream.cpp - LLVM's bitstream container -------------------------===//

#include "writer/bitstream/Bitstream.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Bitstream/BitCodes.h"

using namespace llvm;
using namespace strait::writer;

Bitstream::Bitstream(SmallVectorImpl<char> &Buffer, unsigned IdWidth)
    : Buffer(Buffer), Start(Buffer.size()), IdWidth(IdWidth) {
  Here.At = Buffer.end();
}

void Bitstream::grow(size_t Room) {
  size_t Offset = offset();
  Buffer.reserve(Offset + std::max<size_t>(Room, 4096));
  Buffer.resize_for_overwrite(Buffer.capacity());
  Here.At = Buffer.data() + Offset;
}

void Bitstream::alignToWord() {
  Cursor C = reserve(1);
  C.bits(0, -((offset() - Start) * 8 + C.Used) % 32);
  commit(C);
}

void Bitstream::insert(size_t Offset, ArrayRef<char> Blocks) {
  reserve(Blocks.size() / 8);
  char *Gap = Buffer.data() + Offset;
  std::memmove(Gap + Blocks.size(), Gap, Here.At - Gap);
  copy(Blocks, Gap);
  Here.At += Blocks.size();
}

void Bitstream::enterBlock(unsigned BlockId, unsigned NewIdWidth,
                           unsigned NumShared) {
  Cursor C = reserve(2);
  C.bits(bitc::ENTER_SUBBLOCK, IdWidth);
  C.put(vbr(bitc::BlockIDWidth), BlockId);
  C.put(vbr(bitc::CodeLenWidth), NewIdWidth);
  commit(C);
  alignToWord();
  Outer.push_back({offset(), IdWidth, NextId});
  Here.bits(0, bitc::BlockSizeWidth);
  IdWidth = NewIdWidth;
  NextId = bitc::FIRST_APPLICATION_ABBREV + NumShared;
}

void Bitstream::exitBlock() {
  Cursor C = reserve(1);
  C.bits(bitc::END_BLOCK, IdWidth);
  commit(C);
  alignToWord();
  OuterBlock Block = Outer.pop_back_val();
  support::endian::write32le(Buffer.data() + Block.LengthOffset,
                             (offset() - Block.LengthOffset) / 4 - 1);
  IdWidth = Block.IdWidth;
  NextId = Block.NextId;
}

static void describe(Cursor &C, BitCodeAbbrevOp::Encoding Kind) {
  C.bits(Kind << 1, 4);
}

static void describe(Cursor &C, Field F) {
  describe(C, F.IsVariable ? BitCodeAbbrevOp::VBR : BitCodeAbbrevOp::Fixed);
  C.put(vbr(5), F.Width);
}

Cursor Bitstream::startDefinition(const Record &Shape, unsigned NumMore) {
  Cursor C = reserve(Shape.NumFields);
  C.bits(bitc::DEFINE_ABBREV, IdWidth);
  C.put(vbr(5), 1 + Shape.NumFields + NumMore);
  C.bits(1, 1); // The code is a literal.
  C.put(vbr(8), Shape.Code);
  for (unsigned I = 0; I != Shape.NumFields; ++I)
    describe(C, Shape.Fields[I]);
  return C;
}

Abbreviation Bitstream::define(const Record &Shape) {
  Cursor C = startDefinition(Shape, Shape.Tail.Width ? 2 : 0);
  if (Shape.Tail.Width) {
    describe(C, BitCodeAbbrevOp::Array);
    describe(C, Shape.Tail);
  }
  commit(C);
  return {&Shape, NextId++};
}

void Bitstream::record(unsigned Code, ArrayRef<uint64_t> Operands,
                       StringRef Text) {
  Cursor C = start(Code, Operands.size() + Text.size());
  for (uint64_t Operand : Operands)
    C.put(vbr(6), Operand);
  for (uint8_t Char : Text)
    C.put(vbr(6), Char);
  commit(C);
}

void Bitstream::record(Abbreviation A, ArrayRef<uint64_t> Operands,
                       StringRef Text) {
  const Record &Shape = *A.Shape;
  Cursor C = start(A, Operands.size() + Text.size() / 8);
  for (unsigned I = 0; I != Shape.NumFields; ++I)
    C.put(Shape.Fields[I], Operands[I]);
  if (Field Tail = Shape.Tail; Tail.Width) {
    C.put(vbr(6), Operands.size() - Shape.NumFields + Text.size());
    for (uint64_t Operand : Operands.drop_front(Shape.NumFields))
      C.put(Tail, Operand);
    C.bytes(Text);
  }
  commit(C);
}

void Bitstream::blob(unsigned Code, ArrayRef<uint64_t> Operands,
                     ArrayRef<StringRef> Pieces) {
  Record Shape(Code, {});
  for (size_t I = 0; I != Operands.size(); ++I)
    Shape.add(vbr(6));
  Cursor C = startDefinition(Shape, 1);
  describe(C, BitCodeAbbrevOp::Blob);
  commit(C);
  record({&Shape, NextId++}, Operands);
  size_t Size = 0;
  for (StringRef Piece : Pieces)
    Size += Piece.size();
  reserve(1 + Size / 8);
  Here.put(vbr(6), Size);
  alignToWord();
  for (StringRef Piece : Pieces)
    Here.At = copy(Piece, Here.At);
  alignToWord();
}
