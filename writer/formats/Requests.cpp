//===- Requests.cpp - Strings that ask a back end for code ----------------===//

#include "writer/formats/Requests.h"

#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

/// Each name is the start of a key. The first that matches counts.
static constexpr Construct Requests[] = {
    // Protections.
    {"branch-protection-pauth-lr", Never},
    {"branch-target-enforcement", V14},
    {"cf-protection-", V7},
    {"cfguard", V14},
    {"cmse_nonsecure_", V14},
    {"ehcontguard", V14},
    {"ptrauth-", Never},
    {"sign-return-address-key", V3}, // It only qualifies the next.
    {"sign-return-address", V14},
    {"stack-protector-guard-symbol", Never},
    {"stack-protector-guard", V14},
    {"zero-call-used-regs", Never},
    // Instrumentation.
    {"fentry-call", V5},
    {"function-instrument", V5},
    {"instrument-function-", V7},
    {"patchable-function-", V14},
    {"patchable-function", V5},
    {"xray-instruction-threshold", V5},
    // The ABI.
    {"NumRegisterParameters", V5},
    {"aarch64_", Never}, // The states of SME.
    {"backchain", V5},
    {"eh-asynch", Never},
    {"indirect-tls-seg-refs", V14},
    {"no_callee_saved_registers", V14},
    {"no_caller_saved_registers", V5},
    {"override-stack-alignment", V14},
    {"packed-stack", V14},
    {"wasm-export-name", V14},
    {"wasm-import-module", V7},
    {"wasm-import-name", V14}};

Since writer::firstToHonour(StringRef Key, StringRef Value) {
  const Construct *Request = find_if(
      Requests, [&](const Construct &C) { return Key.starts_with(C.Name); });
  if (Request == std::end(Requests))
    return V3;
  bool IsOff =
      !Key.starts_with("wasm-") && // Their values are names.
      is_contained({"0", "false", "none", "skip", "xray-never"}, Value);
  return IsOff ? V3 : Request->First;
}

void writer::checkModuleFlags(const Module &M, Refusals &Refused) {
  SmallVector<Module::ModuleFlagEntry> Flags;
  M.getModuleFlagsMetadata(Flags);
  for (const Module::ModuleFlagEntry &Flag : Flags) {
    StringRef Key = Flag.Key->getString();
    auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Flag.Val);
    auto *Text = dyn_cast_or_null<MDString>(Flag.Val);
    if (!Number || !Number->isZero())
      Refused.require("the module flag '" + Key + "'",
                      firstToHonour(Key, Text ? Text->getString() : ""),
                      nullptr);
  }
}
