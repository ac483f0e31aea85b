//===- HandleRules.cpp - Rules for making and using handles ---------------===//

#include "writer/dxil/model/Handles.h"
#include "writer/dxil/model/Operands.h"
#include "writer/dxil/model/Types.h"
#include "writer/dxil/rules/OperationRules.h"

using namespace llvm;

namespace strait::dxil {

constexpr uint32_t Integers = maskOf(ElementType::I16, ElementType::U16,
                                     ElementType::I32, ElementType::U32);

static bool readsOnly(const CallInst &Call, uint32_t Fields) {
  return all_of(Call.users(), [&](const User *U) {
    const auto *Field = dyn_cast<ExtractValueInst>(U);
    return Field && inMask(Fields, Field->getIndices().front());
  });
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
      if (StringRef Name = structName(Argument->getType());
          Name.ends_with("Handle"))
        Out.require(Name == "dx.types.Handle"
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
                (isUntyped(Target->Kind) && Mask < 15 && isMask_64(Mask)),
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

} // namespace strait::dxil
