//===- OperationRules.cpp - Rules for calls of dx.op functions ------------===//

#include "Pointers.h"
#include "Rules.h"

#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace strait::dxil {

namespace {
/// What an operation asks of the resource in its first argument.
struct ResourceUse {
  uint32_t Classes, Kinds;
  /// Whether the second argument is a sampler, and one that compares.
  std::optional<bool> Compares = std::nullopt;
  unsigned FirstOffset = 0, Offsets = 0;
  unsigned FirstValue = 0; ///< Of four, which a mask follows.
};

struct Shape {
  unsigned Dimensions, Coordinates, Offsets;
};
} // namespace

using Kinds = ResourceKind;
constexpr uint32_t Plain = maskOf(Kinds::Texture1D, Kinds::Texture1DArray,
                                  Kinds::Texture2D, Kinds::Texture2DArray);
constexpr uint32_t Cubes = maskOf(Kinds::TextureCube, Kinds::TextureCubeArray),
                   Volume = maskOf(Kinds::Texture3D);
constexpr uint32_t Multisampled =
    maskOf(Kinds::Texture2DMS, Kinds::Texture2DMSArray);
constexpr uint32_t Untyped = maskOf(Kinds::RawBuffer, Kinds::StructuredBuffer);
constexpr uint32_t Buffers =
    Untyped | maskOf(Kinds::TypedBuffer, Kinds::TBuffer);

constexpr uint32_t Integers = maskOf(ElementType::I16, ElementType::U16,
                                     ElementType::I32, ElementType::U32);

static std::optional<ResourceUse> resourceUseOf(Op Opcode) {
  constexpr uint32_t SRV = maskOf(ResourceClass::SRV),
                     UAV = maskOf(ResourceClass::UAV);
  constexpr uint32_t Gathered =
      Cubes | maskOf(Kinds::Texture2D, Kinds::Texture2DArray);
  switch (Opcode) {
  case Op::Sample:
  case Op::SampleBias:
  case Op::SampleLevel:
  case Op::SampleGrad:
    return {{SRV, Plain | Cubes | Volume, false, 7, 3}};
  case Op::SampleCmp:
  case Op::SampleCmpLevelZero:
  case Op::SampleCmpLevel:
  case Op::SampleCmpGrad:
  case Op::SampleCmpBias:
    return {{SRV, Plain | Cubes, true, 7, 3}};
  case Op::TextureGather:
    return {{SRV, Gathered, false, 7, 2}};
  case Op::TextureGatherCmp:
    return {{SRV, Gathered, true, 7, 2}};
  case Op::CalculateLOD:
    return {{SRV, Plain | Cubes | Volume}};
  case Op::TextureLoad:
    return {{SRV | UAV, Plain | Volume | Multisampled, std::nullopt, 6, 3}};
  case Op::TextureStore:
    return {{UAV, Plain | Volume | Multisampled, std::nullopt, 0, 0, 5}};
  case Op::BufferLoad:
    return {{SRV | UAV, Buffers}};
  case Op::BufferStore:
    return {{UAV, Buffers, std::nullopt, 0, 0, 4}};
  case Op::RawBufferLoad:
  case Op::RawBufferVectorLoad:
    return {{SRV | UAV, Untyped}};
  case Op::RawBufferStore:
    return {{UAV, Untyped, std::nullopt, 0, 0, 4}};
  case Op::RawBufferVectorStore:
    return {{UAV, Untyped}};
  case Op::GetDimensions:
    return {{SRV | UAV, Plain | Cubes | Volume | Multisampled | Buffers}};
  case Op::AtomicBinOp:
  case Op::AtomicCompareExchange:
    return {{UAV, ~0U}};
  case Op::BufferUpdateCounter:
    return {{UAV, maskOf(Kinds::StructuredBuffer)}};
  case Op::CBufferLoad:
  case Op::CBufferLoadLegacy:
    return {{maskOf(ResourceClass::CBuffer), ~0U}};
  case Op::HitObjectTraceRay:
    return {{SRV, maskOf(Kinds::RTAccelerationStructure)}};
  default:
    return std::nullopt;
  }
}

