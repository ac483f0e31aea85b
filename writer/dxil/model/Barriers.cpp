//===- Barriers.cpp - What a barrier waits for ----------------------------===//

#include "writer/dxil/model/Barriers.h"

using namespace llvm;

namespace strait::dxil {

bool isBarrier(const OpCall &Call) {
  return Call && Call.Info->Class.starts_with("barrier");
}

/// The memory that a barrier names. "All" is whatever the stage can reach.
static uint64_t namedMemory(const OpCall &Barrier) {
  uint64_t Memory = Barrier.constant(1).value_or(0);
  return Barrier.Opcode == Op::BarrierByMemoryType &&
                 Memory != barrier::AllMemory
             ? Memory
             : 0;
}

bool barrierNeedsGroup(const OpCall &Barrier) {
  if (Barrier.Opcode == Op::Barrier)
    return Barrier.constant(1) != barrier::GlobalUAVFence;
  return (namedMemory(Barrier) & barrier::GroupSharedMemory) ||
         (Barrier.constant(2).value_or(0) &
          (barrier::GroupSync | barrier::GroupScope));
}

bool barrierNeedsNode(const OpCall &Barrier) {
  return Barrier.Opcode == Op::BarrierByNodeRecordHandle ||
         (namedMemory(Barrier) & barrier::NodeMemory);
}

} // namespace strait::dxil
