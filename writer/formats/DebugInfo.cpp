//===- DebugInfo.cpp - The debug info that each format has ----------------===//

#include "writer/formats/DebugInfo.h"

#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static Since firstWithOperation(uint64_t Operation) {
  using namespace dwarf;
  switch (Operation) {
  case DW_OP_deref:
  case DW_OP_plus_uconst:
  case DW_OP_LLVM_fragment:
    return V3;
  case DW_OP_constu:
  case DW_OP_plus:
  case DW_OP_minus:
  case DW_OP_swap:
  case DW_OP_xderef:
  case DW_OP_stack_value:
    return V5;
  case DW_OP_mul:
  case DW_OP_div:
  case DW_OP_mod:
  case DW_OP_and:
  case DW_OP_or:
  case DW_OP_xor:
  case DW_OP_shl:
  case DW_OP_shr:
  case DW_OP_shra:
    return V7;
  case DW_OP_consts:
  case DW_OP_deref_size:
  case DW_OP_dup:
  case DW_OP_lit0:
  case DW_OP_not:
  case DW_OP_over:
  case DW_OP_push_object_address:
  case DW_OP_LLVM_arg:
  case DW_OP_LLVM_convert:
  case DW_OP_LLVM_tag_offset:
    return V14;
  default:
    return Never;
  }
}

bool writer::canWrite(const DIExpression &Expression, Format Target) {
  return all_of(Expression.expr_ops(), [&](DIExpression::ExprOperand Op) {
    return firstWithOperation(Op.getOp()).in(Target);
  });
}

Since writer::firstWithTag(unsigned Tag) {
  using namespace dwarf;
  switch (Tag) {
  case DW_TAG_atomic_type:
    return V5;
  case DW_TAG_variant_part: // Release 7 has it, but loses its discriminator.
  case DW_TAG_immutable_type:
  case DW_TAG_namelist:
  case DW_TAG_set_type:
  case DW_TAG_string_type:
    return V14;
  case DW_TAG_LLVM_ptrauth_type:
  case DW_TAG_template_alias:
  case DW_TAG_variable:
  case DW_TAG_variant:
    return Never;
  default:
    return V3;
  }
}
