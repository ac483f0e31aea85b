//===- Bitstream.h - LLVM's bitstream container -----------------*- C++ -*-===//
//
// This layer knows nothing of IR. It is used in place of llvm::BitstreamWriter
// because that one tests for a full word, a full buffer and the kind of
// abbreviation on every field. Here room is made once per record, and a field
// is a shift, an or and an unaligned store.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_BITSTREAM_BITSTREAM_H
#define STRAIT_WRITER_BITSTREAM_BITSTREAM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Bitstream/BitCodeEnums.h"
#include "llvm/Support/Endian.h"

#include <array>

namespace strait::writer {

/// How one operand of a record is encoded.
struct Field {
  uint32_t Largest = 0; ///< The largest value that takes a single chunk.
  uint8_t Width = 0;
  bool IsVariable = false;
  bool IsDistance = false; ///< It counts back from the record to a value.
};

constexpr Field fixed(uint8_t Width) { return {UINT32_MAX, Width, false}; }
constexpr Field vbr(uint8_t Width) {
  return {(1U << (Width - 1)) - 1, Width, true};
}

/// From this width on, a second chunk is rare enough to be worth a branch.
constexpr unsigned RoomyWidth = 13;

constexpr Field distance(Field F) {
  F.IsDistance = true;
  return F;
}

/// Whether \p Value takes at most two chunks.
constexpr bool isShort(Field F, uint64_t Value) {
  return Value >> (F.Width - 1) <= F.Largest;
}

/// The bits of a short value, and how many they are. Whether it takes one chunk
/// or two cannot be predicted, so this has no branch.
constexpr std::pair<uint64_t, unsigned> encodeShort(Field F, uint64_t Value) {
  uint64_t More = F.Largest + uint64_t{1};
  uint64_t TwoChunks = -uint64_t{Value > F.Largest};
  return {Value + (((Value & -More) + More) & TwoChunks),
          F.Width + (F.Width & TwoChunks)};
}

/// The most bits that Cursor can write with one store.
constexpr unsigned StoreWidth = 56;

/// The shape of a record, from which come its abbreviation and its encoding.
struct Record {
  static constexpr unsigned MaxFields = 24;

  constexpr Record(unsigned Code, std::initializer_list<Field> Operands,
                   Field Tail = {})
      : Code(Code), Tail(Tail) {
    for (Field F : Operands)
      add(F);
  }
  constexpr void add(Field F) { Fields[NumFields++] = F; }

  /// Whether a field could overflow the store that began before it. The first
  /// store also holds the abbreviation's id.
  constexpr bool startsStore(unsigned Index) const {
    constexpr unsigned WidestId = 6;
    unsigned Used = WidestId;
    bool Starts = false;
    for (unsigned I = 0; I <= Index; ++I) {
      unsigned Width = Fields[I].Width << Fields[I].IsVariable;
      Starts = Used + Width > StoreWidth;
      Used = Starts ? Width : Used + Width;
    }
    return Starts;
  }

  unsigned Code;
  unsigned NumFields = 0;
  Field Tail; ///< If it has a width, an array of any length ends the record.
  std::array<Field, MaxFields> Fields;
};

/// A record's shape, and the number that it has in its block.
struct Abbreviation {
  const Record *Shape;
  unsigned Id;
};

/// A place in a stream with room after it. It is passed by value so that it
/// lives in registers.
class Cursor {
public:
  /// \p Value must fit in \p Width bits, at most StoreWidth.
  void bits(uint64_t Value, unsigned Width) {
    Pending |= Value << Used;
    Used += Width;
    llvm::support::endian::write64le(At, Pending);
    At += Used / 8;
    Pending >>= Used & ~7U;
    Used %= 8;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void put(Field F, uint64_t Value) {
    for (; LLVM_UNLIKELY(Value > F.Largest); Value >>= F.Width - 1)
      bits((Value & F.Largest) | (F.Largest + 1), F.Width);
    bits(Value, F.Width);
  }

  /// Writes the fields of \p Shape from \p First on, with one store for as many
  /// as fit in it. Returns false, having written nonsense, unless all are
  /// short.
  template <const Record &Shape, unsigned First = 0>
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool fields(auto ValueAt, uint64_t Bits = 0,
                                           unsigned Width = 0) {
    if constexpr (First == Shape.NumFields) {
      bits(Bits, Width);
      return true;
    } else {
      constexpr Field F = Shape.Fields[First];
      if constexpr (Shape.startsStore(First))
        bits(std::exchange(Bits, 0), std::exchange(Width, 0));
      uint32_t Value = ValueAt(First);
      uint64_t More = Value;
      unsigned MoreWidth = F.Width;
      if (F.IsVariable &&
          (F.Width < RoomyWidth || LLVM_UNLIKELY(Value > F.Largest))) {
        if (LLVM_UNLIKELY(!isShort(F, Value)))
          return false;
        std::tie(More, MoreWidth) = encodeShort(F, Value);
      }
      return fields<Shape, First + 1>(ValueAt, Bits | More << Width,
                                      Width + MoreWidth);
    }
  }

  void bytes(llvm::StringRef Text) {
    const char *P = Text.begin();
    for (; Text.end() - P >= 8; P += 7)
      bits(llvm::support::endian::read64le(P) << 8 >> 8, 56);
    unsigned Left = Text.end() - P;
    if (Left && Text.size() >= 8)
      return bits(llvm::support::endian::read64le(Text.end() - 8) >>
                      (64 - 8 * Left),
                  8 * Left);
    uint64_t Last = 0;
    for (unsigned I = Left; I; --I)
      Last = Last << 8 | static_cast<uint8_t>(P[I - 1]);
    bits(Last, 8 * Left);
  }

private:
  friend class Bitstream;
  char *At = nullptr;
  uint64_t Pending = 0;
  unsigned Used = 0;
};

/// Appends to a buffer, which has its final size once the stream is destroyed.
/// A stream starts and ends on a word, as every block ends on one, so blocks
/// written to different streams can be joined in any order.
class Bitstream {
public:
  /// \p IdWidth is that of the block that the stream's contents will be in.
  Bitstream(llvm::SmallVectorImpl<char> &Buffer, unsigned IdWidth);
  Bitstream(const Bitstream &) = delete;
  ~Bitstream() { Buffer.truncate(offset()); }

