//===- Arena.h - Memory for the tables of one write -------------*- C++ -*-===//
//
// In a fresh process, taking new memory one page fault at a time cost a quarter
// of a write. Large tables therefore ask for huge pages.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_MEMORY_ARENA_H
#define STRAIT_WRITER_MEMORY_ARENA_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

namespace strait::writer {

/// Asks for the whole huge pages within this memory, where the system has any.
void preferHugePages(void *Start, size_t Size);

/// Makes room for a table that may be large. What is never touched costs
/// nothing, whereas growing copies everything, so \p Count should err high.
template <typename T>
void reserveLarge(llvm::SmallVectorImpl<T> &Table, size_t Count) {
  Table.reserve(Count);
  preferHugePages(Table.data(), Table.capacity_in_bytes());
}

/// Adds \p Count elements to be filled in, with one test for room. push_back()
/// also guards against an argument that lies in the vector.
template <typename T>
LLVM_ATTRIBUTE_ALWAYS_INLINE T *extend(llvm::SmallVectorImpl<T> &Vector,
                                       size_t Count) {
  size_t Size = Vector.size();
  __builtin_assume(Size + Count >= Size);
  Vector.resize_for_overwrite(Size + Count);
  return Vector.data() + Size;
}

/// Fetches a value or a metadata node, whose operands lie just before it.
inline void prefetchAround(const void *Object) {
  for (int Offset : {-64, 0, 64})
    __builtin_prefetch(static_cast<const char *>(Object) + Offset);
}

/// Frees all at once. A small module never gets as far as a huge page.
class Arena : public llvm::AllocatorBase<Arena> {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  ~Arena();

  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's allocator interface.
  void *Allocate(size_t Size, size_t /*Alignment*/) {
    Size = llvm::alignTo(Size, alignof(std::max_align_t));
    if (LLVM_UNLIKELY(Size > Left))
      addSlab(Size);
    Left -= Size;
    return std::exchange(Next, Next + Size);
  }
  using AllocatorBase::Allocate;

private:
  void addSlab(size_t Needed);

  llvm::SmallVector<llvm::MutableArrayRef<char>> Slabs;
  char *Next = nullptr;
  size_t Left = 0;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_MEMORY_ARENA_H
