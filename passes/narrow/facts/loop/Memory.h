//===- Memory.h - The loads and stores of a loop ----------------*- C++ -*-===//
//
// A vector step does all of its loads and then all of its stores. That is right
// unless a load reads what a store of the same step wrote, or two stores of the
// step overlap. Accesses at constant distances from each other form a stream,
// where this is decided now. Between streams it is decided by alias analysis,
// or else by a test before the loop.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_NARROW_FACTS_LOOP_MEMORY_H
#define STRAIT_PASSES_NARROW_FACTS_LOOP_MEMORY_H

#include "passes/narrow/facts/Facts.h"
#include "passes/narrow/facts/Obstacle.h"

namespace strait::narrow {

/// That some values of a loop stay as they are, as they will if its stores miss
/// its loads.
struct Premise {
  /// What else must be true on entry. Null if nothing is assumed.
  Value *Holds = nullptr;
  SmallPtrSet<const Instruction *, 8> Steady = {};
};

/// Accesses that move together.
struct Stream {
  const SCEV *Start;
  /// In bytes for each iteration; 0 for an address that does not move.
  int64_t Stride;
  /// The bytes of the first iteration, relative to Start.
  int64_t Begin, End;
};

struct Access {
  Instruction *I;
  unsigned StreamNumber;
  int64_t Offset, Size;

  bool isStore() const { return isa<StoreInst>(I); }
  bool hasSamePlaceAs(const Access &Other) const {
    return StreamNumber == Other.StreamNumber && Offset == Other.Offset &&
           getLoadStoreType(I) == getLoadStoreType(Other.I);
  }
};

/// The bytes that one vector load or store covers: one stride for each lane.
struct Row {
  unsigned StreamNumber;
  int64_t Offset;
  Type *Element;
  Align Alignment;
};

struct Memory {
  SmallVector<Stream> Streams;
  /// In the order in which an iteration makes them.
  SmallVector<Access> Accesses;
  SmallVector<Row> Rows;
  /// Pairs of streams that must be tested for overlap.
  SmallVector<std::pair<unsigned, unsigned>> Tests;
  /// The most lanes that a step may have.
  unsigned SafeLanes = MaxLanes;
  /// The most lanes for which a step may do earlier iterations again.
  unsigned RepeatableLanes = MaxLanes;

  static Expected<Memory> analyse(ArrayRef<Instruction *> LoadsAndStores,
                                  const Loop &L, PredicatedScalarEvolution &PSE,
                                  const Facts &Known, const Premise &Assumed);

  int64_t strideOf(const Access &A) const {
    return Streams[A.StreamNumber].Stride;
  }
  /// Whether a step is still right if the two streams are the very same bytes,
  /// as when a function is called to work in place.
  bool canCoincide(unsigned First, unsigned Second) const;
  /// The number of the row at \p Offset in the stream of \p A.
  unsigned rowAt(const Access &A, int64_t Offset);
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_LOOP_MEMORY_H
