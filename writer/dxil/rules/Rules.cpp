//===- Rules.cpp - The rules that a signed shader keeps -------------------===//

#include "writer/dxil/rules/Rules.h"

#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Subobjects.h"

using namespace llvm;

namespace strait::dxil {

static void checkNamedMetadata(const Subject &Checked, Violations &Out) {
  constexpr StringLiteral Known[] = {"dx.version",     "dx.valver",
                                     "dx.shaderModel", "dx.entryPoints",
                                     "dx.resources",   TypeAnnotationsName,
                                     "dx.viewIdState", PayloadAnnotationsName,
                                     "dx.targetTypes"};
  for (const NamedMDNode &Named : Checked.M.named_metadata())
    if (StringRef Name = Named.getName();
        Name.starts_with("dx.") && !isDebugMetadata(Name))
      Out.require(is_contained(Known, Name) ||
                      Name == (Checked.S.isLibrary() ? SubobjectsName
                                                     : RootSignatureName),
                  nullptr, "Meta.Known", "this shader can have no !" + Name);
}

Error checkRules(const Subject &Checked) {
  Violations Out(Checked.M);
  checkCode(Checked, Out);
  checkNamedMetadata(Checked, Out);
  for (const Entry &E : Checked.S.Entries)
    checkEntry(Checked, E, Out);
  checkResources(Checked.S, Out);
  return joinErrors(Out.take(), checkAnnotations(Checked.M, Checked.S));
}

} // namespace strait::dxil
