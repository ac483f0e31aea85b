//===- Fingerprint.cpp - Tell whether a shader has changed ----------------===//

#include "writer/dxil/stored/Fingerprint.h"

#include "llvm/ADT/StableHashing.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace strait::dxil {

namespace {
/// LLVM's StructuralHash overlooks flags, indices, initialisers and metadata.
class Fingerprint {
public:
  void addFunction(const Function &F);
  void addValue(const Value *V);
  void addMetadata(const Metadata *Root);
  uint64_t result() const { return stable_hash_combine(Words); }

private:
  void addText(StringRef Text) { Words.push_back(xxh3_64bits(Text)); }
  /// Numbers things as they first appear. Returns whether this one is new.
  bool addIdentity(const void *Thing);

  SmallVector<stable_hash, 256> Words;
  DenseMap<const void *, unsigned> Numbers;
};
} // namespace

bool Fingerprint::addIdentity(const void *Thing) {
  auto [Entry, IsNew] = Numbers.try_emplace(Thing, Numbers.size());
  Words.push_back(Entry->second);
  return IsNew;
}

void Fingerprint::addValue(const Value *V) {
  if (!addIdentity(V))
    return;
  Words.append({V->getValueID(), V->getType()->getTypeID(),
                V->getType()->getScalarSizeInBits()});
  if (isa<GlobalValue>(V))
    addText(V->getName());
  else if (const auto *Parameter = dyn_cast<Argument>(V))
    Words.push_back(Parameter->getArgNo());
  else if (const auto *Integer = dyn_cast<ConstantInt>(V))
    Words.push_back(Integer->getLimitedValue());
  else if (const auto *Real = dyn_cast<ConstantFP>(V))
    Words.push_back(Real->getValue().bitcastToAPInt().getLimitedValue());
  else if (const auto *Data = dyn_cast<ConstantDataSequential>(V))
    addText(Data->getRawDataValues());
  else if (const auto *Compound = dyn_cast<Constant>(V))
    for (const Value *Operand : Compound->operands())
      addValue(Operand);
}

void Fingerprint::addFunction(const Function &F) {
  addValue(&F);
  for (const BasicBlock &Block : F) {
    addValue(&Block);
    for (const Instruction &I : Block) {
      addValue(&I);
      Words.push_back(I.getRawSubclassOptionalData());
      for (const Value *Operand : I.operands())
        addValue(Operand);
      if (const auto *Compare = dyn_cast<CmpInst>(&I))
        Words.push_back(Compare->getPredicate());
      else if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
        append_range(Words, Extract->indices());
      else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
        append_range(Words, Shuffle->getShuffleMask());
      else if (const auto *Atomic = dyn_cast<AtomicRMWInst>(&I))
        Words.push_back(Atomic->getOperation());
      else if (const auto *Phi = dyn_cast<PHINode>(&I))
        for (const BasicBlock *From : Phi->blocks())
          addValue(From);
    }
  }
}

void Fingerprint::addMetadata(const Metadata *Root) {
  SmallVector<const Metadata *> Work = {Root};
  while (!Work.empty()) {
    const Metadata *Next = Work.pop_back_val();
    if (!addIdentity(Next) || !Next)
      continue;
    if (const auto *Text = dyn_cast<MDString>(Next))
      addText(Text->getString());
    else if (const auto *Wrapped = dyn_cast<ValueAsMetadata>(Next))
      addValue(Wrapped->getValue());
    else if (const auto *Node = dyn_cast<MDNode>(Next))
      append_range(Work, Node->operands());
  }
}

uint64_t fingerprint(const Function &F) {
  Fingerprint Hash;
  Hash.addFunction(F);
  return Hash.result();
}

uint64_t fingerprint(const Module &M) {
  Fingerprint Hash;
  for (const GlobalVariable &Global : M.globals())
    if (Global.hasInitializer())
      Hash.addValue(Global.getInitializer());
  for (const Function &F : M)
    if (!F.isDeclaration())
      Hash.addFunction(F);
  for (StringRef Name : {"dx.shaderModel", "dx.entryPoints"})
    if (const NamedMDNode *Named = M.getNamedMetadata(Name))
      for (const MDNode *Node : Named->operands())
        Hash.addMetadata(Node);
  return Hash.result();
}

} // namespace strait::dxil
