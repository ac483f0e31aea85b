//===- CountBlocks.cpp - Count how often each block of a shader runs ------===//
//
//   strait dxil opt in.dxil -o out.dxil --passes=count-blocks
//       --load-pass-plugin=build/lib/CountBlocks.so
//
// Bind a zeroed raw buffer at u0 in space 1000. Word N is then the number of
// threads that entered block N, in the order that `strait dxil unpack` prints.
//
//===----------------------------------------------------------------------===//

#include "strait/DXILBuilder.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using strait::dxil::Op;
using strait::dxil::RawBuffer;

namespace {
struct CountBlocks : PassInfoMixin<CountBlocks> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Expected<RawBuffer> Counts =
        RawBuffer::add(M, "BlockCounts", /*Register=*/0, /*Space=*/1000);
    if (!Counts) {
      M.getContext().emitError(toString(Counts.takeError()));
      return PreservedAnalyses::all();
    }

    uint32_t Offset = 0;
    for (Function &F : M) {
      Value *Handle = nullptr;
      for (BasicBlock &Block : F) {
        IRBuilder<> B(&Block, Block.getFirstNonPHIOrDbgOrAlloca());
        if (Block.isEntryBlock())
          Handle = Counts->createHandle(B);
        Value *Add = B.getInt32(0), *Unused = UndefValue::get(B.getInt32Ty());
        createOp(
            B, Op::AtomicBinOp, B.getInt32Ty(),
            {Handle, Add, B.getInt32(Offset), Unused, Unused, B.getInt32(1)});
        Offset += 4;
      }
    }
    return PreservedAnalyses::none();
  }
};
} // namespace

static void registerPass(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "count-blocks")
          Passes.addPass(CountBlocks());
        return Name == "count-blocks";
      });
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "CountBlocks", "1", registerPass};
}
