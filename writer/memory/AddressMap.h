//===- AddressMap.h - A number for each object, by its address --*- C++ -*-===//
//
// This is a page table, not a hash table. Objects that were allocated together
// share cache lines here, and there is no probing and no rehashing. With a
// DenseMap in its place, looking up operands took a seventh of a write.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_MEMORY_ADDRESSMAP_H
#define STRAIT_WRITER_MEMORY_ADDRESSMAP_H

#include "writer/memory/Arena.h"

#include "llvm/ADT/DenseMap.h"

#include <array>

namespace strait::writer {

/// No two objects may start within \p Spacing bytes of each other. An object
/// has the number 0 at first, or that of a dead object whose place it took.
template <size_t Spacing> class AddressMap {
public:
  explicit AddressMap(Arena &Storage) : Storage(Storage) {}

  uint32_t &operator[](const void *Object) {
    auto Cell = reinterpret_cast<uintptr_t>(Object) / Spacing;
    uintptr_t Page = Cell / CellsInPage;
    auto &[RecentPage, Cells] = Recent[Page % Recent.size()];
    if (LLVM_UNLIKELY(RecentPage != Page)) {
      RecentPage = Page;
      Cells = cellsOf(Page);
    }
    return Cells[Cell % CellsInPage];
  }

  /// Sets all numbers to 0, and keeps the memory for later ones.
  void clear() {
    append_range(Spare, Pages.values());
    Pages.clear();
    Recent.fill({});
  }
  size_t sizeInBytes() const {
    return Pages.size() * CellsInPage * sizeof(uint32_t);
  }

private:
  static constexpr size_t CellsInPage = 512;

  LLVM_ATTRIBUTE_NOINLINE uint32_t *cellsOf(uintptr_t Page) {
    uint32_t *&Cells = Pages[Page];
    if (!Cells) {
      Cells = Spare.empty() ? Storage.Allocate<uint32_t>(CellsInPage)
                            : Spare.pop_back_val();
      std::fill_n(Cells, CellsInPage, 0);
    }
    return Cells;
  }

  std::array<std::pair<uintptr_t, uint32_t *>, 1024> Recent = {};
  llvm::DenseMap<uintptr_t, uint32_t *> Pages;
  llvm::SmallVector<uint32_t *, 0> Spare;
  Arena &Storage;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_MEMORY_ADDRESSMAP_H
