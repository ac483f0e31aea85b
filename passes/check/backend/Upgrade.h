//===- Upgrade.h - Run LLVM's upgrader on hidden declarations ---*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_UPGRADE_H
#define STRAIT_PASSES_CHECK_BACKEND_UPGRADE_H

#include "passes/check/probe/Protocol.h"

namespace strait::check {

/// What would become of each hidden declaration in \p M, which is not changed.
std::vector<Upgrade> tryUpgrades(llvm::Module &M);

/// Upgrades them all. New calls inherit the old one's metadata \p Kept.
void applyUpgrades(llvm::Module &M, unsigned Kept);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_UPGRADE_H
