//===- Wording.cpp - How messages name the parts of a module --------------===//

#include "Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace strait;

std::string check::printable(StringRef Text) {
  bool Unicode = json::isUTF8(Text);
  std::string Result;
  for (char C : Text)
    if (isPrint(C) || (Unicode && !isASCII(C)))
      Result += C;
    else
      Result += '\\' + toHex(StringRef(&C, 1));
  return Result;
}

std::string check::quote(StringRef Text) {
  return '\'' + printable(Text) + '\'';
}

std::string check::spell(const Type *Ty) {
  std::string Text;
  raw_string_ostream OS(Text);
  Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

std::string check::spell(const Function &F) {
  return printable(writtenName(F));
}

std::string check::describe(const Value &V) {
  if (const auto *Parameter = dyn_cast<Argument>(&V))
    return V.hasName() ? "parameter %" + printable(V.getName())
                       : "parameter " + utostr(Parameter->getArgNo() + 1);
  if (const auto *I = dyn_cast<Instruction>(&V))
    return V.hasName() ? '%' + printable(V.getName())
                       : "the result of " + quote(I->getOpcodeName());
  std::string Text;
  raw_string_ostream OS(Text);
  V.printAsOperand(OS, /*PrintType=*/false);
  return Text;
}

std::string check::declaration(StringRef Name, const FunctionType *Ty) {
  SmallVector<std::string> Parameters;
  for (Type *Parameter : Ty->params())
    Parameters.push_back(spell(Parameter));
  if (Ty->isVarArg())
    Parameters.push_back("...");
  return formatv("declare {0} @{1}({2})", spell(Ty->getReturnType()),
                 printable(Name), join(Parameters, ", "));
}

std::string check::argument(unsigned Index) {
  return "argument " + utostr(Index + 1);
}

std::string check::countOf(size_t N, StringRef One, StringRef Many) {
  return formatv("{0} {1}", N, N == 1 ? One : Many);
}

std::string check::listOf(ArrayRef<std::string> Items, StringRef Last) {
  if (Items.size() < 2)
    return join(Items, "");
  return formatv("{0} {1} {2}", join(Items.drop_back(), ", "), Last,
                 Items.back());
}

std::string check::spell(const SourcePosition &At) {
  return printable(At.File) + (At.Line ? ':' + utostr(At.Line) : "") +
         (At.Column ? ':' + utostr(At.Column) : "");
}

std::string check::positionOf(const Finding &F) {
  if (std::optional<SourcePosition> At = F.sourcePosition())
    return spell(*At) + ": ";
  const GlobalValue *Place = F.function() ? F.function() : F.Global;
  if (!Place)
    return "";
  std::string In = "in " + quote(Place->getName());
  bool Say = F.function() && !StringRef(F.Message).contains(In);
  return printable(Place->getParent()->getSourceFileName()) + ": " +
         (Say ? In + ": " : "");
}
