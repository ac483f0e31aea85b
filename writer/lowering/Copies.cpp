//===- Copies.cpp - Lowering that leaves a module as it was ---------------===//

#include "writer/lowering/Copies.h"

#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

Copies::~Copies() {
  Withdrawn.clear();
  for (size_t Added = M.size() - NumFunctions; Added; --Added)
    M.getFunctionList().pop_back();
}

Metadata *Copies::copyOf(Metadata *MD) const {
  if (auto *Local = dyn_cast<LocalAsMetadata>(MD))
    return ValueAsMetadata::get(copyOf(Local->getValue()));
  auto *List = dyn_cast<DIArgList>(MD);
  if (!List)
    return MD;
  SmallVector<ValueAsMetadata *> Values;
  for (Metadata *Value : List->getArgs())
    Values.push_back(cast<ValueAsMetadata>(copyOf(Value)));
  return DIArgList::get(M.getContext(), Values);
}

Value *Copies::copyOf(Value *V) const {
  if (auto *Wrapped = dyn_cast<MetadataAsValue>(V))
    return MetadataAsValue::get(M.getContext(), copyOf(Wrapped->getMetadata()));
  return isa<Instruction, Argument, BasicBlock>(V) ? Locals.at(V) : V;
}

/// Makes a fresh clone refer to the other clones.
void Copies::redirect(Instruction &I) const {
  for (Use &Operand : I.operands())
    if (!isa<Constant>(Operand))
      Operand = copyOf(Operand);
  if (auto *Phi = dyn_cast<PHINode>(&I))
    for (auto [Index, From] : enumerate(Phi->blocks()))
      Phi->setIncomingBlock(Index, cast<BasicBlock>(copyOf(From)));
  for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
    Record.setRawLocation(copyOf(Record.getRawLocation()));
    if (Value *Address = Record.isDbgAssign() ? Record.getAddress() : nullptr)
      Record.setAddress(copyOf(Address));
  }
}

Function &Copies::add(const Function &F,
                      MutableArrayRef<Instruction *> Tracked) {
  Function &Copy =
      *Function::Create(F.getFunctionType(), GlobalValue::PrivateLinkage,
                        F.getAddressSpace(), "", &M);
  Copy.setAttributes(F.getAttributes());
  Copy.setSubprogram(F.getSubprogram());
  Locals.clear();
  auto Pair = [&](const Value &Old, Value &New) {
    Locals[&Old] = &New;
    if (Old.hasName())
      New.setName(Old.getName());
  };
  for (auto [Old, New] : zip_equal(F.args(), Copy.args()))
    Pair(Old, New);
  for (const BasicBlock &Block : F) {
    BasicBlock *NewBlock = BasicBlock::Create(M.getContext(), "", &Copy);
    Pair(Block, *NewBlock);
    for (const Instruction &I : Block) {
      Instruction *New = I.clone();
      New->insertInto(NewBlock, NewBlock->end());
      if (I.DebugMarker)
        New->cloneDebugInfoFrom(&I);
      Pair(I, *New);
    }
  }
  for (Instruction &I : instructions(Copy))
    redirect(I);
  for (Instruction *&I : Tracked)
    I = cast<Instruction>(copyOf(I));
  return Copy;
}

void Copies::withdraw(Function &Copy) {
  Copy.removeFromParent();
  Withdrawn.emplace_back(&Copy);
}
