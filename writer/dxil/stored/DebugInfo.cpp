//===- DebugInfo.cpp - Carry a shader's debug info through passes ---------===//
//
// The ILDB part is a second module with the same code. Nothing checks that it
// still is the same, so the DXIL part stays the truth and only borrows from it.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/stored/DebugInfo.h"

#include "writer/dxil/container/Bitcode.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/stored/Fingerprint.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace strait::dxil {

/// LLVM 3.7 allowed a piece that is the whole variable.
static void mendPiece(DbgVariableRecord &Variable) {
  auto Piece = Variable.getExpression()->getFragmentInfo();
  if (Piece && !Piece->OffsetInBits &&
      Piece->SizeInBits == Variable.getVariable()->getSizeInBits())
    Variable.setExpression(DIExpression::get(
        Variable.getContext(),
        Variable.getExpression()->getElements().drop_back(3)));
}

static void adoptFunction(Function &From, Function &To) {
  ValueToValueMapTy Same;
  for (auto [Old, New] : zip_equal(From.args(), To.args()))
    Same[&Old] = &New;
  for (auto [Old, New] : zip_equal(instructions(From), instructions(To)))
    Same[&Old] = &New;

  DISubprogram *Own = From.getSubprogram();
  To.setSubprogram(Own);
  // DXC does not say where it has inlined the initialisers of globals.
  auto IsHere = [&](const DILocation *At) {
    return At && At->getInlinedAtScope()->getSubprogram() == Own;
  };
  for (auto [Old, New] : zip_equal(instructions(From), instructions(To))) {
    if (Own && Old.getDebugLoc())
      New.setDebugLoc(IsHere(Old.getDebugLoc())
                          ? Old.getDebugLoc().get()
                          : DILocation::get(To.getContext(), 0, 0, Own));
    for (DbgVariableRecord &Variable :
         make_early_inc_range(filterDbgVars(New.cloneDebugInfoFrom(&Old)))) {
      if (!IsHere(Variable.getDebugLoc())) {
        Variable.eraseFromParent();
        continue;
      }
      mendPiece(Variable);
      for (Value *Location : to_vector(Variable.location_ops())) {
        Value *Twin = isa<ConstantInt, ConstantFP>(Location)
                          ? Location
                          : static_cast<Value *>(Same.lookup(Location));
        Variable.replaceVariableLocationOp(
            Location, Twin ? Twin : UndefValue::get(Location->getType()));
      }
    }
  }
}

void adoptDebugInfo(const Part &Debug, Module &M) {
  auto Source = expectedToStdOptional(readDebugProgram(Debug, M.getContext()));
  if (!Source)
    return;
  SmallVector<std::pair<Function *, Function *>> Pairs;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    Function *Twin = (*Source)->getFunction(F.getName());
    if (!Twin || Twin->arg_size() != F.arg_size() ||
        fingerprint(*Twin) != fingerprint(F))
      return;
    Pairs.emplace_back(Twin, &F);
  }

  for (auto [Twin, F] : Pairs)
    adoptFunction(*Twin, *F);
  for (GlobalVariable &Global : M.globals())
    if (GlobalVariable *Twin = (*Source)->getNamedGlobal(Global.getName()))
      Global.copyMetadata(Twin, 0);
  for (NamedMDNode &Named : (*Source)->named_metadata())
    if (isDebugMetadata(Named.getName())) {
      NamedMDNode *Own = M.getOrInsertNamedMetadata(Named.getName());
      Own->clearOperands();
      for (MDNode *Node : Named.operands())
        Own->addOperand(Node);
    }
  if (verifyModule(M))
    removeDebugInfo(M);
}

void removeDebugInfo(Module &M) {
  StripDebugInfo(M);
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    if (isDebugMetadata(Named.getName()))
      M.eraseNamedMetadata(&Named);
  for (Function &F : make_early_inc_range(M))
    if (F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();
}

} // namespace strait::dxil
