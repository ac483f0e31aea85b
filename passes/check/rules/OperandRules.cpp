//===- OperandRules.cpp - What the constructors would assert --------------===//
//
// A release build of LLVM builds any instruction that it is asked for. Where
// LLVM has a predicate for the operands, that gives the verdict, and the code
// here only works out which operand to blame.
//
//===----------------------------------------------------------------------===//

#include "OperandRules.h"

#include "passes/check/Wording.h"

#include "llvm/IR/InstVisitor.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

using Verdict = std::optional<Finding>;

static Finding broken(const Instruction &I, const Twine &Part,
                      const Twine &Expected, const std::string &Found) {
  return {.Kind = FindingKind::InvalidOperand,
          .Inst = &I,
          .Message = formatv("{0} of {1} must be {2}, not {3}", Part,
                             quote(I.getOpcodeName()), Expected, Found),
          .Expected = Expected.str(),
          .Found = Found};
}

static Type *typeOf(const Instruction &I, unsigned Operand) {
  return I.getOperand(Operand)->getType();
}

static Finding badOperand(const Instruction &I, unsigned Operand,
                          const Twine &Expected) {
  return broken(I, "operand " + Twine(Operand + 1), Expected,
                spell(typeOf(I, Operand)));
}

static Verdict sameTypes(const Instruction &I, unsigned First) {
  if (typeOf(I, First) == typeOf(I, First + 1))
    return std::nullopt;
  return badOperand(I, First + 1,
                    formatv("{0}, the type of operand {1}",
                            spell(typeOf(I, First)), First + 1));
}

static Verdict yields(const Instruction &I, Type *Expected) {
  if (I.getType() == Expected)
    return std::nullopt;
  return broken(I, "the result", spell(Expected), spell(I.getType()));
}

static StringRef ruleOfCast(Instruction::CastOps Opcode) {
  switch (Opcode) {
  case Instruction::Trunc:
    return "an integer to a narrower one";
  case Instruction::ZExt:
  case Instruction::SExt:
    return "an integer to a wider one";
  case Instruction::FPTrunc:
    return "floating point to a narrower type";
  case Instruction::FPExt:
    return "floating point to a wider type";
  case Instruction::UIToFP:
  case Instruction::SIToFP:
    return "an integer to floating point";
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    return "floating point to an integer";
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
    return "a pointer to an integer";
  case Instruction::IntToPtr:
    return "an integer to a pointer";
  case Instruction::AddrSpaceCast:
    return "a pointer to another address space";
  default:
    return "a type to one of the same size, or a pointer to one of the same "
           "address space";
  }
}

/// The opcode that does cast \p I's operand to its type, if there is one.
static std::string fixOfCast(const CastInst &I) {
  SmallVector<std::string> Valid;
  for (unsigned Opcode = Instruction::CastOpsBegin;
       Opcode != Instruction::CastOpsEnd; ++Opcode)
    if (CastInst::castIsValid(static_cast<Instruction::CastOps>(Opcode),
                              I.getSrcTy(), I.getDestTy()))
      Valid.push_back(quote(Instruction::getOpcodeName(Opcode)));
  if (I.getSrcTy() == I.getDestTy())
    return "leave the cast out";
  return Valid.empty() ? "" : "use " + listOf(Valid, "or");
}

namespace {
struct OperandRules : InstVisitor<OperandRules, Verdict> {
  static Verdict visitInstruction(Instruction &) { return std::nullopt; }

  static Verdict visitSelectInst(SelectInst &I) {
    const char *Rule = SelectInst::areInvalidOperands(
        I.getCondition(), I.getTrueValue(), I.getFalseValue());
    if (!Rule)
      return yields(I, typeOf(I, 1));
    if (Verdict Fault = sameTypes(I, 1))
      return Fault;
    if (I.getType()->isTokenTy())
      return badOperand(I, 1, "a value that can be selected");
    Type *Mask = CmpInst::makeCmpResultType(typeOf(I, 1));
    return badOperand(I, 0, Mask->isVectorTy() ? "i1 or " + spell(Mask) : "i1");
  }

  static Verdict visitCastInst(CastInst &I) {
    if (CastInst::castIsValid(I.getOpcode(), I.getSrcTy(), I.getDestTy()))
      return std::nullopt;
    bool ByElement = I.getOpcode() != Instruction::BitCast &&
                     (I.getSrcTy()->isVectorTy() || I.getType()->isVectorTy());
    Finding Fault = broken(I, "",
                           ruleOfCast(I.getOpcode()) +
                               (ByElement ? ", element by element" : ""),
                           spell(I.getSrcTy()) + " to " + spell(I.getDestTy()));
    Fault.Message = formatv("{0} casts {1}, not {2}", quote(I.getOpcodeName()),
                            Fault.Expected, Fault.Found);
    Fault.Fix = fixOfCast(I);
    return Fault;
  }

  static Verdict visitShuffleVectorInst(ShuffleVectorInst &I) {
    if (ShuffleVectorInst::isValidOperands(I.getOperand(0), I.getOperand(1),
                                           I.getShuffleMask()))
      return std::nullopt;
    auto *Vector = dyn_cast<VectorType>(typeOf(I, 0));
    if (!Vector)
      return badOperand(I, 0, "a vector");
    if (Verdict Fault = sameTypes(I, 0))
      return Fault;
    std::string Largest = itostr(*max_element(I.getShuffleMask()));
    if (isa<ScalableVectorType>(Vector))
      return broken(I, "the mask", "all zero or all poison, as it is scalable",
                    "one that holds " + Largest);
    return broken(I, "each index in the mask",
                  "less than " +
                      Twine(2 * Vector->getElementCount().getFixedValue()),
                  Largest);
  }