static Shape shapeOf(ResourceKind Kind) {
  switch (Kind) {
  case Kinds::Texture1D:
    return {1, 1, 1};
  case Kinds::Texture1DArray:
    return {1, 2, 1};
  case Kinds::Texture2D:
  case Kinds::Texture2DMS:
    return {2, 2, 2};
  case Kinds::Texture2DArray:
  case Kinds::Texture2DMSArray:
    return {2, 3, 2};
  case Kinds::Texture3D:
    return {3, 3, 3};
  case Kinds::TextureCube:
    return {3, 3, 0};
  case Kinds::TextureCubeArray:
    return {3, 4, 0};
  default:
    return {};
  }
}

/// The fields that getDimensions fills. The last counts levels or samples.
static uint32_t dimensionsOf(ResourceKind Kind) {
  if (inMask(Buffers, Kind))
    return 1;
  return 8 | maskTrailingOnes<uint32_t>(shapeOf(Kind).Coordinates -
                                        inMask(Cubes, Kind));
}

static bool readsOnly(const CallInst &Call, uint32_t Fields) {
  return all_of(Call.users(), [&](const User *U) {
    const auto *Field = dyn_cast<ExtractValueInst>(U);
    return Field && inMask(Fields, Field->getIndices().front());
  });
}

static OperandRoles rolesOf(const OpCall &Call, const ResourceUse &Use,
                            const HandleInfo &Target) {
  OperandRoles Roles;
  // The first few of a run of arguments are needed, and the others unused.
  auto Split = [&](unsigned First, unsigned Count, unsigned Needed) {
    Roles.Needed |= maskTrailingOnes<uint32_t>(Needed) << First;
    Roles.Unused |=
        (maskTrailingOnes<uint32_t>(Count) ^ maskTrailingOnes<uint32_t>(Needed))
        << First;
  };
  Shape Texture = shapeOf(Target.Kind);
  bool IsLoad = Call.Opcode == Op::TextureLoad,
       IsUAV = Target.Class == ResourceClass::UAV;
  if (Use.Compares)
    Split(3, 4, Texture.Coordinates);
  if (Call.Opcode == Op::CalculateLOD)
    Split(3, 3, Texture.Dimensions);
  if (Use.Offsets && IsLoad && IsUAV)
    Split(Use.FirstOffset, Use.Offsets, 0);
  else if (Use.Offsets && Texture.Offsets &&
           !isa<UndefValue>(Call[Use.FirstOffset]))
    Split(Use.FirstOffset, Use.Offsets, std::min(Use.Offsets, Texture.Offsets));
  else if (unsigned Free = Use.Offsets == 2 ? Texture.Offsets
                                            : std::max(Texture.Offsets, 1U);
           Use.Offsets)
    Split(Use.FirstOffset + Free, Use.Offsets - Free, 0);
  if (IsLoad && (IsUAV || isMultisampled(Target.Kind)))
    Split(2, 1, isMultisampled(Target.Kind));
  if (Use.Kinds == Buffers || Use.Kinds == Untyped)
    Split(3, 1, Target.Kind == Kinds::StructuredBuffer);
  if (Call.Opcode == Op::GetDimensions && inMask(Buffers, Target.Kind))
    Split(2, 1, 0);
  if (Call.Opcode == Op::RawBufferVectorStore)
    Split(4, 1, 1);
  if (Use.FirstValue)
    Split(Use.FirstValue, 4,
          countr_one(Call.constant(Use.FirstValue + 4).value_or(0) & 15));
  return Roles;
}

OperandRoles operandRoles(const OpCall &Call, const Shader &S) {
  OperandRoles Roles;
  if (std::optional<ResourceUse> Use = resourceUseOf(Call.Opcode))
    if (std::optional<HandleInfo> Target = describeHandle(Call[1], S))
      Roles = rolesOf(Call, *Use, *Target);
  // The operations from shader model 6.9 on take no undef, but for buffers'.
  if (Call.Info->Minor >= 9 && !Call.Info->Class.starts_with("rawBuffer"))
    Roles.Needed = ~0U;
  if (Call.Opcode == Op::LoadInput)
    if (const Entry *Owner = S.Owners.lookup(Call.Call->getFunction());
        Owner && inMask(maskOf(Stage::Vertex, Stage::Pixel), Owner->Kind))
      Roles.Unused = 1 << 4;
  return Roles;
}

