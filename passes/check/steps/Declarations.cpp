//===- Declarations.cpp - Check the name and signature of declarations ----===//
//
// A declaration that is not right today may have been right once. Only LLVM's
// upgrader knows, and it crashes on types that it does not expect, so it is
// asked in the child process before anything is called a mistake.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "passes/check/Wording.h"
#include "passes/check/probe/Child.h"
#include "passes/check/probe/Probe.h"
#include "passes/check/rules/Advice.h"
#include "passes/check/rules/Names.h"
#include "passes/check/rules/OperandRules.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// How many suffixes \p Name has, if \p ID takes another number.
static std::string wrongSuffixCount(StringRef Name, Intrinsic::ID ID,
                                    LLVMContext &C) {
  Overloads Has = suffixTypes(Name, ID, C);
  size_t Takes = Signature(ID, C).numOverloads();
  // The suffix of a named type may have any number of parts.
  if (Has.size() == Takes || is_contained(Has, nullptr))
    return "";
  return formatv("the name has {0} and {1} takes {2}",
                 countOf(Has.size(), "type suffix", "type suffixes"),
                 Intrinsic::getBaseName(ID), Takes);
}

static Finding wrongSignature(const Function &F, Intrinsic::ID ID) {
  LLVMContext &C = F.getContext();
  FunctionType *Ty = F.getFunctionType();
  Signature Rules(ID, C);
  Overloads Choice = Rules.guess(Ty, suffixTypes(writtenName(F), ID, C));
  SmallVector<Mismatch> Faults = Rules.compare(Ty, Choice);

  SmallVector<std::string> Reasons;
  for (const Mismatch &Fault : Faults)
    Reasons.push_back(Fault.Message);
  if (std::string Count = wrongSuffixCount(writtenName(F), ID, C);
      !Count.empty())
    Reasons.push_back(Count);

  SmallVector<std::string> Fixes;
  if (std::optional<std::string> Sibling = siblingWithTypeOf(ID, F))
    Fixes.push_back("this signature is that of " + *Sibling);
  if (std::string Right = nearestDeclaration(ID, F); !Right.empty())
    Fixes.push_back("write " + Right);

  Mismatch First = Faults.empty() ? Mismatch() : Faults.front();
  return {.Kind = FindingKind::WrongSignature,
          .Global = &F,
          .Argument = First.Argument,
          .Message = spell(F) + ": " + join(Reasons, "; "),
          .Expected = First.Expected,
          .Found = First.Found,
          .Fix = join(Fixes, "; or else ")};
}

static Finding wrongSuffix(const Function &F, Intrinsic::ID ID,
                           const std::string &Proper, Stage At) {
  SmallVector<StringRef> Strays = straysOf(writtenName(F), ID);
  std::string Reason = wrongSuffixCount(writtenName(F), ID, F.getContext());
  if (!Strays.empty())
    Reason = quote(("." + Strays.front()).str()) + " is not a type suffix";
  else if (Reason.empty())
    Reason = "the suffix does not match the types";
  return {.Kind = FindingKind::WrongSuffix,
          .Global = &F,
          .Message = formatv("{0}: {1}; {2} {3}", spell(F), Reason,
                             At == Stage::File ? "this is read as"
                                               : "these types make it",
                             Proper),
          .Expected = Proper,
          .Found = spell(F),
          .Fix = "name it " + Proper};
}

static Finding unknownName(const Function &F) {
  StringRef Name = writtenName(F);
  Finding Result{.Kind = FindingKind::UnknownIntrinsic,
                 .Global = &F,
                 .Message = spell(F) + " is not an intrinsic",
                 .Expected = "the name of an intrinsic",
                 .Found = spell(F)};
  if (std::optional<StringRef> Advice = adviceIfRemoved(Name)) {
    Result.Kind = FindingKind::RemovedIntrinsic;
    Result.Message = spell(F) + " has been removed from LLVM";
    Result.Fix = *Advice;
    return Result;
  }

  // An intrinsic with no overloads is found only by its exact name.
  for (StringRef Stem = Name; Stem.count('.') > 1;) {
    Stem = Stem.rsplit('.').first;
    if (!nameWithTypeOf(Intrinsic::lookupIntrinsicID(Stem), F))
      continue;
    Result.Kind = FindingKind::WrongSuffix;
    Result.Message += formatv(": {0} takes no suffix", Stem);
    Result.Expected = Stem;
    Result.Fix = "remove " + quote(Name.substr(Stem.size()));
    return Result;
  }

  SmallVector<std::string> Fitting, Others;
  for (Intrinsic::ID ID : spelledLike(Name)) {
    // An intrinsic is its own nearest sibling.
    std::optional<std::string> Fit = siblingWithTypeOf(ID, F);
    if (!Fit)
      Others.push_back(Intrinsic::getBaseName(ID).str());
    else if (!is_contained(Fitting, *Fit))
      Fitting.push_back(*Fit);
  }
  if (const auto &Names = Fitting.empty() ? Others : Fitting; !Names.empty()) {
    Result.Expected = listOf(Names, "or");
    Result.Fix = "did you mean " + Result.Expected + '?';
  }
  return Result;
}

