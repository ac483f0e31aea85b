//===- Disguise.cpp - Keep LLVM's readers away from an intrinsic ----------===//

#include "Disguise.h"

#include "passes/check/rules/Names.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

void check::disguise(Function &F) {
  F.setName((Disguise + F.getName().substr(Disguise.size())).str());
}

std::string check::trueName(const Function &F) {
  return ("llvm." + F.getName().substr(Disguise.size())).str();
}

void check::reveal(Function &F) {
  F.setName(trueName(F));
  if (Intrinsic::ID ID = idOf(F); F.isDeclaration() && nameWithTypeOf(ID, F))
    F.setAttributes(
        Intrinsic::getAttributes(F.getContext(), ID, F.getFunctionType()));
}