void OperationRules::checkAvailable(const OpCall &Call, const Entry *Owner) {
  Stage Kind = Owner ? Owner->Kind : S.Kind;
  unsigned Minor = Call.Info->Minor;
  Type *Result = Call.Call->getType();
  bool IsRaw =
      Call.Opcode == Op::RawBufferLoad || Call.Opcode == Op::RawBufferStore;
  if (Call.has(trait::Derivative) && inMask(GroupStages, Kind))
    Minor = std::max(Minor, 6U);
  else if (Call.Info->Class.starts_with("atomic") && Result->isIntegerTy(64))
    Minor = 6;
  else if (IsRaw && (Result->isVoidTy() ? Call[4]->getType()
                                        : Result->getContainedType(0))
                            ->getScalarSizeInBits() == 64)
    Minor = 3;
  else if (Call.Opcode >= Op::IsNaN && Call.Opcode <= Op::IsNormal &&
           Call[1]->getType()->isHalfTy())
    Minor = 9;
  Out.require(Minor <= S.Minor, Call.Call, "Sm.Opcode",
              "this operation needs shader model 6." + Twine(Minor));
  if (!inMask(Call.Info->Stages, Kind))
    Out.add(Call.Call, "Sm.Opcode",
            "this " + stageName(Kind) + (Owner ? " shader" : "'s function") +
                " cannot use this operation");
}

void OperationRules::checkHandles(const OpCall &Call) {
  auto RequireIndex = [&](unsigned Argument, uint64_t Lower, uint64_t Upper) {
    if (std::optional<uint64_t> Index = Call.constant(Argument))
      Out.requireRange(*Index, Lower, Upper, Call.Call, "Instr.OpConstRange",
                       "the register");
  };
  switch (Call.Opcode) {
  case Op::CreateHandle:
    Out.require(!S.isLibrary() && S.Minor < 6, Call.Call,
                "Sm.OpcodeInInvalidFunction",
                "neither a library nor shader model 6.6 has createHandle");
    if (std::optional<HandleInfo> Made = describeHandle(Call.Call, S)) {
      RequireIndex(3, Made->Binding->Lower, Made->Binding->upper());
      return Out.require(Call.constant(3) ||
                             Made->Binding->Declared->isArrayTy(),
                         Call.Call, "Instr.OpConstRange",
                         "only an array of resources has a variable index");
    }
    return Out.add(Call.Call, "Instr.OpConstRange",
                   "!dx.resources lists no such resource");
  case Op::CreateHandleFromBinding:
    if (const Resource *Bound = resourceOf(Call, S))
      return RequireIndex(2, Bound->Lower, Bound->upper());
    return Out.add(Call.Call, "Instr.OpConstRange",
                   "!dx.resources lists no such range of registers");
  case Op::CreateHandleForLib:
    return Out.require(S.isLibrary(), Call.Call, "Sm.OpcodeInInvalidFunction",
                       "only a library has createHandleForLib");
  case Op::AnnotateHandle:
    if (std::optional<HandleInfo> Made = describeHandle(Call.Call, S))
      return Out.require(!Made->ReorderCoherent || S.Minor >= 9, Call.Call,
                         "Instr.ReorderCoherentRequiresSM69",
                         "these properties need shader model 6.9");
    return Out.add(Call.Call, "Instr.OpConstRange",
                   "these properties name no kind of resource");
  default:
    for (const Value *Argument : Call.Call->args())
      if (auto *Struct = dyn_cast<StructType>(Argument->getType());
          Struct && Struct->hasName() && Struct->getName().ends_with("Handle"))
        Out.require(Struct->getName() == "dx.types.Handle"
                        ? describeHandle(Argument, S).has_value()
                        : Call.has(trait::Handle) || !isa<Constant>(Argument),
                    Call.Call, "Instr.HandleNotFromCreateHandle",
                    "a handle must come straight from the call that makes it");
  }
}

