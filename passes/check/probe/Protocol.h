//===- Protocol.h - What the checker and its child exchange -----*- C++ -*-===//
//
// The child reads a Request as one line of JSON, then a module as bitcode. It
// writes a space now and then to show that it is alive, then a Reply as JSON.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_CHECK_PROBE_PROTOCOL_H
#define STRAIT_PASSES_CHECK_PROBE_PROTOCOL_H

#include "strait/Check.h"

#include "llvm/IR/InstrTypes.h"

namespace strait::check {

enum class Job : uint8_t {
  Upgrade,  ///< What does LLVM make of each hidden declaration?
  Screen,   ///< Does this module of probes compile?
  Diagnose, ///< Which calls do not compile, and what is the fix?
};

struct Request {
  Job Task = Job::Screen;
  CheckOptions Options; ///< Only At, Target and SmallModule are sent.
};

struct Upgrade {
  enum Kind : uint8_t { None, Works, Broken } Is = None;
  std::string Form = {}; ///< What it becomes, in words.
};

struct SiteFinding {
  unsigned Site = 0; ///< An index into sitesOf.
  Finding Fault;
};

struct Reply {
  std::string Error = {}; ///< Why the job could not be done.
  std::vector<Upgrade> Upgrades = {};
  bool Clean = false;
  std::vector<SiteFinding> Findings = {};
};

std::string encode(const Request &R);
std::string encode(const Reply &R);
llvm::Expected<Request> decodeRequest(llvm::StringRef Text);
llvm::Expected<Reply> decodeReply(llvm::StringRef Text);

/// The calls of intrinsics, in an order that survives a trip through bitcode.
std::vector<llvm::CallBase *> sitesOf(const llvm::Module &M);

/// A name for the outdated \p F that the verifier and the reader leave alone.
std::string hiddenName(const llvm::Function &F);
/// The name that \p F had before, or "" if it is not hidden.
llvm::StringRef revealedName(const llvm::Function &F);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_PROBE_PROTOCOL_H
