//===- Sandbox.h - Run what may crash or hang -------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_SANDBOX_H
#define STRAIT_PASSES_CHECK_BACKEND_SANDBOX_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"

#include <string>
#include <vector>

namespace strait::check {

struct Outcome {
  enum Kind : char { Done = 'D', Failed = 'F', Exhausted = 'E' } Is = Done;
  /// What the job returned, or else why it did not.
  std::string Text = {};

  bool failed() const { return Is != Done; }
  bool isQuiet() const { return Is == Done && Text.empty(); }
};

/// Runs \p Job in a fork, where it may change anything. The limits on time and
/// memory grow with the number of \p Instructions that it has to work on.
Outcome runSandboxed(size_t Instructions,
                     llvm::function_ref<std::string()> Job);

/// Ends the job that is running in this fork.
[[noreturn]] void failJob(const llvm::Twine &Why);

/// Those of \p Items whose \p Test is not quiet. It tests whole groups, and
/// halves only those that have something to say.
template <typename T, typename TestT>
std::vector<std::pair<T, Outcome>> sift(llvm::ArrayRef<T> Items,
                                        const TestT &Test) {
  if (Items.empty())
    return {};
  Outcome Result = Test(Items);
  if (Result.isQuiet())
    return {};
  if (Items.size() == 1)
    return {{Items.front(), Result}};
  auto Found = sift(Items.take_front(Items.size() / 2), Test);
  llvm::append_range(Found, sift(Items.drop_front(Items.size() / 2), Test));
  return Found;
}

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_SANDBOX_H
