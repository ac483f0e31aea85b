//===- Opcodes.h - The codes of operations and their flags ------*- C++ -*-===//

#ifndef STRAIT_WRITER_RECORDS_OPCODES_H
#define STRAIT_WRITER_RECORDS_OPCODES_H

#include "writer/bitstream/Bitstream.h"
#include "writer/formats/Features.h"

#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

namespace strait::writer {

/// The code of a cast or a binary operator.
inline unsigned operationCode(unsigned Opcode) {
  using namespace llvm::bitc;
  using I = llvm::Instruction;
  switch (Opcode) {
    // clang-format off
  case I::Add:  case I::FAdd: return BINOP_ADD;
  case I::Sub:  case I::FSub: return BINOP_SUB;
  case I::Mul:  case I::FMul: return BINOP_MUL;
  case I::SDiv: case I::FDiv: return BINOP_SDIV;
  case I::SRem: case I::FRem: return BINOP_SREM;
  case I::UDiv:               return BINOP_UDIV;
  case I::URem:               return BINOP_UREM;
  case I::Shl:                return BINOP_SHL;
  case I::LShr:               return BINOP_LSHR;
  case I::AShr:               return BINOP_ASHR;
  case I::And:                return BINOP_AND;
  case I::Or:                 return BINOP_OR;
  case I::Xor:                return BINOP_XOR;
  case I::Trunc:              return CAST_TRUNC;
  case I::ZExt:               return CAST_ZEXT;
  case I::SExt:               return CAST_SEXT;
  case I::FPToUI:             return CAST_FPTOUI;
  case I::FPToSI:             return CAST_FPTOSI;
  case I::UIToFP:             return CAST_UITOFP;
  case I::SIToFP:             return CAST_SITOFP;
  case I::FPTrunc:            return CAST_FPTRUNC;
  case I::FPExt:              return CAST_FPEXT;
  case I::IntToPtr:           return CAST_INTTOPTR;
  case I::BitCast:            return CAST_BITCAST;
  case I::AddrSpaceCast:      return CAST_ADDRSPACECAST;
  // Both give the low bits of a pointer. ptrtoaddr only promises more.
  case I::PtrToInt: case I::PtrToAddr: return CAST_PTRTOINT;
    // clang-format on
  default:
    llvm_unreachable("neither a cast nor a binary operator");
  }
}

inline unsigned fastMathFlags(llvm::FastMathFlags Flags, Format Target) {
  using namespace llvm::bitc;
  unsigned Bits = Flags.noNaNs() * NoNaNs | Flags.noInfs() * NoInfs |
                  Flags.noSignedZeros() * NoSignedZeros |
                  Flags.allowReciprocal() * AllowReciprocal;
  if (feature::ContractFlag.in(Target))
    Bits |= Flags.allowContract() * AllowContract;
  if (!feature::SplitFastMath.in(Target))
    return Bits | Flags.isFast() * UnsafeAlgebra;
  return Bits | Flags.approxFunc() * ApproxFunc |
         Flags.allowReassoc() * AllowReassoc;
}

/// The flags of a binary operator, whether an instruction or a constant.
inline unsigned binaryFlags(const llvm::Value &V, Format Target) {
  using namespace llvm;
  if (!V.getRawSubclassOptionalData())
    return 0;
  if (const auto *Wraps = dyn_cast<OverflowingBinaryOperator>(&V))
    return Wraps->hasNoUnsignedWrap() << bitc::OBO_NO_UNSIGNED_WRAP |
           Wraps->hasNoSignedWrap() << bitc::OBO_NO_SIGNED_WRAP;
  if (const auto *Exact = dyn_cast<PossiblyExactOperator>(&V))
    return Exact->isExact() << bitc::PEO_EXACT;
  if (const auto *Math = dyn_cast<FPMathOperator>(&V))
    return fastMathFlags(Math->getFastMathFlags(), Target);
  return 0;
}

/// Appends an integer of any width, a word at a time.
inline void appendWide(llvm::SmallVectorImpl<uint64_t> &Fields,
                       const llvm::APInt &Value) {
  for (uint64_t Word :
       llvm::ArrayRef(Value.getRawData(), Value.getActiveWords()))
    Fields.push_back(foldSign(static_cast<int64_t>(Word)));
}

/// An alignment that is too large for the format is a promise made smaller.
inline unsigned alignmentCode(llvm::MaybeAlign Alignment, Format Target) {
  unsigned Code = llvm::encode(Alignment);
  return feature::HugeAlignment.First.in(Target)
             ? Code
             : std::min(Code, MaxOldAlignment + 1);
}

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_OPCODES_H
