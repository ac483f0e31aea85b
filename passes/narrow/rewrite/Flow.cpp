//===- Flow.cpp - New blocks ahead of a loop ------------------------------===//

#include "Flow.h"
#include "passes/narrow/facts/Marks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace strait::narrow {

bool ensurePreheader(Loop &L, const Facts &Known) {
  return !L.getLoopPreheader() &&
         InsertPreheaderForLoop(&L, &Known.dominators(), &Known.loops(),
                                nullptr, /*PreserveLCSSA=*/false);
}

BasicBlock *isolateLoop(Loop &L, const Facts &Known) {
  DominatorTree &DT = Known.dominators();
  LoopInfo &Loops = Known.loops();
  ensurePreheader(L, Known);
  formDedicatedExitBlocks(&L, &DT, &Loops, nullptr, /*PreserveLCSSA=*/false);
  formLCSSA(L, DT, &Loops, &Known.evolution());
  return L.getLoopPreheader();
}

Flow::Flow(Loop &L, IRBuilderBase &B, const Facts &Known)
    : Scalar(SplitBlock(L.getLoopPreheader(),
                        L.getLoopPreheader()->getTerminator(),
                        &Known.dominators(), &Known.loops(), nullptr, "wide")),
      B(B), Known(Known), Open(L.getParentLoop()),
      Blocks({Scalar->getSinglePredecessor()}) {
  Blocks.front()->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Blocks.front());
}

BasicBlock *Flow::create(const Twine &Name) {
  return BasicBlock::Create(B.getContext(), Name, Scalar->getParent(), Scalar);
}

void Flow::enter(BasicBlock *Block) {
  Block->moveBefore(Scalar);
  if (Open)
    Open->addBasicBlockToLoop(Block, Known.loops());
  Blocks.push_back(Block);
  B.SetInsertPoint(Block);
}

void Flow::require(Value *Condition, BasicBlock *Otherwise, const Twine &Name) {
  BasicBlock *Next = create(Name);
  B.CreateCondBr(Condition, Next, Otherwise);
  enter(Next);
}

void Flow::openLoop(const Twine &Name) {
  Loop *New = Known.loops().AllocateLoop();
  if (Open)
    Open->addChildLoop(New);
  else
    Known.loops().addTopLevelLoop(New);
  Open = New;
  BasicBlock *Header = create(Name);
  B.CreateBr(Header);
  enter(Header);
}

void Flow::closeLoop(Value *Again, BasicBlock *Exit) {
  LLVMContext &Context = B.getContext();
  auto Property = [&](StringRef Name) {
    return MDNode::get(Context, MDString::get(Context, Name));
  };
  MDNode *Vectorised =
      MDNode::get(Context, {MDString::get(Context, "llvm.loop.isvectorized"),
                            ConstantAsMetadata::get(B.getInt32(1))});
  B.CreateCondBr(Again, Open->getHeader(), Exit)
      ->setMetadata(LLVMContext::MD_loop,
                    makePostTransformationMetadata(
                        Context, nullptr, {},
                        {Property(NarrowedLoop), Vectorised,
                         Property("llvm.loop.unroll.disable")}));
  Open = Open->getParentLoop();
}

void Flow::finish() {
  SmallVector<DominatorTree::UpdateType> Updates;
  for (BasicBlock *Block : Blocks)
    for (BasicBlock *To :
         SmallSetVector<BasicBlock *, 2>(from_range, successors(Block)))
      if (Block != Blocks.front() || To != Scalar)
        Updates.push_back({DominatorTree::Insert, Block, To});
  if (!is_contained(successors(Blocks.front()), Scalar))
    Updates.push_back({DominatorTree::Delete, Blocks.front(), Scalar});
  Known.dominators().applyUpdates(Updates);
}

} // namespace strait::narrow
