//===- Main.cpp - strait-backend, the checker's child process -------------===//
//
// It answers one request (see Protocol.h) by running LLVM's upgrader or back
// end, each time in a fork with limits, so that it outlives their crashes.
//
//   Prepare.cpp   makes the module what the back end would get
//   Blame.cpp     finds the functions that fail, and the calls at fault
//   Remedy.cpp    finds what would make such a call compile
//   Lab.cpp       compiles for those two
//
//===----------------------------------------------------------------------===//

#include "Blame.h"
#include "Prepare.h"
#include "Upgrade.h"
#include "passes/check/Wording.h"
#include "passes/check/probe/Probe.h"
#include "passes/check/rules/Doubt.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"

#include <csignal>
#include <unistd.h>

using namespace llvm;
using namespace strait;
using namespace strait::check;

[[noreturn]] static void reply(const Reply &Answer) {
  (outs() << encode(Answer)).flush();
  _exit(0);
}

template <typename T> static T orReply(Expected<T> Value) {
  if (!Value)
    reply({.Error = toString(Value.takeError())});
  return std::move(*Value);
}

static Expected<const Target *> backendFor(const Triple &T) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
  std::string Ignored;
  if (const Target *Backend = TargetRegistry::lookupTarget(T, Ignored))
    return Backend;
  return createStringError("this LLVM has no back end for " + quote(T.str()));
}

static Reply answer(const Request &Question, Module &M) {
  if (Question.Task == Job::Upgrade)
    return {.Upgrades = tryUpgrades(M)};

  // The number of a site follows its call through upgrades and inlining.
  LLVMContext &Context = M.getContext();
  unsigned SiteKind = Context.getMDKindID("strait.site");
  DenseMap<const MDNode *, unsigned> Sites;
  for (auto [Index, Call] : enumerate(sitesOf(M))) {
    MDNode *Node = MDNode::get(Context, MDString::get(Context, utostr(Index)));
    Call->setMetadata(SiteKind, Node);
    Sites[Node] = Index;
  }

  const Target &Backend = *orReply(backendFor(M.getTargetTriple()));
  applyUpgrades(M, SiteKind);
  Lab Bench(M, Backend, prepare(M, Backend, Question.Options));

  std::vector<CallBase *> Calls = doubtfulCalls(M, Question.Options);
  SetVector<Function *> Callers;
  for (CallBase *Call : Calls)
    Callers.insert(Call->getFunction());
  keepOnly(M, Callers.getArrayRef());
  // The calls that a later pass will lower must not fail their functions now.
  DenseSet<CallBase *> Doubtful(from_range, Calls);
  for (CallBase *Call : sitesOf(M))
    if (isForOptimizer(Call->getIntrinsicID()) && !Doubtful.contains(Call))
      takeOut(*Call);
  if (Question.Task == Job::Screen)
    return {.Clean = Bench.run({.Functions = Callers.getArrayRef()}).isQuiet()};

  Reply Answer;
  for (Finding &Fault : blameCalls(Bench, Calls, Question.Options))
    Answer.Findings.push_back(
        {Sites.lookup_or(Fault.Inst->getMetadata(SiteKind), UINT_MAX), Fault});
  return Answer;
}

int main(int argc, char **argv) {
  if (isatty(STDIN_FILENO)) {
    errs() << "strait-backend is run by 'strait check' and StraitCheck.so\n";
    return 2;
  }
  cl::ParseCommandLineOptions(argc, argv);
  // The host's choices about signals are inherited, and would defeat the
  // limits.
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  for (int Signal : {SIGALRM, SIGCHLD, SIGPIPE, SIGXCPU})
    signal(Signal, SIG_DFL);
  install_fatal_error_handler(
      [](void *, const char *Why, bool) { reply({.Error = Why}); });

  std::unique_ptr<MemoryBuffer> Input =
      orReply(errorOrToExpected(MemoryBuffer::getSTDIN()));
  auto [Head, Bitcode] = Input->getBuffer().split('\n');
  Request Question = orReply(decodeRequest(Head));
  LLVMContext Context;
  std::unique_ptr<Module> M =
      orReply(parseBitcodeFile(MemoryBufferRef(Bitcode, ""), Context));
  reply(answer(Question, *M));
}