static Finding outdated(const Function &F, const Upgrade &To, Stage At) {
  std::string Found = declaration(writtenName(F), F.getFunctionType());
  std::string Outcome = "which LLVM upgrades when it reads a file";
  if (To.Is == Upgrade::Broken)
    Outcome = "but not with these types or operands, which break the upgrade";
  else if (At != Stage::File)
    Outcome = "and nothing upgrades a module that is built in memory";
  return {.Kind = FindingKind::OutdatedIntrinsic,
          .Global = &F,
          .Message = spell(F) + " is an outdated form, " + Outcome,
          .Expected = To.Form.empty() ? "a current intrinsic" : To.Form,
          .Found = Found,
          .Fix = To.Form.empty() ? "" : "the current form is " + To.Form};
}

static Finding definition(const Function &F) {
  return {.Kind = FindingKind::IntrinsicBody,
          .Global = &F,
          .Message = spell(F) + " has a body, but names that start with "
                                "'llvm.' may only be declared",
          .Expected = "a declaration",
          .Found = "a definition",
          .Fix = "remove the body, or rename the function"};
}

static Finding foreign(const Function &F, Intrinsic::ID ID) {
  std::string Target = printable(F.getParent()->getTargetTriple().str());
  return {.Kind = FindingKind::ForeignIntrinsic,
          .Global = &F,
          .Message =
              formatv("{0} is an intrinsic of {1}, but the target is {2}",
                      spell(F), targetOf(ID), Target),
          .Expected = "an intrinsic of " + Target,
          .Found = "an intrinsic of " + targetOf(ID).str(),
          .Fix = formatv("call it only when compiling for {0}", targetOf(ID))};
}

/// What the upgrader makes of each of \p Suspects, with its real operands.
static std::vector<Upgrade> askUpgrader(Report &R,
                                        ArrayRef<const Function *> Suspects) {
  ProbeModule Probes(R.M);
  std::vector<Function *> Stand;
  for (const Function *F : Suspects)
    Stand.push_back(&Probes.declare(*F, hiddenName(*F)));
  for (auto [F, Callee] : zip(Suspects, Stand)) {
    CallShapes Seen;
    for (const Use &U : F->uses()) {
      const auto *Call = dyn_cast<CallBase>(U.getUser());
      if (Call && R.holds(*Call) && Call->isCallee(&U) &&
          Call->getFunctionType() == F->getFunctionType() &&
          !invalidOperand(*Call) && Seen.insert(*Call).second)
        Probes.add(*Call, *Callee);
    }
  }

  Expected<Reply> Answer = askChild({Job::Upgrade, R.Options}, Probes.module());
  if (!Answer) {
    R.notChecked("whether LLVM upgrades the faulty declarations",
                 Answer.takeError());
    return std::vector<Upgrade>(Suspects.size());
  }
  Answer->Upgrades.resize(Suspects.size());
  return std::move(Answer->Upgrades);
}

/// Reports \p F, which is not current, given what the upgrader makes of it.
static void report(Report &R, const Function &F, const Upgrade &To) {
  Stage At = R.Options.At;
  Intrinsic::ID ID = idOf(F);
  std::optional<std::string> Proper = nameWithTypeOf(ID, F);
  auto Add = [&](Finding Fault, Repair How, bool Harmless) {
    Fault.Level = Harmless ? Severity::Warning : Severity::Error;
    R.add(std::move(Fault));
    R.Declarations[&F] = How;
  };

  // The verifier looks at a declaration only through its calls.
  bool Unused = F.use_empty();
  if (To.Is == Upgrade::Works)
    Add(outdated(F, To, At), Repair::Upgrade,
        Unused || At == Stage::File || Proper == writtenName(F));
  else if (To.Is == Upgrade::Broken && (!ID || Proper))
    Add(outdated(F, To, At), Repair::Ignore, Unused);
  else if (!ID)
    Add(unknownName(F), Repair::Ignore, Unused);
  else if (!Proper)
    Add(wrongSignature(F, ID), Repair::Ignore, Unused);
  else if (*Proper != writtenName(F))
    Add(wrongSuffix(F, ID, *Proper, At), Repair::Rename,
        Unused || At == Stage::File);
}

void check::checkDeclarations(Report &R) {
  std::vector<const Function *> Suspects;
  for (const Function &F : R.M) {
    if (!F.isIntrinsic())
      continue;
    if (!F.isDeclaration()) {
      R.add(definition(F));
      R.Declarations[&F] = Repair::Ignore;
      continue;
    }

    Intrinsic::ID ID = idOf(F);
    std::optional<std::string> Proper = nameWithTypeOf(ID, F);
    if (Proper && !F.use_empty() && isForeign(ID, R.M.getTargetTriple()))
      R.add(foreign(F, ID));

    if (Proper && isDbgInfoIntrinsic(ID)) {
      // These become records, which no probe could show and no back end minds.
      if (F.use_empty())
        continue;
      StringRef Record = Intrinsic::getBaseName(ID).rsplit('.').second;
      report(R, F, {Upgrade::Works, formatv("a #dbg_{0} record", Record)});
      R.Declarations[&F] = Repair::Ignore;
    } else if (!Proper || isUpgraded(F, *Proper) ||
               (*Proper != writtenName(F) &&
                !straysOf(writtenName(F), ID).empty())) {
      Suspects.push_back(&F);
    } else if (*Proper != writtenName(F)) {
      report(R, F, {});
    }
  }
  if (Suspects.empty())
    return;
  for (auto [F, To] : zip(Suspects, askUpgrader(R, Suspects)))
    report(R, *F, To);
}
