//===- Verifier.cpp - Give the verifier's findings a position -------------===//
//
// The verifier writes only text: a message, then the values concerned, one a
// line. Those are matched against the text of the function's instructions.
//
//===----------------------------------------------------------------------===//

#include "SoundModule.h"
#include "Steps.h"
#include "passes/check/Wording.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

namespace {
struct Complaint {
  StringRef Message;
  SmallVector<StringRef> Values;
};
} // namespace

static std::vector<Complaint> complaintsIn(StringRef Text) {
  Regex Value("^([^A-Za-z]|(ptr|label|token|metadata|half|bfloat|float|double|"
              "i[0-9]+) ([^a-z]|addrspace|null|none|undef|poison|true|false))");
  std::vector<Complaint> Result;
  for (StringRef Line : split(Text, '\n')) {
    if (Line.empty())
      continue;
    // Some messages start with a quoted attribute.
    if (Result.empty() || Line.front() == '\'' || !Value.match(Line))
      Result.push_back({Line, {}});
    else
      Result.back().Values.push_back(Line.trim());
  }
  return Result;
}

/// Metadata is numbered in the order in which it happens to be printed.
static StringRef withoutMetadata(StringRef Text) {
  return Text.split(", !").first.trim();
}

static Finding passOn(const Complaint &C, Severity Level) {
  std::string Found = C.Values.empty() ? "" : printable(C.Values.back());
  return {.Kind = FindingKind::Verifier,
          .Level = Level,
          .Message = printable(C.Message.rtrim("!. ")),
          .Expected = "valid IR",
          .Found = Found.empty() ? printable(C.Message) : Found};
}

/// Reports the complaints about \p F, and counts them in \p Seen.
static void verifyOne(Report &R, const SoundModule &Sound, const Function &F,
                      Severity Level, ModuleSlotTracker &Slots,
                      StringMap<unsigned> &Seen) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (!verifyFunction(F, &OS))
    return;

  StringMap<SmallVector<const Instruction *, 1>> ByText;
  for (const Instruction &I : instructions(F)) {
    std::string Line;
    raw_string_ostream LineOS(Line);
    I.print(LineOS, Slots);
    ByText[withoutMetadata(StringRef(Line).split('\n').first)].push_back(&I);
  }

  // Instructions that read alike get their complaints in turn.
  StringMap<unsigned> Turns;
  for (const Complaint &C : complaintsIn(Text)) {
    ++Seen[C.Message];
    Finding Fault = passOn(C, Level);
    for (StringRef Value : reverse(C.Values)) {
      auto Match = ByText.find(withoutMetadata(Value));
      if (Match == ByText.end())
        continue;
      size_t Turn = Turns[(C.Message + Match->first()).str()]++;
      Fault.Inst = Sound.original(Match->second[Turn % Match->second.size()]);
      break;
    }
    const Function *Original = Sound.original(&F);
    if (!Fault.Inst)
      Fault.Global = Original;

    // The back end can still be asked about the rest of a function whose only
    // fault is a call.
    if (Level == Severity::Error &&
        isa_and_present<IntrinsicInst>(Fault.Inst) && C.Values.size() == 1)
      R.Instructions.insert(Fault.Inst);
    else if (Level == Severity::Error && Original)
      R.Bodies.insert(Original);
    R.add(std::move(Fault));
  }
}

static const GlobalValue *globalIn(const Complaint &C, const Module &M) {
  for (StringRef Value : C.Values) {
    StringRef Name = Value.split('@').second;
    Name = Name.consume_front("\"") ? Name.split('"').first
                                    : Name.split(' ').first;
    if (const GlobalValue *Global = M.getNamedValue(Name))
      return Global;
  }
  return nullptr;
}

void check::runVerifier(Report &R) {
  SoundModule Sound(R);
  const Module &M = Sound.get();
  std::string Text;
  raw_string_ostream OS(Text);
  bool Broken = verifyModule(M, &OS, &R.BrokenDebugInfo);
  if (!Broken && !R.BrokenDebugInfo)
    return;
  // LLVM drops faulty debug info when it reads a file.
  Severity Level = !Broken && R.Options.At == Stage::File ? Severity::Warning
                                                          : Severity::Error;

  ModuleSlotTracker Slots(&M);
  StringMap<unsigned> Seen;
  for (const Function &F : M)
    verifyOne(R, Sound, F, Level, Slots, Seen);

  for (const Complaint &C : complaintsIn(Text)) {
    if (unsigned &Count = Seen[C.Message]) {
      --Count;
      continue;
    }
    Finding Fault = passOn(C, Level);
    Fault.Global = Sound.original(globalIn(C, M));
    if (!Fault.Global && !C.Values.empty())
      Fault.Message += ": " + Fault.Found;
    R.add(std::move(Fault));
  }
}