void OperationRules::checkResourceUse(const OpCall &Call) {
  std::optional<ResourceUse> Use = resourceUseOf(Call.Opcode);
  std::optional<HandleInfo> Target =
      Use ? describeHandle(Call[1], S) : std::nullopt;
  if (!Target)
    return;
  auto Require = [&](bool Holds, const char *Rule, const char *What) {
    Out.require(Holds, Call.Call, Rule, What);
  };
  if (!inMask(Use->Classes, Target->Class) || !inMask(Use->Kinds, Target->Kind))
    return Require(false, "Instr.ResourceKind",
                   "this operation does not suit its resource");
  bool IsLOD = Call.Opcode == Op::CalculateLOD;
  if (std::optional<HandleInfo> Sampler =
          Use->Compares || IsLOD ? describeHandle(Call[2], S) : std::nullopt)
    Require(
        Sampler->Class == ResourceClass::Sampler &&
            (Sampler->ComparisonOrCounter == Use->Compares.value_or(false) ||
             (IsLOD && S.Minor >= 8)),
        "Instr.SamplerModeForSample",
        "this operation does not suit its sampler");
  if (Use->Compares && Use->Offsets == 3)
    Require(inMask(Floats | (S.Minor >= 7 && !*Use->Compares ? Integers : 0),
                   Target->Component),
            "Instr.SampleCompType",
            "this operation cannot sample this type of component");
  if (Call.Opcode == Op::GetDimensions)
    Require(readsOnly(*Call.Call, dimensionsOf(Target->Kind)),
            "Instr.UndefResultForGetDimension",
            "a size is read that this kind of resource lacks");
  if (Use->Offsets == 3 && S.Minor < 7)
    for (unsigned Index : seq(Use->FirstOffset, Use->FirstOffset + 3)) {
      auto *Offset = dyn_cast<ConstantInt>(Call[Index]);
      Require(
          isa<UndefValue>(Call[Index]) ||
              (Offset && Offset->getValue().isSignedIntN(4)),
          "Instr.TextureOffset",
          "before shader model 6.7 an offset must be a constant from -8 to 7");
    }
  if (Use->FirstValue) {
    uint64_t Mask = Call.constant(Use->FirstValue + 4).value_or(0);
    Require(Mask == 15 ||
                (inMask(Untyped, Target->Kind) && Mask < 15 && isMask_64(Mask)),
            "Instr.WriteMaskGapForUAV",
            "a store's mask must have no gap, and must be full for a typed "
            "resource");
  }
  if (std::optional<uint64_t> Index = Call.constant(2);
      Index && Target->Class == ResourceClass::CBuffer && Target->Bytes)
    Require(int32_t(*Index * (Call.Opcode == Op::CBufferLoad ? 1 : 16)) <
                int64_t(Target->Bytes),
            "Instr.CBufferOutOfBound",
            "this reads past the end of its constant buffer");
  if (Call.Opcode == Op::BufferUpdateCounter) {
    Require(Target->ComparisonOrCounter,
            "Instr.BufferUpdateCounterOnResHasCounter",
            "this buffer has no counter");
    if (OpCall(Call[1]).Opcode == Op::CreateHandle)
      Require(CounterSteps.try_emplace(Target->Binding, *Call.constant(2))
                      .first->second == Call.constant(2),
              "Instr.OnlyOneAllocConsume",
              "a counter may go up or down, but not both");
  }
}

