//===- Channels.h - Loops that treat all channels alike ---------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_LOOP_CHANNELS_H
#define STRAIT_PASSES_NARROW_FACTS_LOOP_CHANNELS_H

#include "CountedLoop.h"

namespace strait::narrow {

/// Decides CountedLoop::IsFlat.
bool treatsChannelsAlike(const CountedLoop &Counted);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_LOOP_CHANNELS_H
