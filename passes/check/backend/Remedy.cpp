//===- Remedy.cpp - Find what would make a call compile -------------------===//
//
// One thing is changed at a time, the likeliest first: the subtarget, an
// operand, the fast-math flags, the types. Every fix given has compiled.
//
//===----------------------------------------------------------------------===//

#include "Remedy.h"

#include "Assembler.h"
#include "Features.h"
#include "passes/check/Wording.h"
#include "passes/check/rules/Doubt.h"
#include "passes/check/rules/Immediates.h"
#include "passes/check/rules/Names.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

namespace {
class Search {
public:
  Search(const Lab &Bench, const Culprit &Case)
      : Bench(Bench), Case(Case), Call(Case.Call),
        Callee(*Call.getCalledFunction()),
        Subtargets(Bench, *Call.getFunction()),
        Subject(spell(Callee) + " in " + CallerMark.str()) {}

  Finding forFailure();
  Finding forObjection();

private:
  bool works(const Experiment &E);
  bool worksAfter(std::function<void()> Edit);
  bool worksWith(ArrayRef<unsigned> Arguments, uint64_t Value);
  std::optional<Need> subtarget();
  std::optional<Finding> constantArguments();
  std::optional<Finding> smallerConstant();
  std::optional<Finding> approximation();
  std::optional<Finding> otherTypes();
  Finding noRemedy() const;
  bool gaveUp() const { return NumExhausted >= 2; }

  const Lab &Bench;
  const Culprit &Case;
  CallBase &Call;
  Function &Callee;
  FeatureSearch Subtargets;
  std::string Subject;
  Retarget Extra; ///< Applies to the trials of operands and types.
  unsigned NumExhausted = 0;
  bool MustAssemble = true, SawObjection = false;
};
} // namespace

bool Search::works(const Experiment &E) {
  // Each hang costs seconds.
  if (gaveUp())
    return false;
  Outcome Result = Bench.run(E);
  NumExhausted += Result.Is == Outcome::Exhausted;
  SawObjection |= !Result.failed() && !Result.isQuiet();
  return MustAssemble ? Result.isQuiet() : !Result.failed();
}

bool Search::worksAfter(std::function<void()> Edit) {
  Experiment E = Case.Trial;
  E.Change = Extra;
  E.Edit = [Edit = std::move(Edit)](Experiment &) { Edit(); };
  return works(E);
}

bool Search::worksWith(ArrayRef<unsigned> Arguments, uint64_t Value) {
  return worksAfter([&] {
    for (unsigned Index : Arguments)
      Call.setArgOperand(
          Index, ConstantInt::get(Call.getArgOperand(Index)->getType(), Value));
  });
}

std::optional<Need> Search::subtarget() {
  return Subtargets.find([&](const Retarget &Change) {
    Experiment E = Case.Trial;
    E.Change = Change;
    return works(E);
  });
}

std::optional<Finding> Search::constantArguments() {
  // With constants, a generic intrinsic is merely folded away.
  if (!Callee.isTargetIntrinsic())
    return std::nullopt;
  SmallVector<unsigned> Variables;
  for (const Use &Argument : Call.args())
    if (Argument->getType()->isIntegerTy() && !isa<ConstantInt>(Argument))
      Variables.push_back(Argument.getOperandNo());

  for (uint64_t Value : {1, 0}) {
    if (Variables.empty() || !worksWith(Variables, Value))
      continue;
    for (unsigned Index : to_vector(Variables)) {
      SmallVector<unsigned> Fewer = Variables;
      erase(Fewer, Index);
      if (!Fewer.empty() && worksWith(Fewer, Value))
        Variables = Fewer;
    }
    SmallVector<std::string> Names;
    for (unsigned Index : Variables)
      Names.push_back(argument(Index));
    return Finding{.Kind = FindingKind::VariableImmediate,
                   .Argument = Variables.front(),
                   .Message = formatv("{0} of {1} must be constant to compile",
                                      listOf(Names, "and"), Subject),
                   .Expected = "a constant",
                   .Found = "a variable",
                   .Fix = UseALiteral.str()};
  }
  return std::nullopt;
}

