//===- Callers.cpp - Which functions reach a value ------------------------===//

#include "writer/dxil/model/Callers.h"

using namespace llvm;

namespace strait::dxil {

SmallSetVector<const Function *, 8> functionsUsing(const Value &V) {
  SmallSetVector<const Function *, 8> Functions;
  SmallVector<const User *> Work(V.users());
  while (!Work.empty()) {
    const User *U = Work.pop_back_val();
    if (const auto *I = dyn_cast<Instruction>(U))
      Functions.insert(I->getFunction());
    else if (!isa<GlobalValue>(U))
      append_range(Work, U->users());
  }
  return Functions;
}

void addCallers(SmallSetVector<const Function *, 8> &Functions) {
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    Functions.insert_range(functionsUsing(*Functions[Next]));
}

SmallSetVector<const Function *, 8> calleesFirst(const Module &M) {
  SmallDenseMap<const Function *, unsigned> CalleesLeft;
  for (const Function &F : M)
    if (!F.isDeclaration())
      for (const Function *Caller : functionsUsing(F))
        ++CalleesLeft[Caller];
  SmallSetVector<const Function *, 8> Order;
  for (const Function &F : M)
    if (!F.isDeclaration() && !CalleesLeft.contains(&F))
      Order.insert(&F);
  for (size_t Next = 0; Next < Order.size(); ++Next)
    for (const Function *Caller : functionsUsing(*Order[Next]))
      if (!--CalleesLeft[Caller])
        Order.insert(Caller);
  return Order;
}

} // namespace strait::dxil
