//===- OperationRules.cpp - Rules for calls of dx.op functions ------------===//

#include "writer/dxil/rules/OperationRules.h"

#include "writer/dxil/model/Barriers.h"
#include "writer/dxil/model/Operands.h"
#include "writer/dxil/model/Types.h"

#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace strait::dxil {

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
        Result && structName(Result).starts_with("dx.types.ResRet") &&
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
  if (Call.Info->isLinearAlgebra())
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
