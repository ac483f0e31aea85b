//===- Overlap.cpp - Tests on entry that streams stay apart ---------------===//

#include "Overlap.h"
#include "passes/narrow/rewrite/Emit.h"

#include "llvm/IR/Module.h"

namespace strait::narrow {

Overlap testOverlap(const LoopContext &C, Value *Iterations, unsigned Lanes) {
  IRBuilderBase &B = C.B;
  const Memory &Mem = C.Counted.Mem;
  Overlap Result = {B.getTrue(), B.getTrue()};
  bool CanCoincide = false;
  for (auto [First, Second] : Mem.Tests) {
    const Stream &X = Mem.Streams[First], &Y = Mem.Streams[Second];
    Type *Ty = C.T.F.getDataLayout().getIndexType(C.Starts[First]->getType());
    auto Number = [&](int64_t Value) {
      return ConstantInt::getSigned(Ty, Value, /*ImplicitTrunc=*/true);
    };

    // Streams that keep their distance can only meet within a step.
    Value *Span = B.CreateZExtOrTrunc(Iterations, Ty);
    if (X.Stride == Y.Stride)
      Span = B.CreateBinaryIntrinsic(Intrinsic::umin, Span, Number(Lanes));
    Value *Moves = B.CreateSub(Span, Number(1));
    // The bytes of each stream are [Low, Low + Size).
    auto Low = [&](const Stream &S, Value *Start) {
      Value *Back = B.CreateMul(Moves, Number(std::min<int64_t>(S.Stride, 0)));
      Value *Address =
          B.CreateAdd(B.CreatePtrToInt(Start, Ty), Number(S.Begin));
      return B.CreateAdd(Address, Back);
    };
    auto Size = [&](const Stream &S) {
      return B.CreateAdd(B.CreateMul(Moves, Number(std::abs(S.Stride))),
                         Number(S.End - S.Begin));
    };
    // They overlap if Y's last byte is less than both sizes past X's first.
    Value *SizeX = Size(X), *Reach = B.CreateSub(Size(Y), Number(1));
    Value *LowX = Low(X, C.Starts[First]);
    // The address of an access that is never made may be poison.
    Value *Distance =
        B.CreateFreeze(B.CreateSub(Low(Y, C.Starts[Second]), LowX));
    Value *Last = B.CreateAdd(Distance, Reach);
    Value *Passes = B.CreateICmpUGE(Last, B.CreateAdd(SizeX, Reach));
    Result.None = both(B, Result.None, Passes);
    if (Mem.canCoincide(First, Second)) {
      CanCoincide = true;
      Passes = B.CreateOr(Passes, B.CreateIsNull(Distance));
    }
    Result.Harmless = both(B, Result.Harmless, Passes);
  }
  return {Result.None, CanCoincide ? Result.Harmless : nullptr};
}

} // namespace strait::narrow