  /// \p NumShared is how many abbreviations the block has from BLOCKINFO.
  void enterBlock(unsigned BlockId, unsigned NewIdWidth,
                  unsigned NumShared = 0);
  void exitBlock();

  Abbreviation define(const Record &Shape);

  /// Writes a record with no abbreviation.
  void record(unsigned Code, llvm::ArrayRef<uint64_t> Operands,
              llvm::StringRef Text = {});
  /// \p Text, if any, is the record's tail, whose width must be 8.
  void record(Abbreviation A, llvm::ArrayRef<uint64_t> Operands,
              llvm::StringRef Text = {});
  /// Defines an abbreviation for a record that ends in a blob, and writes it.
  void blob(unsigned Code, llvm::ArrayRef<uint64_t> Operands,
            llvm::ArrayRef<llvm::StringRef> Pieces);
  void alignToWord();
  /// Inserts whole blocks at a word boundary in the innermost open block.
  void insert(size_t Offset, llvm::ArrayRef<char> Blocks);

  /// Makes room for \p NumFields fields. What is written through the cursor
  /// counts once it is handed to commit().
  Cursor reserve(size_t NumFields) {
    constexpr size_t MostBytesInField = 11, Slack = 32;
    size_t Room = NumFields * MostBytesInField + Slack;
    if (LLVM_UNLIKELY(static_cast<size_t>(Buffer.end() - Here.At) < Room))
      grow(Room);
    return Here;
  }
  void commit(Cursor C) { Here = C; }

  /// Reserves, and writes the start of a record with no abbreviation.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Cursor start(unsigned Code, size_t NumOperands) {
    Cursor C = reserve(NumOperands);
    C.bits(llvm::bitc::UNABBREV_RECORD, IdWidth);
    C.put(vbr(6), Code);
    C.put(vbr(6), NumOperands);
    return C;
  }
  Cursor start(Abbreviation A, size_t NumOperands) {
    Cursor C = reserve(NumOperands);
    C.bits(A.Id, IdWidth);
    return C;
  }

  /// As record(), but several times as fast.
  template <const Record &Shape>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void
  record(unsigned Id, std::array<uint32_t, Shape.NumFields> Operands,
         llvm::StringRef Text = {}) {
    Cursor C = reserve(Operands.size() + Text.size() / 8);
    if (!C.fields<Shape>([&](unsigned I) { return Operands[I]; }, Id, IdWidth))
      return record({&Shape, Id}, llvm::to_vector_of<uint64_t>(Operands), Text);
    if constexpr (Shape.Tail.Width != 0) {
      C.put(vbr(6), Text.size());
      C.bytes(Text);
    }
    commit(C);
  }

  /// The size of the buffer so far, in whole bytes.
  size_t offset() const { return Here.At - Buffer.data(); }

private:
  struct OuterBlock {
    size_t LengthOffset;
    unsigned IdWidth, NextId;
  };

  void grow(size_t Room);
  Cursor startDefinition(const Record &Shape, unsigned NumMore);

  llvm::SmallVectorImpl<char> &Buffer;
  size_t Start;
  Cursor Here;
  unsigned IdWidth;
  unsigned NextId = llvm::bitc::FIRST_APPLICATION_ABBREV;
  llvm::SmallVector<OuterBlock, 4> Outer;
};

/// Moves the sign to the lowest bit, so that small negatives stay short.
constexpr uint64_t foldSign(int64_t Value) {
  auto Bits = static_cast<uint64_t>(Value);
  return Value < 0 ? -Bits << 1 | 1 : Bits << 1;
}

} // namespace strait::writer

#endif // STRAIT_WRITER_BITSTREAM_BITSTREAM_H
