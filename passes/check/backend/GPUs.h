//===- GPUs.h - Find a GPU on which a call compiles -------------*- C++ -*-===//
//
// A GPU's features cannot be chosen one by one, so whole GPUs are tried.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_GPUS_H
#define STRAIT_PASSES_CHECK_BACKEND_GPUS_H

#include "Subtarget.h"

namespace strait::check {

std::optional<Need> findForNVPTX(const Subtarget &Now, Trial Works);
std::optional<Need> findForAMDGPU(const Subtarget &Now, Trial Works);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_GPUS_H
