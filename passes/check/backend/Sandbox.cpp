//===- Sandbox.cpp - Run what may crash or hang ---------------------------===//
//
// This program is small and has one thread, so a fork is cheap and safe. The
// fork answers through a pipe: one letter for the kind of outcome, then text.
//
//===----------------------------------------------------------------------===//

#include "Sandbox.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// In the fork, the pipe takes the place of this, which has all been read.
static constexpr int AnswerFD = STDIN_FILENO;

[[noreturn]] static void answer(Outcome::Kind Is, const Twine &Text) {
  raw_fd_ostream(AnswerFD, /*shouldClose=*/false, /*unbuffered=*/true)
      << static_cast<char>(Is) << Text;
  _exit(0);
}

void check::failJob(const Twine &Why) { answer(Outcome::Failed, Why); }

static void limit(int Resource, rlim_t Value) {
  rlimit Limit{};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Limit.rlim_cur, Value);
  setrlimit(Resource, &Limit);
}

static void confine(size_t Instructions, unsigned Seconds) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, Seconds);
  // For a job that is stuck without using the CPU.
  alarm(60 + 20 * Seconds);
  // AddressSanitizer reserves terabytes.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    limit(RLIMIT_AS, (rlim_t(2) << 30) + Instructions * 4096);

  remove_fatal_error_handler();
  install_fatal_error_handler(
      [](void *, const char *Why, bool) { failJob(Why); });
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    answer(Outcome::Exhausted, "it runs out of memory");
  });
  install_out_of_memory_new_handler();
}

/// Reads \p Pipe to its end, and meanwhile shows the host that work goes on.
static std::string collect(int Pipe) {
  std::string Text;
  for (pollfd Ready{Pipe, POLLIN, 0};;) {
    (outs() << ' ').flush();
    if (poll(&Ready, 1, /*timeout=*/1000) <= 0)
      continue;
    char Buffer[4096];
    ssize_t Size =
        sys::RetryAfterSignal(-1, read, Pipe, &Buffer, sizeof(Buffer));
    if (Size <= 0)
      return Text;
    Text.append(Buffer, Size);
  }
}

Outcome check::runSandboxed(size_t Instructions,
                            function_ref<std::string()> Job) {
  unsigned Seconds = 2 + Instructions / 1000;
  int Pipe[2];
  pid_t Fork = pipe(Pipe) ? -1 : fork();
  if (Fork < 0)
    reportFatalUsageError("cannot start a process: " + Twine(sys::StrError()));
  if (Fork == 0) {
    dup2(Pipe[1], AnswerFD);
    confine(Instructions, Seconds);
    answer(Outcome::Done, Job());
  }

  close(Pipe[1]);
  std::string Text = collect(Pipe[0]);
  close(Pipe[0]);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Fork, &Status, 0);
  if (WIFEXITED(Status) && !Text.empty())
    return {static_cast<Outcome::Kind>(Text.front()), Text.substr(1)};
  if (WIFEXITED(Status))
    return {Outcome::Failed, "it exits"};

  int Signal = WTERMSIG(Status);
  if (Signal == SIGXCPU)
    return {Outcome::Exhausted,
            formatv("it is still running after {0} s", Seconds)};
  // These say nothing about the job.
  if (is_contained({SIGALRM, SIGKILL, SIGTERM, SIGINT, SIGHUP}, Signal))
    reportFatalUsageError(Twine("the back end was stopped: ") +
                          strsignal(Signal));
  return {Outcome::Failed, "it crashes"};
}
