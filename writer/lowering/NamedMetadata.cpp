//===- NamedMetadata.cpp - Named metadata and module flags ----------------===//

#include "writer/lowering/NamedMetadata.h"

#include "writer/lowering/NVVM.h"
#include "writer/pointers/Statements.h"

#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static MDNode *moduleFlag(unsigned Behavior, StringRef Key, Metadata *Value,
                          LLVMContext &Context) {
  return MDNode::get(Context, {ConstantAsMetadata::get(ConstantInt::get(
                                   Type::getInt32Ty(Context), Behavior)),
                               MDString::get(Context, Key), Value});
}

/// A flag links with the format's own modules only if it merges as theirs do.
static const MDNode *oldFlag(const MDNode &Flag, Format Target) {
  unsigned Behavior =
      mdconst::extract<ConstantInt>(Flag.getOperand(0))->getZExtValue();
  StringRef Key = cast<MDString>(Flag.getOperand(1))->getString();
  Metadata *Value = Flag.getOperand(2);
  if (Key == "Dwarf Version" && !feature::Dwarf5.in(Target)) {
    Behavior = Module::Warning;
    // An older back end would put the new number on its old layout.
    if (auto *Version = mdconst::dyn_extract_or_null<ConstantInt>(Value);
        Version && Version->getValue().ugt(4))
      Value = ConstantAsMetadata::get(ConstantInt::get(Version->getType(), 4));
  }
  if (Behavior == Module::Min)
    Behavior = Key == "PIC Level" ? Module::Max : Module::Error;
  if (Behavior == Module::Max && !feature::MaxModuleFlags.in(Target))
    Behavior = Module::Error;
  return moduleFlag(Behavior, Key, Value, Flag.getContext());
}

std::vector<NamedList> writer::oldNamedMetadata(const Module &M,
                                                Format Target) {
  std::vector<NamedList> Lists;
  StringMap<size_t> Positions;
  auto Named = [&](StringRef Name) -> auto & {
    auto [It, IsNew] = Positions.try_emplace(Name, Lists.size());
    if (IsNew)
      Lists.push_back({Name, {}});
    return Lists[It->second].Operands;
  };

  for (const NamedMDNode &List : M.named_metadata()) {
    StringRef Name = List.getName();
    if (isOwnMetadata(Name))
      continue;
    if (Name == "llvm.linker.options" &&
        !feature::NamedLinkerOptions.in(Target)) {
      SmallVector<Metadata *> Options;
      for (const MDNode *Option : List.operands())
        Options.push_back(const_cast<MDNode *>(Option));
      if (!Options.empty())
        Named("llvm.module.flags")
            .push_back(moduleFlag(Module::AppendUnique, "Linker Options",
                                  MDNode::get(M.getContext(), Options),
                                  M.getContext()));
      continue;
    }
    auto &Operands = Named(Name);
    for (const MDNode *Operand : List.operands())
      Operands.push_back(Name == "llvm.module.flags" ? oldFlag(*Operand, Target)
                                                     : Operand);
  }
  if (auto Annotations = nvvmAnnotations(M); !Annotations.empty())
    append_range(Named("nvvm.annotations"), Annotations);
  if (const MDNode *Version = nvvmVersion(M))
    Named("nvvmir.version").push_back(Version);
  return Lists;
}