void OperationRules::checkSignatureUse(const OpCall &Call, const Entry *Owner) {
  std::optional<SignatureKind> Kind = signatureOf(Call.Opcode);
  if (Kind ? Call.Opcode == Op::LoadPatchConstant
           : !is_contained({Op::Coverage, Op::InnerCoverage, Op::ViewID,
                            Op::OutputControlPointID},
                           Call.Opcode))
    return;
  if (!Owner)
    return Out.add(Call.Call, "Instr.SignatureOperationNotInEntry",
                   "only an entry point can use its signature");
  bool InPatchFunction = Call.Call->getFunction() == Owner->PatchFunction;
  if (!Kind)
    return Out.require(
        Call.Opcode != Op::OutputControlPointID || !InPatchFunction, Call.Call,
        "Sm.OpcodeInInvalidFunction", "a patch has no control point's number");
  const Signature &Elements = Owner->Signatures[*Kind];
  if (*Call.constant(1) >= Elements.size())
    return Out.add(Call.Call, "Instr.OpConstRange",
                   "the signature has no such element");
  const Element &E = Elements[*Call.constant(1)];
  uint64_t Column = *Call.constant(3);
  Out.requireRange(Call.constant(2).value_or(0), 0, E.Rows - 1, Call.Call,
                   "Instr.OperandRange", "the row");
  Out.requireRange(Column, 0, E.Columns - 1, Call.Call, "Instr.OperandRange",
                   "the column");
  if (Call.Call->getType()->isVoidTy())
    WrittenColumns[&E] |= 1 << Column % 4;

  if (Call.Opcode == Op::StorePatchConstant ||
      (Call.Opcode == Op::LoadOutputControlPoint && !S.isLibrary()))
    Out.require(InPatchFunction, Call.Call, "Sm.OpcodeInInvalidFunction",
                "only a patch constant function can do this");
  if (Call.Opcode >= Op::EvalSnapped && Call.Opcode <= Op::EvalCentroid)
    Out.require(E.Interpolation > InterpolationMode::Constant &&
                    E.Kind != SemanticKind::Position,
                Call.Call, "Instr.EvalInterpolationMode",
                "this input cannot be interpolated anew");
  if (Call.Opcode == Op::AttributeAtVertex)
    Out.require(E.Interpolation == InterpolationMode::Constant, Call.Call,
                "Instr.AttributeAtVertexNoInterpolation",
                "this input is interpolated, and has no value at a vertex");
  if (std::optional<uint64_t> Vertex = Call.constant(4);
      Vertex && Call.Opcode == Op::LoadInput)
    Out.require(*Vertex < Owner->inputVertices(), Call.Call,
                "Instr.OperandRange", "the input has no such vertex");
}

void OperationRules::checkBarrier(const OpCall &Call, const Entry *Owner) {
  using namespace barrier;
  Stage Kind = Owner ? Owner->Kind : S.Kind;
  bool IsSound = Call.constant(2) < (S.Minor < 9 ? 1 : 2) * ReorderScope;
  if (Call.Opcode == Op::Barrier) {
    uint64_t Mode = *Call.constant(1);
    IsSound = (Mode & (GlobalUAVFence | GroupUAVFence | GroupSharedFence)) &&
              !((Mode & GlobalUAVFence) && (Mode & GroupUAVFence));
  } else if (Call.Opcode == Op::BarrierByMemoryType) {
    IsSound &= Call.constant(1) <= AllMemory;
  }
  Out.require(IsSound, Call.Call, "Instr.BarrierFlagInvalid",
              "these flags make no barrier");
  Out.require(Kind == Stage::Library ||
                  ((!barrierNeedsGroup(Call) || inMask(GroupStages, Kind)) &&
                   (!barrierNeedsNode(Call) || Kind == Stage::Node)),
              Call.Call, "Instr.BarrierModeForNonCS",
              "this " + stageName(Kind) + " shader cannot use this barrier");
}

