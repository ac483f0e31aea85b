//===- Explain.cpp - Describe one intrinsic -------------------------------===//

#include "Wording.h"
#include "passes/check/rules/Advice.h"
#include "passes/check/rules/Immediates.h"
#include "passes/check/rules/Names.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

static Error noSuchIntrinsic(StringRef Name) {
  SmallVector<std::string> Near;
  for (Intrinsic::ID ID : spelledLike(Name))
    Near.push_back(Intrinsic::getBaseName(ID).str());
  std::string Advice =
      Near.empty() ? "" : "; did you mean " + listOf(Near, "or") + '?';
  if (std::optional<StringRef> Removed = adviceIfRemoved(Name))
    Advice = " any more: " + Removed->str();
  return createStringError(quote(Name) + " is not an intrinsic" + Advice);
}

Expected<std::string> strait::explainIntrinsic(StringRef Given) {
  Given.consume_front("@");
  std::string Name = (Given.starts_with("llvm.") ? "" : "llvm.") + Given.str();
  Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Name);
  if (!ID)
    return noSuchIntrinsic(Name);

  LLVMContext Context;
  Module M("", Context);
  Signature Rules(ID, Context);
  FunctionType *Example =
      Rules.instantiate(Rules.guess(nullptr, suffixTypes(Name, ID, Context)));
  SmallVector<Immediate> Immediates;
  if (Example)
    Immediates = immediatesOf(ID, Example);

  std::string Text;
  raw_string_ostream OS(Text);
  OS << Intrinsic::getBaseName(ID);
  for (unsigned Slot : seq(Rules.numOverloads()))
    OS << ".<T" << Slot + 1 << '>';
  OS << '\n';
  for (unsigned Place : seq(Rules.numPlaces())) {
    OS << "  " << left_justify(Rules.nameOf(Place), 13);
    if (std::optional<unsigned> Slot = Rules.overloadAt(Place))
      OS << 'T' << *Slot + 1 << ", overloaded: ";
    OS << Rules.ruleOf(Place);
    for (const Immediate &Rule : Immediates)
      if (Rule.Argument == Rules.argumentAt(Place))
        OS << (Rule.MustBeConstant ? ", a constant" : ",")
           << (Rule.Range ? ' ' + spell(*Rule.Range) : "");
    OS << '\n';
  }
  if (Rules.isVarArg())
    OS << "  " << left_justify("...", 13) << "any further arguments\n";
  OS << (Rules.numOverloads()
             ? "The name ends in one suffix for each overloaded type, as in\n"
             : "It is not overloaded, so the name takes no suffix:\n");
  if (Example)
    OS << "  " << declaration(mangle(ID, *Rules.match(Example), M), Example)
       << '\n';
  return Text;
}
