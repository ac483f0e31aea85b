//===- ResourceRules.cpp - Rules for declared resources -------------------===//

#include "writer/dxil/rules/Rules.h"

using namespace llvm;

namespace strait::dxil {

static void checkResource(const Resource &R, const Shader &S, Violations &Out) {
  auto Require = [&](bool Holds, const char *Rule, const char *What) {
    if (!Holds)
      Out.add(nullptr, Rule, "the resource at " + R.binding() + " " + What);
  };
  Require(R.ID == &R - S.resources(R.Class).data(), "Meta.DenseResIDs",
          "must have its place in its list as its ID");
  Require(R.Count == 1 || R.Declared->isArrayTy(), "Meta.WellFormed",
          "must be declared as an array");
  Require(R.Bytes <= MostConstantBytes, "Sm.CBufferSize",
          "is larger than 65536 bytes");
  if (R.Class == ResourceClass::CBuffer)
    Require((R.Declared->isArrayTy() ? R.Declared->getArrayElementType()
                                     : R.Declared)
                ->isStructTy(),
            "Sm.CBufferTemplateTypeMustBeStruct", "must be a struct");
  if (R.Class != ResourceClass::SRV && R.Class != ResourceClass::UAV)
    return;
  bool IsCube = R.Kind == ResourceKind::TextureCube ||
                R.Kind == ResourceKind::TextureCubeArray;
  Require(R.Kind > ResourceKind::Invalid && R.Kind < ResourceKind::NumEntries &&
              R.Kind != ResourceKind::CBuffer &&
              R.Kind != ResourceKind::Sampler &&
              !(IsCube && R.Class == ResourceClass::UAV),
          "Sm.InvalidResourceKind", "cannot be of this kind");
  Require(!R.Samples || isMultisampled(R.Kind), "Sm.SampleCountOnlyOn2DMS",
          "cannot have a number of samples");
  if (isTyped(R.Kind) || R.Kind == ResourceKind::TBuffer ||
      R.Kind == ResourceKind::RTAccelerationStructure)
    Require(inMask(maskOf(ElementType::I16, ElementType::U16, ElementType::I32,
                          ElementType::U32, ElementType::I64, ElementType::U64,
                          ElementType::F16, ElementType::F32, ElementType::F64,
                          ElementType::SNormF32, ElementType::UNormF32),
                   R.Component),
            "Sm.InvalidResourceCompType", "cannot have this type of component");
  if (isTyped(R.Kind))
    Require(R.elementType() && S.sizeOf(R.elementType()) <= 16,
            "Meta.TextureType",
            "must be a struct whose first field has at most 16 bytes");
  Require(R.Stride <= 2048 && (R.Stride % 4 == 0 || S.hasNative16Bit()),
          "Meta.StructBufAlignment",
          "needs a stride that is a multiple of 4, and at most 2048");
  Require(!R.Counter || (R.Kind == ResourceKind::StructuredBuffer &&
                         !R.Coherent && !R.ReorderCoherent),
          "Sm.CounterOnlyOnStructBuf", "cannot have a counter");
  Require(!R.Ordered || S.Kind == Stage::Pixel || S.isLibrary(),
          "Sm.ROVOnlyInPS", "is rasterizer-ordered outside a pixel shader");
  Require(!R.ReorderCoherent || S.Minor >= 9,
          "Instr.ReorderCoherentRequiresSM69", "needs shader model 6.9");
}

static void checkOverlaps(ArrayRef<Resource> Resources, Violations &Out) {
  SmallVector<const Resource *> Bound;
  for (const Resource &R : Resources)
    if (R.Lower != Unbounded)
      Bound.push_back(&R);
  llvm::sort(Bound, [](const Resource *Left, const Resource *Right) {
    return std::tie(Left->Space, Left->Lower, Left->ID) <
           std::tie(Right->Space, Right->Lower, Right->ID);
  });
  for (size_t Index = 1; Index < Bound.size(); ++Index)
    if (const Resource *Left = Bound[Index - 1], *Right = Bound[Index];
        Left->Space == Right->Space && Right->Lower <= Left->upper())
      Out.add(nullptr, "Sm.ResourceRangeOverlap",
              "the resources at " + Left->binding() + " and " +
                  Right->binding() + " overlap");
}

void checkResources(const Shader &S, Violations &Out) {
  for (const Resource &R : S.allResources())
    checkResource(R, S, Out);
  for (const auto &Resources : S.Resources)
    checkOverlaps(Resources, Out);
}

} // namespace strait::dxil