void OperationRules::checkSpecial(const OpCall &Call, const Entry *Owner) {
  auto Require = [&](bool Holds, const char *Rule, const char *What) {
    Out.require(Holds, Call.Call, Rule, What);
  };
  switch (Call.Opcode) {
  case Op::Asin:
  case Op::Acos:
  case Op::Log:
  case Op::DerivCoarseX:
  case Op::DerivCoarseY:
  case Op::DerivFineX:
  case Op::DerivFineY:
    if (auto *Known = dyn_cast<ConstantFP>(Call[1]))
      Require(!Known->isInfinity(), "Instr.NoIndefiniteLog",
              "this operation cannot take an infinite constant");
    return;
  case Op::SampleBias:
  case Op::SampleCmpBias:
    if (auto *Bias = dyn_cast<ConstantFP>(Call[Call.Call->arg_size() - 2])) {
      float Value = Bias->getValue().convertToFloat();
      Require(!(Value < -16 || Value > 15.99F), "Instr.ImmBiasForSampleB",
              "a constant bias must be from -16 to 15.99");
    }
    return;
  case Op::CheckAccessFullyMapped: {
    auto *Status = dyn_cast<ExtractValueInst>(Call[1]);
    Type *Result = Status ? Status->getAggregateOperand()->getType() : nullptr;
    return Require(
        Result && Result->getStructName().starts_with("dx.types.ResRet") &&
            Status->getIndices().front() + 1 == Result->getStructNumElements(),
        "Instr.CheckAccessFullyMapped",
        "the status must come straight from its load");
  }
  case Op::AllocateRayQuery2: {
    constexpr uint64_t ForcesTwoStates = 0x400, AllowsMicromaps = 1;
    return Require(!(*Call.constant(1) & ForcesTwoStates) ||
                       (*Call.constant(2) & AllowsMicromaps),
                   "Decl.AllowOpacityMicromapsExpectedGivenForceOMM2State",
                   "these ray flags need a query that allows micromaps");
  }
  case Op::HitObjectLoadRootConstant:
    return Require(Call.constant(2).value_or(0) % 4 == 0, "Instr.ParamMultiple",
                   "the offset must be a multiple of 4");
  case Op::EmitStream:
  case Op::CutStream:
  case Op::EmitThenCutStream:
    return Require(Owner && inMask(Owner->Streams, *Call.constant(1)),
                   "Instr.OperandRange", "the shader has no such stream");
  case Op::DomainLocation:
    return Require(
        Owner && Call.constant(1) <
                     (Owner->Domain == TessellatorDomain::Quad ? 2U : 3U),
        "Sm.DomainLocationIdxOOB", "the domain has no such coordinate");
  case Op::ThreadId:
  case Op::GroupId:
  case Op::ThreadIdInGroup:
  case Op::FlattenedThreadIdInGroup:
    return Require(!Owner || Owner->Launch < (Call.Opcode <= Op::GroupId
                                                  ? NodeLaunch::Coalescing
                                                  : NodeLaunch::Thread),
                   "Instr.SVConflictingLaunchMode",
                   "a node that is launched in this way has no such index");
  case Op::GetMeshPayload:
  case Op::DispatchMesh:
    if (Type *Payload = Call.Opcode == Op::GetMeshPayload
                            ? Types.of(Call.Call)
                            : Types.wantedBy(Call.Call->getArgOperandUse(4));
        Owner && Payload)
      Out.requireRange(
          S.sizeOf(Payload), 0,
          Call.Opcode == Op::GetMeshPayload ? Owner->PayloadBytes : 16 << 10,
          Call.Call, "Sm.MeshShaderPayloadSizeDeclared", "the payload's size");
    [[fallthrough]];
  case Op::SetMeshOutputCounts:
  case Op::EmitIndices:
  case Op::StoreVertexOutput:
  case Op::StorePrimitiveOutput:
  case Op::OutputComplete:
  case Op::Coverage:
  case Op::InnerCoverage:
    return Ordered.push_back(Call);
  default:
    if (Call.Info->Class.starts_with("hitObject_State"))
      Require(Call.constant(2) < 3U && Call.constant(3) < 4U,
              "Instr.OperandRange", "a hit object has no such component");
  }
}

static bool isImmediate(const Value *V) {
  const auto *Struct = dyn_cast<ConstantStruct>(V);
  return Struct ? all_of(Struct->operands(), IsaPred<ConstantInt>)
                : isa<ConstantInt, ConstantAggregateZero>(V);
}