std::optional<Finding> Search::smallerConstant() {
  for (const Use &Argument : Call.args()) {
    const auto *Given = dyn_cast<ConstantInt>(Argument);
    if (!Given || !Given->getType()->isIntegerTy())
      continue;
    unsigned Index = Argument.getOperandNo();
    auto Works = [&](uint64_t Value) {
      return isUIntN(Given->getBitWidth(), Value) &&
             Given->getValue() != Value && worksWith(Index, Value);
    };
    static constexpr uint64_t Starts[] = {0, 1, 4};
    const uint64_t *Start = find_if(Starts, Works);
    if (Start == std::end(Starts))
      continue;
    constexpr uint64_t LargestTried = 32;
    uint64_t End = *Start;
    while (End < LargestTried && Works(End + 1))
      ++End;

    std::string Accepted =
        End == *Start ? utostr(End) : formatv("{0} to {1}", *Start, End).str();
    return Finding{.Kind = FindingKind::ImmediateRange,
                   .Argument = Index,
                   .Message = formatv(
                       "{0} of {1} is {2}, which the target does not accept",
                       argument(Index), Subject, describe(*Given)),
                   .Expected = "a value such as " + Accepted,
                   .Found = describe(*Given),
                   .Fix = "it accepts " + Accepted};
  }
  return std::nullopt;
}

std::optional<Finding> Search::approximation() {
  if (!isa<FPMathOperator>(Call) || Call.hasApproxFunc() ||
      !worksAfter([&] { Call.setHasApproxFunc(true); }))
    return std::nullopt;
  return Finding{.Kind = FindingKind::CannotCompile,
                 .Message = Subject + " compiles only as an approximation",
                 .Expected = "the 'afn' flag",
                 .Found = "an exact call",
                 .Fix = "mark the call 'afn', or call a library"};
}

/// Types near \p Ty, the nearest first.
static SmallVector<Type *> neighboursOf(Type *Ty) {
  LLVMContext &C = Ty->getContext();
  SmallVector<Type *> Result;
  if (Ty->isPointerTy())
    for (unsigned Space : {0, 1, 3, 4, 5})
      Result.push_back(PointerType::get(C, Space));

  auto *Vector = dyn_cast<VectorType>(Ty);
  unsigned Lanes = Vector ? Vector->getElementCount().getKnownMinValue() : 1;
  unsigned Bits = Ty->getScalarSizeInBits();
  auto Add = [&](Type *Element, uint64_t Count, bool Scalable) {
    if (Count && isUInt<16>(Count))
      Result.push_back(VectorType::get(Element, Count, Scalable));
  };
  if (!Bits)
    return Result;
  for (uint64_t Count : {Lanes / 2, Lanes / 4, Lanes * 2, 128 / Bits})
    Add(Ty->getScalarType(), Count, Ty->isScalableTy());
  Add(Ty->getScalarType(), 128 / Bits, !Ty->isScalableTy());

  SmallVector<Type *> Scalars;
  for (Type *Element : std::initializer_list<Type *>{
           Type::getInt32Ty(C), Type::getFloatTy(C), Type::getInt64Ty(C),
           Type::getDoubleTy(C), Type::getInt16Ty(C), Type::getHalfTy(C),
           Type::getInt8Ty(C)})
    if (Vector)
      Add(Element, uint64_t(Lanes) * Bits / Element->getScalarSizeInBits(),
          Ty->isScalableTy());
    else
      Scalars.push_back(Element);
  Result.insert(Result.begin(), Scalars.begin(), Scalars.end());
  return Result;
}

/// \p Choice with \p Slot changed to \p To. With \p Together, equal overloads
/// change too, and vectors of one length keep one length.
static Overloads changed(Overloads Choice, unsigned Slot, Type *To,
                         bool Together) {
  Type *From = std::exchange(Choice[Slot], To);
  auto *Before = dyn_cast<VectorType>(From), *After = dyn_cast<VectorType>(To);
  for (auto [Other, Ty] : enumerate(Choice)) {
    auto *Vector = dyn_cast<VectorType>(Ty);
    if (!Together || Other == Slot)
      continue;
    if (Ty == From)
      Ty = To;
    else if (Vector && Before && After &&
             Vector->getElementCount() == Before->getElementCount())
      Ty = VectorType::get(Vector->getElementType(), After);
  }
  return Choice;
}

