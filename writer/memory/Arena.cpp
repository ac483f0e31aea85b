//===- Arena.cpp - Memory for the tables of one write ---------------------===//

#include "writer/memory/Arena.h"

#include <sys/mman.h>

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static constexpr size_t HugePage = 2 << 20, SmallSlab = 64 << 10,
                        NumSmallSlabs = 8;

void writer::preferHugePages([[maybe_unused]] void *Start,
                             [[maybe_unused]] size_t Size) {
#ifdef MADV_HUGEPAGE
  if (std::align(HugePage, HugePage, Start, Size))
    madvise(Start, alignDown(Size, HugePage), MADV_HUGEPAGE);
#endif
}

static size_t alignmentOfSlab(size_t Size) {
  return Size == SmallSlab ? alignof(std::max_align_t) : HugePage;
}

void Arena::addSlab(size_t Needed) {
  Left = Needed <= SmallSlab && Slabs.size() < NumSmallSlabs
             ? SmallSlab
             : alignTo(Needed, HugePage);
  Next = static_cast<char *>(allocate_buffer(Left, alignmentOfSlab(Left)));
  preferHugePages(Next, Left);
  Slabs.emplace_back(Next, Left);
}

Arena::~Arena() {
  for (MutableArrayRef<char> Slab : Slabs)
    deallocate_buffer(Slab.data(), Slab.size(), alignmentOfSlab(Slab.size()));
}
