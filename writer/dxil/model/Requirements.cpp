//===- Requirements.cpp - What a shader's code asks of a device -----------===//
//
// The validator recomputes all of this and demands equality, so a cautious
// answer is as wrong as a careless one. Where an older validator overlooked a
// feature, a module made for that version must overlook it too.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/model/Requirements.h"

#include "writer/dxil/model/Barriers.h"
#include "writer/dxil/model/Callers.h"
#include "writer/dxil/model/Handles.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Subobjects.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace strait::dxil {

/// The flags that state an intent, and that no code implies.
constexpr uint64_t DeclaredFlags =
    flag::DisableOptimizations | flag::DisableMathRefactoring |
    flag::ForceEarlyDepthStencil | flag::AllResourcesBound |
    flag::LEVEL9ComparisonFiltering | flag::ROVs | flag::NativeLowPrecisionMode;

uint64_t featuresOf(uint64_t Flags) {
  uint64_t Features = 0;
  uint64_t MinimumPrecision = flag::LowPrecisionPresent, NativeLowPrecision = 0;
  if (Flags & flag::NativeLowPrecisionMode)
    std::swap(MinimumPrecision, NativeLowPrecision);
  auto Add = [&](dxbc::FeatureFlags Feature, uint64_t Flag) {
    if (Flags & Flag)
      Features |= to_underlying(Feature);
  };
  Add(dxbc::FeatureFlags::MinimumPrecision, MinimumPrecision);
  Add(dxbc::FeatureFlags::NativeLowPrecision, NativeLowPrecision);
#define SHADER_FEATURE_FLAG(FeatureBit, Bit, Name, Text)                       \
  Add(dxbc::FeatureFlags::Name, flag::Name & ~flag::UsesDerivatives);
#include "llvm/BinaryFormat/DXContainerConstants.def"
  return Features | (Flags & (flag::UsesDerivatives | flag::RequiresGroup))
                        << 1;
}

/// Whether a library's handle is made from an element of an array.
static bool indexesArray(const OpCall &Maker) {
  if (Maker.Opcode != Op::CreateHandleForLib)
    return false;
  const auto *Load = dyn_cast<LoadInst>(Maker[1]);
  const auto *Symbol =
      Load ? dyn_cast<GlobalVariable>(Load->getPointerOperand()) : nullptr;
  return !Symbol || Symbol->getValueType() != Load->getType();
}

/// The UAV behind a handle, as far as the validator follows it.
static std::optional<HandleInfo> uavOf(const Value *Handle, const Shader &S) {
  SmallPtrSet<const Value *, 4> Seen;
  while (isa<PHINode, SelectInst>(Handle) && Seen.insert(Handle).second)
    Handle = cast<User>(Handle)->getOperand(isa<SelectInst>(Handle));
  OpCall Maker(Handle);
  std::optional<HandleInfo> Info = describeHandle(Handle, S);
  if (!Info || Info->Class != ResourceClass::UAV || indexesArray(Maker))
    return std::nullopt;
  if (Maker.Opcode != Op::AnnotateHandle || indexesArray(OpCall(Maker[1])))
    Info->Binding = nullptr;
  return Info;
}