  static Verdict visitInsertElementInst(InsertElementInst &I) {
    if (InsertElementInst::isValidOperands(I.getOperand(0), I.getOperand(1),
                                           I.getOperand(2)))
      return yields(I, typeOf(I, 0));
    if (!typeOf(I, 0)->isVectorTy())
      return badOperand(I, 0, "a vector");
    if (Type *Element = typeOf(I, 0)->getScalarType(); Element != typeOf(I, 1))
      return badOperand(I, 1,
                        spell(Element) + ", the element type of operand 1");
    return badOperand(I, 2, "an integer");
  }

  static Verdict visitExtractElementInst(ExtractElementInst &I) {
    if (ExtractElementInst::isValidOperands(I.getOperand(0), I.getOperand(1)))
      return yields(I, typeOf(I, 0)->getScalarType());
    if (!typeOf(I, 0)->isVectorTy())
      return badOperand(I, 0, "a vector");
    return badOperand(I, 1, "an integer");
  }

  static Finding noSuchField(Instruction &I, ArrayRef<unsigned> Indices) {
    return badOperand(I, 0,
                      formatv("an aggregate with a field at {0}",
                              make_range(Indices.begin(), Indices.end())));
  }

  static Verdict visitExtractValueInst(ExtractValueInst &I) {
    Type *Field =
        ExtractValueInst::getIndexedType(typeOf(I, 0), I.getIndices());
    return Field ? yields(I, Field) : noSuchField(I, I.getIndices());
  }

  static Verdict visitInsertValueInst(InsertValueInst &I) {
    Type *Field =
        ExtractValueInst::getIndexedType(typeOf(I, 0), I.getIndices());
    if (!Field)
      return noSuchField(I, I.getIndices());
    if (Field != typeOf(I, 1))
      return badOperand(I, 1, spell(Field) + ", the type of that field");
    return yields(I, typeOf(I, 0));
  }

  static Verdict visitCmpInst(CmpInst &I) {
    Type *Ty = typeOf(I, 0);
    bool Float = isa<FCmpInst>(I);
    if (Float && !Ty->isFPOrFPVectorTy())
      return badOperand(I, 0, "floating point");
    if (!Float && !Ty->isIntOrIntVectorTy() && !Ty->isPtrOrPtrVectorTy())
      return badOperand(I, 0, "an integer or a pointer");
    if (Float ? !I.isFPPredicate() : !I.isIntPredicate())
      return broken(I, "the predicate",
                    Float ? "one for floating point" : "one for integers",
                    quote(CmpInst::getPredicateName(I.getPredicate())));
    if (Verdict Fault = sameTypes(I, 0))
      return Fault;
    return yields(I, CmpInst::makeCmpResultType(Ty));
  }

  static Verdict visitBinaryOperator(BinaryOperator &I) {
    bool Float = isa<FPMathOperator>(I);
    Type *Ty = typeOf(I, 0);
    if (Float ? !Ty->isFPOrFPVectorTy() : !Ty->isIntOrIntVectorTy())
      return badOperand(I, 0, Float ? "floating point" : "an integer");
    if (Verdict Fault = sameTypes(I, 0))
      return Fault;
    return yields(I, Ty);
  }

  static Verdict checkCall(CallBase &I) {
    FunctionType *Ty = I.getFunctionType();
    auto Callee = [&] {
      const Value &Called = *I.getCalledOperand();
      const auto *F = dyn_cast<Function>(&Called);
      return " to " + (F ? spell(*F) : describe(Called));
    };
    auto Fault = [&](const Twine &Part, const Twine &Expected,
                     const std::string &Found) {
      Finding Result = broken(I, Part, Expected, Found);
      Result.Message = formatv("{0} of the call{1} must be {2}, not {3}", Part,
                               Callee(), Expected, Found);
      return Result;
    };
    if (Type *Called = I.getCalledOperand()->getType(); !Called->isPointerTy())
      return broken(I, "the callee", "a pointer", spell(Called));
    unsigned Takes = Ty->getNumParams();
    if (Ty->isVarArg() ? I.arg_size() < Takes : I.arg_size() != Takes)
      return Fault("the number of arguments",
                   (Ty->isVarArg() ? "at least " : "") + Twine(Takes),
                   utostr(I.arg_size()));
    for (auto [Index, Parameter] : enumerate(Ty->params()))
      if (Parameter != typeOf(I, Index)) {
        Finding Result =
            Fault(argument(Index), spell(Parameter), spell(typeOf(I, Index)));
        Result.Argument = Index;
        return Result;
      }
    return std::nullopt;
  }
};
} // namespace

Verdict check::invalidOperand(const Instruction &I) {
  for (const Use &Operand : I.operands())
    if (!Operand)
      return broken(I, "operand " + Twine(Operand.getOperandNo() + 1),
                    "a value", "null");
  // InstVisitor takes nothing const, and trusts the type of a callee.
  auto &Visited = const_cast<Instruction &>(I);
  if (auto *Call = dyn_cast<CallBase>(&Visited))
    return OperandRules::checkCall(*Call);
  return OperandRules().visit(Visited);
}
