//===- Subtarget.cpp - What a function is compiled for --------------------===//

#include "Subtarget.h"

#include "passes/check/Wording.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

Subtarget::Subtarget(const Lab &Bench, const Function &F)
    : Target(F.getParent()->getTargetTriple()), CPU(Bench.cpuOf(F)),
      Features(Bench.featuresOf(F)),
      Info(Bench.backend().createMCSubtargetInfo(Target, CPU, Features)) {
  for (const SubtargetSubTypeKV &P : Info->getAllProcessorDescriptions())
    Processors.push_back({P.Key, closureOf(P.Implies.getAsBitset())});
}

FeatureBitset Subtarget::closureOf(FeatureBitset Bits) const {
  for (FeatureBitset Before; Before != Bits;) {
    Before = Bits;
    for (const SubtargetFeatureKV &Feature : Info->getAllProcessorFeatures())
      if (Bits.test(Feature.Value))
        Bits |= Feature.Implies.getAsBitset();
  }
  return Bits;
}

std::string Subtarget::inWords() const {
  return printable((CPU.empty() ? "the default CPU" : CPU) +
                   (Features.empty() ? "" : " with " + Features));
}

std::string check::addToCaller(ArrayRef<std::string> Flags) {
  return formatv("add \"{0}\" to the target features of {1}", join(Flags, ","),
                 CallerMark);
}
