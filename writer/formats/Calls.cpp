//===- Calls.cpp - The conventions and bundles that each format has -------===//

#include "writer/formats/Calls.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static Since firstWithConvention(CallingConv::ID Convention) {
  using namespace CallingConv;
  // Conventions are numbered as they are added, generic ones apart.
  static constexpr struct {
    Format First;
    ID LastGeneric, LastOfTargets;
  } Rows[] = {{V3, PreserveAll, X86_VectorCall},
              {V5, CXX_FAST_TLS, MSP430_BUILTIN},
              {V7, CXX_FAST_TLS, AMDGPU_ES},
              {V14, SwiftTail, M68k_INTR}};
  Since First = Never;
  for (const auto &Row : reverse(Rows))
    if (Convention <=
        (Convention < FirstTargetCC ? Row.LastGeneric : Row.LastOfTargets))
      First = Row.First;
  return First;
}

void writer::checkConvention(CallingConv::ID Convention, const Value &Where,
                             Refusals &Refused) {
  Refused.require("the calling convention 'cc " + Twine(Convention) + "'",
                  firstWithConvention(Convention), &Where);
}

static Since firstWithBundle(uint32_t Tag) {
  switch (Tag) {
  case LLVMContext::OB_deopt:
  case LLVMContext::OB_funclet:
  case LLVMContext::OB_gc_transition:
    return feature::OperandBundles;
  case LLVMContext::OB_cfguardtarget:
  case LLVMContext::OB_gc_live:
  case LLVMContext::OB_ptrauth:
    return V14;
  default:
    return Tag > LLVMContext::OB_LastBundleID ? feature::OperandBundles : Never;
  }
}

void writer::checkBundles(const CallBase &Call, Refusals &Refused) {
  for (unsigned I = 0; I != Call.getNumOperandBundles(); ++I) {
    OperandBundleUse Bundle = Call.getOperandBundleAt(I);
    Refused.require("the operand bundle '" + Bundle.getTagName() + "'",
                    firstWithBundle(Bundle.getTagID()), &Call);
  }
}
