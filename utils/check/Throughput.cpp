//===- Throughput.cpp - Time checks 1 to 3 beside the verifier ------------===//
//
// The module has a million calls of a dozen intrinsics, in random order.
//
//===----------------------------------------------------------------------===//

#include "strait/Check.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

#include <ctime>
#include <random>

using namespace llvm;

static void fill(Module &M) {
  constexpr unsigned NumFunctions = 10000, CallsInEach = 100;
  IRBuilder<> B(M.getContext());
  Type *Int = B.getInt32Ty(), *Vector = FixedVectorType::get(B.getFloatTy(), 4);
  auto *Ty =
      FunctionType::get(B.getVoidTy(), {Int, Vector, B.getPtrTy()}, false);
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (unsigned N = 0; N < NumFunctions; ++N) {
    Function *F = Function::Create(Ty, GlobalValue::ExternalLinkage, "f", M);
    B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
    Value *I = F->getArg(0), *V = F->getArg(1), *P = F->getArg(2);
    const std::pair<Intrinsic::ID, SmallVector<Value *>> Calls[] = {
        {Intrinsic::smax, {I, I}},
        {Intrinsic::fshl, {I, I, I}},
        {Intrinsic::ctpop, {I}},
        {Intrinsic::ctlz, {I, B.getTrue()}},
        {Intrinsic::abs, {I, B.getFalse()}},
        {Intrinsic::x86_sse42_crc32_32_32, {I, I}},
        {Intrinsic::fma, {V, V, V}},
        {Intrinsic::sqrt, {V}},
        {Intrinsic::x86_sse_cmp_ps, {V, V, B.getInt8(1)}},
        {Intrinsic::x86_sse41_round_ps, {V, B.getInt32(9)}},
        {Intrinsic::memcpy, {P, P, I, B.getFalse()}},
        {Intrinsic::prefetch,
         {P, B.getInt32(0), B.getInt32(3), B.getInt32(1)}}};
    for (unsigned K = 0; K < CallsInEach; ++K) {
      const auto &[ID, Arguments] = Calls[Random() % std::size(Calls)];
      B.CreateIntrinsic(Arguments[0] == P ? B.getVoidTy()
                                          : Arguments[0]->getType(),
                        ID, Arguments);
    }
    B.CreateRetVoid();
  }
}

static double millisecondsOf(function_ref<bool()> Passes) {
  std::clock_t Start = std::clock();
  if (!Passes())
    reportFatalInternalError("the module should be clean");
  return 1000.0 * static_cast<double>(std::clock() - Start) / CLOCKS_PER_SEC;
}

int main() {
  LLVMContext Context;
  Module M("", Context);
  M.setTargetTriple(Triple("x86_64-unknown-linux-gnu"));
  fill(M);
  strait::CheckOptions Options;
  Options.Operands = Options.Backend = false;

  double Stock = INFINITY, Ours = INFINITY;
  for (int Round = 0; Round < 5; ++Round) {
    Stock = std::min(Stock, millisecondsOf([&] { return !verifyModule(M); }));
    Ours = std::min(Ours, millisecondsOf([&] {
                      return strait::checkModule(M, Options).empty();
                    }));
  }
  outs() << formatv("a million calls: verifier {0:F0} ms, checks 1 to 3 "
                    "{1:F0} ms, {2:F1}x as fast\n",
                    Stock, Ours, Stock / Ours);
}
