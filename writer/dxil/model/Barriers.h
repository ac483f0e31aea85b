//===- Barriers.h - What a barrier waits for --------------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_BARRIERS_H
#define STRAIT_WRITER_DXIL_MODEL_BARRIERS_H

#include "writer/dxil/model/Operations.h"

namespace strait::dxil {

namespace barrier {
/// The mode of dx.op.barrier.
enum : uint64_t {
  Sync = 1,
  GlobalUAVFence = 2,
  GroupUAVFence = 4,
  GroupSharedFence = 8
};
/// The memory and the semantics of the later barriers.
enum : uint64_t {
  UAVMemory = 1,
  GroupSharedMemory = 2,
  NodeMemory = 12,
  AllMemory = 15
};
enum : uint64_t {
  GroupSync = 1,
  GroupScope = 2,
  DeviceScope = 4,
  ReorderScope = 8
};
} // namespace barrier

bool isBarrier(const OpCall &Call);
/// Whether a barrier involves the thread group, or a node's records.
bool barrierNeedsGroup(const OpCall &Barrier);
bool barrierNeedsNode(const OpCall &Barrier);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_BARRIERS_H