std::optional<Finding> Search::otherTypes() {
  constexpr size_t MostTried = 36;
  Intrinsic::ID ID = Callee.getIntrinsicID();
  if (!Case.FailsAsProbe || !ID)
    return std::nullopt;
  Signature Rules(ID, Callee.getContext());
  Overloads Given = Rules.match(Callee.getFunctionType()).value_or(Overloads());
  SmallPtrSet<FunctionType *, 16> Tried = {Callee.getFunctionType()};

  for (bool Together : {true, false})
    for (auto [Slot, From] : enumerate(Given))
      for (Type *To : neighboursOf(From)) {
        FunctionType *Ty =
            Rules.instantiate(changed(Given, Slot, To, Together));
        if (!Ty || Tried.size() > MostTried || !Tried.insert(Ty).second)
          continue;
        Overloads Choice = *Rules.match(Ty);
        Module &M = *Callee.getParent();
        if (!works({.Probed = {&Call},
                    .Change = Extra,
                    .Edit = [&](Experiment &E) {
                      E.Probed = {callInstead(
                          Call,
                          *Intrinsic::getOrInsertDeclaration(&M, ID, Choice))};
                    }}))
          continue;
        return Finding{
            .Kind = FindingKind::UnsupportedType,
            .Message = formatv("{0} does not compile for {1}; it does for {2}",
                               Subject, spell(From), spell(To)),
            .Expected = spell(To),
            .Found = spell(From),
            .Fix = "call " + quote(declaration(mangle(ID, Choice, M), Ty))};
      }
  return std::nullopt;
}

Finding Search::noRemedy() const {
  const Triple &T = Callee.getParent()->getTargetTriple();
  Intrinsic::ID ID = Callee.getIntrinsicID();
  bool Searched = !gaveUp() && !isForeign(ID, T);
  Finding Result{.Kind = FindingKind::CannotCompile,
                 .Message = formatv(
                     "{0} cannot be compiled for {1}{2} (the back end: {3})",
                     Subject, printable(T.getArchName()),
                     Searched ? " with any CPU or feature" : "",
                     Case.Symptom.Text),
                 .Expected = "a call that the back end can compile",
                 .Found = Case.Symptom.Text};
  if (isForOptimizer(ID))
    Result.Fix = "run the pass that lowers it before the back end";
  else if (T.isGPU() && !Callee.isTargetIntrinsic() &&
           isa<FPMathOperator>(Call))
    Result.Fix = "call a device library";
  else if (Callee.getName().starts_with("llvm.wasm.table.") &&
           !isa<GlobalVariable>(Call.getArgOperand(0)))
    Result.Fix = "pass the table as a global variable";
  return Result;
}

Finding Search::forFailure() {
  if (isForeign(Callee.getIntrinsicID(), Callee.getParent()->getTargetTriple()))
    return noRemedy();
  // Best is a subtarget that also has the instruction which the call becomes.
  std::optional<Need> Found = subtarget();
  MustAssemble = false;
  if (!Found && SawObjection)
    Found = subtarget();
  if (Found)
    return {.Kind = FindingKind::MissingFeature,
            .Message = Subject + " needs " + Found->What + Found->Remark,
            .Expected = Found->What,
            .Found = Subtargets.subtarget().inWords(),
            .Fix = Found->Fix};

  // A call may have one of these faults and lack a feature as well.
  for (bool WithFeatures : {false, true}) {
    if (WithFeatures && (Extra = Subtargets.everything()).Features.empty())
      break;
    for (auto Try : {&Search::constantArguments, &Search::smallerConstant,
                     &Search::approximation, &Search::otherTypes})
      if (std::optional<Finding> Result = (this->*Try)()) {
        if (WithFeatures)
          Result->Fix += ", given more target features";
        return *Result;
      }
  }
  return noRemedy();
}

Finding Search::forObjection() {
  auto [Mnemonic, Objection] =
      StringRef(Case.Symptom.Text).split('\n').first.split(": ");
  Finding Result{.Kind = FindingKind::UnavailableInstruction,
                 .Message = formatv("{0} compiles to {1}, which the assembler "
                                    "rejects ({2})",
                                    Subject, quote(Mnemonic), Objection),
                 .Expected = "an instruction that the CPU has",
                 .Found = Mnemonic.str()};
  std::optional<Need> Feature;
  if (Assembler::isAboutRange(Objection))
    Result = smallerConstant().value_or(Result);
  else if ((Feature = subtarget())) {
    Result.Message = formatv("{0} compiles to {1}, which the CPU lacks: it "
                             "needs {2}",
                             Subject, quote(Mnemonic), Feature->What);
    Result.Expected = Feature->What;
    Result.Found = Subtargets.subtarget().inWords();
    Result.Fix = Feature->Fix;
  }
  Result.Level = Severity::Warning;
  return Result;
}

Finding check::findRemedy(const Lab &Bench, const Culprit &Case) {
  Search S(Bench, Case);
  return Case.Symptom.failed() ? S.forFailure() : S.forObjection();
}
