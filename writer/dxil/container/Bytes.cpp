//===- Bytes.cpp - Write and read little-endian records -------------------===//

#include "writer/dxil/container/Bytes.h"

#include "llvm/Support/Endian.h"

using namespace llvm;

namespace strait::dxil {

StringRef ByteReader::bytes(uint64_t Offset, uint64_t Size) {
  if (Offset <= Bytes.size() && Size <= Bytes.size() - Offset)
    return Bytes.substr(Offset, Size);
  Overran = true;
  return "";
}

uint32_t ByteReader::word(uint64_t Offset) {
  StringRef Word = bytes(Offset, 4);
  return Word.empty() ? 0 : support::endian::read32le(Word.data());
}

SmallVector<uint32_t> ByteReader::words(uint64_t Offset, uint64_t Count) {
  SmallVector<uint32_t> Words(bytes(Offset, 4 * Count).size() / 4);
  for (auto [Index, Word] : enumerate(Words))
    Word = word(Offset + 4 * Index);
  return Words;
}

StringRef ByteReader::cString(uint64_t Offset) {
  return bytes(Offset, Bytes.find('\0', Offset) - Offset);
}

} // namespace strait::dxil