void OperationRules::check(const OpCall &Call) {
  const Function *Callee = Call.Call->getCalledFunction();
  auto [Declared, IsNew] = Declarations.try_emplace({Callee, Call.Info});
  if (IsNew) {
    if (std::string Why = checkDeclaration(*Callee, *Call.Info, S);
        !Why.empty())
      Out.add(Call.Call, "Instr.CallOload", Why);
    else
      Declared->second = constantArguments(*Call.Info);
  }
  if (!Declared->second)
    return;
  for (uint32_t Mask = *Declared->second; Mask; Mask &= Mask - 1)
    if (unsigned Index = countr_zero(Mask); !isImmediate(Call[Index]))
      return Out.add(Call.Call, "Instr.OpConst",
                     "argument " + Twine(Index) + " must be a constant");

  const Entry *Owner = S.Owners.lookup(Call.Call->getFunction());
  checkAvailable(Call, Owner);
  if (Call.Info->Signature.find_first_of("HNM") != StringRef::npos) {
    checkHandles(Call);
    checkResourceUse(Call);
  }
  for (uint32_t Mask = operandRoles(Call, S).Unused; Mask; Mask &= Mask - 1)
    if (unsigned Index = countr_zero(Mask); !isa<UndefValue>(Call[Index]))
      Out.add(Call.Call, "Instr.ResourceCoordinateTooMany",
              "argument " + Twine(Index) +
                  " has no use here, and must be undef");
  checkSignatureUse(Call, Owner);
  if (isBarrier(Call))
    checkBarrier(Call, Owner);
  if (Call.Info->Overloads == "?")
    checkMatrices(Call, S, Out);
  checkSpecial(Call, Owner);
}

void OperationRules::checkOrder(const Function &F, const Entry &E) {
  auto CallsOf = [&](Op Opcode) {
    SmallVector<const CallInst *, 2> Calls;
    for (const OpCall &Call : Ordered)
      if (Call.Opcode == Opcode)
        Calls.push_back(Call.Call);
    return Calls;
  };
  for (Op Once :
       {Op::SetMeshOutputCounts, Op::GetMeshPayload, Op::DispatchMesh})
    if (auto Calls = CallsOf(Once); Calls.size() > 1)
      Out.add(Calls.back(), "Instr.MultipleSetMeshOutputCounts",
              "a shader may call this only once");
  Out.require(
      CallsOf(Op::Coverage).empty() || CallsOf(Op::InnerCoverage).empty(), &F,
      "Sm.PSCoverageAndInnerCoverage", "it reads both kinds of coverage");
  auto &Mutable = const_cast<Function &>(F);
  if (E.Kind == Stage::Amplification) {
    auto Calls = CallsOf(Op::DispatchMesh);
    Out.require(!Calls.empty() &&
                    PostDominatorTree(Mutable).dominates(
                        Calls.front()->getParent(), &F.getEntryBlock()),
                &F, "Instr.NonDominatingDispatchMesh",
                "every path must call dispatchMesh");
  }
  if (E.Kind != Stage::Mesh && E.Kind != Stage::Node)
    return;
  DominatorTree Dominators(Mutable);
  auto Counts = CallsOf(Op::SetMeshOutputCounts);
  for (const OpCall &Call : Ordered) {
    if (Call.Opcode == Op::EmitIndices || signatureOf(Call.Opcode))
      Out.require(!Counts.empty() &&
                      Dominators.dominates(Counts.front()->getParent(),
                                           Call.Call->getParent()),
                  Call.Call, "Instr.NonDominatingSetMeshOutputCounts",
                  "setMeshOutputCounts must come first on every path");
    if (Call.Opcode == Op::OutputComplete && isa<Instruction>(Call[1]))
      for (const User *U : Call[1]->users())
        Out.require(!Dominators.dominates(Call.Call, cast<Instruction>(U)), U,
                    "Instr.NodeRecordHandleUseAfterComplete",
                    "this record has been completed already");
  }
}

void OperationRules::finish(const Function &F) {
  if (const Entry *Owner = S.Owners.lookup(&F)) {
    if (Owner->Body == &F &&
        (!Ordered.empty() || Owner->Kind == Stage::Amplification))
      checkOrder(F, *Owner);
    bool IsHull = Owner->Kind == Stage::Hull;
    if (&F == (IsHull ? Owner->PatchFunction : Owner->Body))
      for (const Element &E :
           Owner->Signatures[IsHull ? PatchOrPrimitive : Output])
        if (E.Kind != SemanticKind::Arbitrary &&
            E.Kind != SemanticKind::Target && E.Columns <= 4)
          Out.require(WrittenColumns.lookup(&E) ==
                          maskTrailingOnes<unsigned>(E.Columns),
                      &F, "Sm.UndefinedOutput",
                      "not all of the output " + E.Name + " is written");
  }
  WrittenColumns.clear();
  Ordered.clear();
}

} // namespace strait::dxil