static uint64_t flagsOfTypes(const Instruction &I) {
  uint64_t Flags = 0;
  auto Add = [&](const Type *Ty) {
    if (Ty->isDoubleTy())
      Flags |= flag::Doubles;
    else if (Ty->isHalfTy())
      Flags |= flag::LowPrecisionPresent;
    else if (const auto *Integer = dyn_cast<IntegerType>(Ty))
      Flags |= Integer->getBitWidth() == 64   ? flag::Int64Ops
               : Integer->getBitWidth() == 16 ? flag::LowPrecisionPresent
                                              : uint64_t(0);
    else if (Ty->isPointerTy() &&
             Ty->getPointerAddressSpace() == GroupSharedSpace)
      Flags |= flag::RequiresGroup;
  };
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return 0;
  Add(I.getType());
  for (const Value *Operand : I.operands())
    Add(Operand->getType());
  if ((Flags & flag::Doubles) &&
      (I.getOpcode() == Instruction::FDiv ||
       isa<UIToFPInst, SIToFPInst, FPToUIInst, FPToSIInst>(I)))
    Flags |= flag::DX11_1_DoubleExtensions;
  if ((Flags & flag::Int64Ops) && isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    Flags |= flag::AtomicInt64OnGroupShared;
  return Flags;
}

static uint64_t flagsOfSignatures(const Entry &E, const Shader &S) {
  const Signature &In = E.Signatures[Input], &Out = E.Signatures[Output];
  auto PicksLayer = [&](const Signature &Elements, uint32_t Stages) {
    return inMask(Stages, E.Kind) &&
           (Elements.has(SemanticKind::ViewPortArrayIndex) ||
            Elements.has(SemanticKind::RenderTargetArrayIndex));
  };
  constexpr uint32_t Tessellation = maskOf(Stage::Hull, Stage::Domain);
  uint64_t Flags = 0;
  if (PicksLayer(In, maskOf(Stage::Geometry) |
                         (S.Validator >= 4 ? Tessellation : 0)) ||
      PicksLayer(Out, maskOf(Stage::Vertex) | Tessellation))
    Flags |= flag::ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer;
  if (In.has(SemanticKind::ShadingRate) || Out.has(SemanticKind::ShadingRate))
    Flags |= flag::ShadingRate;
  if (In.has(SemanticKind::Barycentrics))
    Flags |= flag::Barycentrics;
  if (E.Kind == Stage::Pixel && Out.has(SemanticKind::StencilRef))
    Flags |= flag::StencilRef;
  return Flags;
}

namespace {
class Collector {
public:
  Collector(const Module &M, const Shader &S) : M(M), S(S) {}
  Requirements run();

private:
  void addFunction(const Function &F);
  void addFlags(const OpCall &Call, uint64_t TypeFlags, uint64_t &Flags);
  void addModelAndStages(const OpCall &Call, uint64_t TypeFlags,
                         Needs &N) const;
  void addToCallers(const Function &F);
  void addEntry(const Entry *E, Needs &N) const;
  uint64_t flagsOfResources() const;

  const Module &M;
  const Shader &S;
  Requirements Result;
  /// What validators before 1.8 give every function.
  uint64_t Everywhere = 0;
};
} // namespace

void Collector::addFlags(const OpCall &Call, uint64_t TypeFlags,
                         uint64_t &Flags) {
  auto Add = [&](uint64_t Flag, bool Condition = true) {
    Flags |= Condition ? Flag : 0;
  };
  auto AddOffsets = [&](unsigned First) {
    for (unsigned Index : seq(First, First + 3))
      Add(flag::AdvancedTextureOps, !isa<Constant>(Call[Index]));
  };
  Add(flag::WaveOps, Call.has(trait::Wave));
  Add(flag::RequiresGroup,
      Call.has(trait::Wave) && Call.Info->Stages == GroupStages);
  Add(flag::UsesDerivatives, Call.has(trait::Derivative));
  Add(flag::SamplerFeedback, Call.has(trait::Feedback));
  switch (Call.Opcode) {
  case Op::CheckAccessFullyMapped:
    return Add(flag::TiledResources);
  case Op::Msad:
    return Add(flag::DX11_1_ShaderExtensions);
  case Op::Fma:
    return Add(flag::DX11_1_DoubleExtensions, TypeFlags & flag::Doubles);
  case Op::InnerCoverage:
    return Add(flag::InnerCoverage);
  case Op::ViewID:
    return Add(flag::ViewID);
  case Op::AttributeAtVertex:
    return Add(flag::Barycentrics);
  case Op::AllocateRayQuery:
  case Op::AllocateRayQuery2:
  case Op::GeometryIndex:
    return Add(flag::Raytracing_Tier_1_1);
  case Op::StartVertexLocation:
  case Op::StartInstanceLocation:
    return Add(flag::ExtendedCommandInfo);
  case Op::TextureStoreSample:
    return Add(flag::WriteableMSAATextures | flag::AdvancedTextureOps);
  case Op::SampleCmpLevel:
  case Op::TextureGatherRaw:
    return Add(flag::AdvancedTextureOps);
  case Op::CreateHandleFromHeap:
    return Add(Call.constant(2) == 0U ? flag::ResourceDescriptorHeapIndexing
                                      : flag::SamplerDescriptorHeapIndexing);
  case Op::Barrier:
  case Op::BarrierByMemoryType:
  case Op::BarrierByMemoryHandle:
  case Op::BarrierByNodeRecordHandle:
    return Add(flag::RequiresGroup, barrierNeedsGroup(Call));
  case Op::CreateHandle:
  case Op::CreateHandleForLib:
  case Op::AnnotateHandle:
    if (auto UAV = uavOf(Call.Call, S); UAV && S.Validator >= 8) {
      Add(flag::ResMayNotAlias);
      Add(flag::WriteableMSAATextures, isMultisampled(UAV->Kind));
    }
    return;
  case Op::TextureLoad:
    AddOffsets(6);
    [[fallthrough]];
  case Op::BufferLoad:
    if (auto UAV = uavOf(Call[1], S))
      Add(flag::TypedUAVLoadAdditionalFormats,
          S.Validator == 0 || (isTyped(UAV->Kind) && UAV->Components > 1));
    return;
  case Op::AtomicBinOp:
  case Op::AtomicCompareExchange:
    if (auto UAV = uavOf(Call[1], S); UAV && (TypeFlags & flag::Int64Ops)) {
      Add(flag::AtomicInt64OnTypedResource, isTyped(UAV->Kind));
      Add(flag::AtomicInt64OnHeapResource, !UAV->Binding);
      Result.Atomic64.insert(UAV->Binding);
    }
    return;
  case Op::SampleLevel:
  case Op::SampleCmpLevelZero:
    return AddOffsets(7);
  case Op::Sample:
  case Op::SampleBias:
  case Op::SampleGrad:
  case Op::SampleCmp:
  case Op::SampleCmpBias:
  case Op::SampleCmpGrad: {
    AddOffsets(7);
    const Value *Clamp = Call[Call.Call->arg_size() - 1];
    const auto *Level = dyn_cast<ConstantFP>(Clamp);
    Add(flag::TiledResources, S.Validator >= 8 && !isa<UndefValue>(Clamp) &&
                                  !(Level && Level->isZero()));
    // The validator lets the last of these in a function decide.
    Flags &= ~flag::SampleCmpWithGradientOrBias;
    return Add(flag::SampleCmpWithGradientOrBias, Call.Info->Minor == 8);
  }
  default:
    return;
  }
}

/// Whether dx.op.barrier can say the same as a barrier by memory type.
static bool hasOldSpelling(const OpCall &Barrier) {
  using namespace barrier;
  uint64_t Memory = Barrier.constant(1).value_or(0),
           Meaning = Barrier.constant(2).value_or(0);
  return !barrierNeedsNode(Barrier) && Meaning < ReorderScope &&
         ((Memory & GroupSharedMemory) || (Meaning & GroupSync) ||
          ((Memory & UAVMemory) && Meaning));
}

void Collector::addModelAndStages(const OpCall &Call, uint64_t TypeFlags,
                                  Needs &N) const {
  constexpr uint32_t Library = maskOf(Stage::Library);
  uint32_t Stages = Call.Info->Stages;
  bool Translated = S.isLibrary() && Call.has(trait::Translated);
  unsigned Minor = 0;
  if (S.Validator < 8 && Call.has(trait::Derivative))
    Stages &= ~maskOf(Stage::Compute, Stage::Mesh, Stage::Amplification);
  if (S.Validator < 5) {
    if (Call.has(trait::Wave))
      Stages = maskOf(Stage::Mesh) - 1;
  } else if (isBarrier(Call)) {
    Translated = Translated && hasOldSpelling(Call);
    if (Call.constant(2).value_or(0) & barrier::ReorderScope &&
        Call.Opcode != Op::BarrierByNodeRecordHandle) {
      Minor = 9;
      Stages &= Library | maskOf(Stage::RayGeneration);
    } else if (barrierNeedsNode(Call)) {
      Stages &= Library | maskOf(Stage::Node);
    } else if (barrierNeedsGroup(Call)) {
      Stages &= Library | GroupStages;
    }
  } else if (Call.Opcode == Op::AtomicBinOp ||
             Call.Opcode == Op::AtomicCompareExchange) {
    Minor = TypeFlags & flag::Int64Ops ? 6 : 0;
  } else if (S.Validator == 6 && Call.Info->Minor == 6) {
    Translated = false;
  }
  N.Minor = std::max({N.Minor, Minor, Translated ? 0U : Call.Info->Minor});
  N.Stages &= Stages;
}

void Collector::addFunction(const Function &F) {
  Needs N;
  N.Flags = Everywhere | (S.Flags & flag::NativeLowPrecisionMode);
  for (const Instruction &I : instructions(F)) {
    OpCall Call(&I);
    if (isa<CallInst>(I) && !Call)
      continue;
    uint64_t TypeFlags = flagsOfTypes(I);
    N.Flags |= TypeFlags;
    if (Call) {
      addFlags(Call, TypeFlags, N.Flags);
      addModelAndStages(Call, TypeFlags, N);
    }
  }
  if (const Entry *E = S.entryOf(F))
    N.Flags |= flagsOfSignatures(*E, S);
  if ((N.Flags & flag::UsesDerivatives) && inMask(MeshStages, S.Kind))
    N.Flags |= flag::DerivativesInMeshAndAmpShaders;
  if (S.Validator < 6)
    N.Flags &= ~flag::Barycentrics;
  if (S.Validator < 8)
    N.Flags &= ~(flag::UsesDerivatives | flag::RequiresGroup);
  if (S.Validator < 9)
    N.Flags &= ~flag::SamplerFeedback;
  Result.Functions[&F] = N;
}

void Collector::addToCallers(const Function &F) {
  Needs Callee = Result.Functions[&F];
  for (const Function *Caller : functionsUsing(F)) {
    Needs &N = Result.Functions[Caller];
    N.Flags |= Callee.Flags;
    N.Stages &= Callee.Stages;
    N.Minor = std::max(N.Minor, Callee.Minor);
  }
}

void Collector::addEntry(const Entry *E, Needs &N) const {
  auto Raise = [&](unsigned Minor, bool Condition) {
    N.Minor = std::max(N.Minor, Condition ? Minor : 0);
  };
  Stage Kind = E ? E->Kind : Stage::Library;
  Stage Newest = S.Validator < 5   ? Stage::Callable
                 : S.Validator < 8 ? Stage::Amplification
                                   : Stage::Node;
  N.Stages &= Kind == Stage::Library ? 2 * maskOf(Newest) - 1 : maskOf(Kind);
  Raise(1, N.Flags & (flag::ViewID | flag::Barycentrics));
  Raise(2, (N.Flags & flag::LowPrecisionPresent) && S.hasNative16Bit());
  if (S.Validator < 8)
    return;

  bool IsMesh = inMask(MeshStages, Kind);
  bool Derivatives = N.Flags & flag::UsesDerivatives;
  if (IsMesh && Derivatives)
    N.Flags |= flag::DerivativesInMeshAndAmpShaders;
  Raise(3, inMask(RayStages, Kind));
  Raise(4, N.Flags & flag::ShadingRate);
  Raise(5, IsMesh ||
               (N.Flags & (flag::Raytracing_Tier_1_1 | flag::SamplerFeedback)));
  Raise(6, (Derivatives && (IsMesh || Kind == Stage::Compute)) ||
               (E && E->MinWave));
  Raise(6, N.Flags & (flag::AtomicInt64OnTypedResource |
                      flag::AtomicInt64OnGroupShared |
                      flag::AtomicInt64OnHeapResource |
                      flag::ResourceDescriptorHeapIndexing |
                      flag::SamplerDescriptorHeapIndexing));
  Raise(7, N.Flags & (flag::AdvancedTextureOps | flag::WriteableMSAATextures));
  Raise(8, N.Flags &
               (flag::SampleCmpWithGradientOrBias | flag::ExtendedCommandInfo));
  Raise(8, Kind == Stage::Node || (E && E->MaxWave));
}

uint64_t Collector::flagsOfResources() const {
  uint64_t Flags = 0, UAVs = 0;
  for (const Resource &R : S.allResources()) {
    if (isUntyped(R.Kind))
      Flags |= flag::EnableRawAndStructuredBuffers;
    if (R.Ordered)
      Flags |= flag::ROVs;
    if (R.Class == ResourceClass::UAV)
      UAVs += S.Validator < 6 ? 1 : R.Count;
  }
  uint32_t LateStages =
      S.Validator < 8
          ? ~maskOf(Stage::Compute, Stage::Pixel)
          : maskOf(Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry);
  if (UAVs > 8)
    Flags |= flag::Max64UAVs;
  if (UAVs && inMask(LateStages, S.Kind))
    Flags |= flag::UAVsAtEveryStage;
  return Flags;
}

static bool subobjectsNeedTier11(const Module &M) {
  constexpr uint32_t AllowAdditions = 4;
  const NamedMDNode *List = M.getNamedMetadata(SubobjectsName);
  MetadataReader Metadata(M);
  return List && any_of(List->operands(), [&](const MDNode *Node) {
           Fields Subobject = Metadata.read(Node);
           uint32_t Kind = Subobject.number(1);
           return Kind == PipelineConfig1 ||
                  (Kind == StateObjectConfig &&
                   (Subobject.number(2) & AllowAdditions));
         });
}

Requirements Collector::run() {
  if (S.Validator < 8) {
    for (const Resource &R : S.resources(ResourceClass::UAV))
      Everywhere |=
          flag::ResMayNotAlias |
          (isMultisampled(R.Kind) ? flag::WriteableMSAATextures : uint64_t(0));
    if (S.Validator >= 5 && subobjectsNeedTier11(M))
      Everywhere |= flag::Raytracing_Tier_1_1;
  }
  auto Definitions = make_filter_range(
      M, [](const Function &F) { return !F.isDeclaration(); });
  for (const Function &F : Definitions)
    addFunction(F);
  if (S.Validator >= 8)
    for (const Function *F : calleesFirst(M))
      addToCallers(*F);
  for (const GlobalVariable &Global : M.globals())
    if (Global.getAddressSpace() == GroupSharedSpace) {
      auto Users = functionsUsing(Global);
      addCallers(Users);
      for (const Function *F : Users)
        Result.Functions[F].SharedBytes += S.sizeOf(Global.getValueType());
    }

  uint64_t Flags = (S.Flags & DeclaredFlags) | flagsOfResources();
  for (const Function &F : Definitions) {
    Needs &N = Result.Functions[&F];
    addEntry(S.entryOf(F), N);
    Flags |= N.Flags & ~(flag::UsesDerivatives | flag::RequiresGroup);
  }
  // That UAVs do not alias is the author's promise, which is not ours to make.
  // But the validator takes having no flags at all for that promise.
  if (S.Minor < 7 ||
      (!(S.Flags & flag::ResMayNotAlias) && Flags != flag::ResMayNotAlias))
    Flags &= ~flag::ResMayNotAlias;
  Result.Flags = Flags;
  return std::move(Result);
}

Requirements computeRequirements(const Module &M, const Shader &S) {
  return Collector(M, S).run();
}

} // namespace strait::dxil
