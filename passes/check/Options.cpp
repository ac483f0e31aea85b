//===- Options.cpp - Fill in the options of a check -----------------------===//

#include "Wording.h"
#include "strait/Check.h"

#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

Machine Machine::of(const TargetMachine &TM) {
  return {TM.getTargetCPU().str(),
          TM.getTargetFeatureString().str(),
          TM.Options.MCOptions.ABIName,
          TM.getOptLevel(),
          TM.Options.FloatABIType,
          TM.getRelocationModel(),
          TM.getCodeModel(),
          TM.Options.VecLib,
          TM.useEmulatedTLS()};
}

Error CheckOptions::parse(StringRef Parameters) {
  for (StringRef Word : split(Parameters, ';')) {
    if (Word == "werror") {
      WarningsAreErrors = true;
    } else if (Word == "no-operands") {
      Operands = false;
    } else if (Word == "no-backend") {
      Backend = false;
    } else if (Word.consume_front("backend=")) {
      BackendProgram = Word;
    } else if (Word.consume_front("disable=")) {
      if (Error E = parseFindingKind(Word).moveInto(Disabled.emplace_back()))
        return E;
    } else if (!Word.empty()) {
      return createStringError(
          "strait-check has no parameter " + quote(Word) +
          "; it has werror, disable=NAME, no-operands, no-backend and "
          "backend=PATH");
    }
  }
  return Error::success();
}
