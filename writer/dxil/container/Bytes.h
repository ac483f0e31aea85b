//===- Bytes.h - Write and read little-endian records -----------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_CONTAINER_BYTES_H
#define STRAIT_WRITER_DXIL_CONTAINER_BYTES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/SwapByteOrder.h"

#include <string>
#include <vector>

namespace strait::dxil {

static_assert(llvm::sys::IsLittleEndianHost, "records are copied as they are");

/// Appends the bytes of records that have no padding.
template <typename... T> void append(std::string &Out, const T &...Records) {
  (Out.append(reinterpret_cast<const char *>(&Records), sizeof(T)), ...);
}

inline void appendWords(std::string &Out, llvm::ArrayRef<uint32_t> Words) {
  Out.append(reinterpret_cast<const char *>(Words.data()), 4 * Words.size());
}

inline void padToWord(std::string &Out) { Out.append(-Out.size() % 4, '\0'); }

/// Reads bytes that nobody vouches for. What lies outside reads as empty or
/// zero, and is remembered.
class ByteReader {
public:
  explicit ByteReader(llvm::StringRef Bytes) : Bytes(Bytes) {}

  llvm::StringRef bytes(uint64_t Offset, uint64_t Size);
  uint32_t word(uint64_t Offset);
  llvm::SmallVector<uint32_t> words(uint64_t Offset, uint64_t Count);
  llvm::StringRef cString(uint64_t Offset);
  template <typename T>
  std::vector<T> records(uint64_t Offset, uint32_t Count) {
    llvm::StringRef Found = bytes(Offset, uint64_t(Count) * sizeof(T));
    std::vector<T> Result(Found.size() / sizeof(T));
    llvm::copy(Found, reinterpret_cast<char *>(Result.data()));
    return Result;
  }
  template <typename T> T record(uint64_t Offset) {
    T Result = {};
    llvm::copy(bytes(Offset, sizeof(T)), reinterpret_cast<char *>(&Result));
    return Result;
  }
  bool overran() const { return Overran; }

private:
  llvm::StringRef Bytes;
  bool Overran = false;
};

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_CONTAINER_BYTES_H
