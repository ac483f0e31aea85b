//===- Batch.cpp - Run one task on many files -----------------------------===//

#include "Batch.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <chrono>
#include <mutex>

using namespace llvm;
using namespace strait;

namespace {
class Progress {
public:
  explicit Progress(size_t Total)
      : Logs(Total), IsShown(Total > 1 && errs().is_displayed()) {}

  void finish(size_t Index, ExitCode Result, std::string Log);
  ExitCode summarize();

private:
  void clearLine() { errs() << (IsShown ? "\r\033[K" : ""); }

  std::mutex Lock;
  std::vector<std::optional<std::string>> Logs;
  size_t Done = 0, Failed = 0, Printed = 0;
  ExitCode Worst = ExitCode::Success;
  bool IsShown;
  std::chrono::steady_clock::time_point NextUpdate;
};

/// Carries the reason for a fatal error out of the task that it ends.
struct Recovery : CrashRecoveryContext {
  std::string Reason = "LLVM or a pass crashed on this file";
};
} // namespace

void Progress::finish(size_t Index, ExitCode Result, std::string Log) {
  std::scoped_lock Guard(Lock);
  ++Done;
  Failed += Result != ExitCode::Success;
  Worst = std::max(Worst, Result);
  Logs[Index] = std::move(Log);
  for (; Printed < Logs.size() && Logs[Printed]; ++Printed)
    if (!Logs[Printed]->empty()) {
      clearLine();
      errs() << *Logs[Printed];
    }
  if (!IsShown || std::chrono::steady_clock::now() < NextUpdate)
    return;
  NextUpdate =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  clearLine();
  errs() << Done << " of " << Logs.size() << " files, " << Failed << " failed";
}

ExitCode Progress::summarize() {
  clearLine();
  if (Logs.size() > 1 && (Failed || IsShown))
    errs() << "strait: " << Done - Failed << " of " << Done
           << " files written, " << Failed << " failed\n";
  return Worst;
}

static void leaveTask(void *, const char *Reason, bool) {
  if (auto *Running =
          static_cast<Recovery *>(CrashRecoveryContext::GetCurrent())) {
    Running->Reason = Reason;
    Running->HandleExit(1);
  }
}

ExitCode strait::runBatch(ArrayRef<std::string> Files, unsigned Jobs,
                          FileTask Task) {
  CrashRecoveryContext::Enable();
  ScopedFatalErrorHandler Handler(leaveTask);
  Progress Shown(Files.size());
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    for (size_t Index = 0; (Index = Next++) < Files.size();) {
      std::string Log;
      raw_string_ostream OS(Log);
      ExitCode Result = ExitCode::BadInput;
      if (Recovery Guard; !Guard.RunSafely([&] { Result = Task(Index, OS); }))
        OS << Files[Index] << ": error: " << Guard.Reason << '\n';
      Shown.finish(Index, Result, std::move(Log));
    }
  };
  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  for (size_t Threads =
           std::min<size_t>(Pool.getMaxConcurrency(), Files.size());
       Threads > 1; --Threads)
    Pool.async(Work);
  Work();
  Pool.wait();
  return Shown.summarize();
}
