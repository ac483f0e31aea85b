//===- IntrinsicForms.cpp - Which intrinsics each format has --------------===//
//
// An old verifier takes an unknown llvm.* function for an ordinary one, so this
// is a list of what is known. A generic intrinsic that has no form here is
// expanded, left out as a hint, or refused.
//
//===----------------------------------------------------------------------===//

#include "writer/formats/IntrinsicForms.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::Intrinsic;
using namespace strait;
using namespace strait::writer;

static bool flat(const CallBase &Call) {
  return none_of(Call.getFunctionType()->subtypes(), [](Type *T) {
    return T->isPtrOrPtrVectorTy() && T->getPointerAddressSpace();
  });
}

static bool scalar(const CallBase &Call) {
  return !Call.getArgOperand(0)->getType()->isVectorTy();
}

static bool scalable(const CallBase &Call) { return isScalable(Call); }

static bool noBundles(const CallBase &Call) {
  return !Call.hasOperandBundles();
}

static bool int32Power(const CallBase &Call) {
  return Call.getArgOperand(1)->getType()->isIntegerTy(32);
}

template <unsigned Index> static bool zero(const CallBase &Call) {
  const auto *Operand = dyn_cast<Constant>(Call.getArgOperand(Index));
  return Operand && Operand->isNullValue();
}

/// Old back ends mishandle lanes of pointers, or of an odd width.
static bool plainLanes(const CallBase &Call) {
  Type *Data = Call.getType()->isVoidTy() ? Call.getArgOperand(0)->getType()
                                          : Call.getType();
  return Data->getScalarSizeInBits() >= 8 &&
         isPowerOf2_32(Data->getScalarSizeInBits());
}

static bool flatLanes(const CallBase &Call) {
  return flat(Call) && plainLanes(Call);
}

static bool float32(const CallBase &Call) {
  return Call.getType()->isFloatTy();
}

static bool onAMDGPU(const CallBase &Call) {
  return Call.getModule()->getTargetTriple().isAMDGPU();
}

// The forms of one intrinsic stand together, oldest first.
// clang-format off
static constexpr IntrinsicForm Forms[] = {
  {Intrinsic::memcpy,  V3, "*", "012a3"}, {Intrinsic::memcpy,  V7},
  {Intrinsic::memmove, V3, "*", "012a3"}, {Intrinsic::memmove, V7},
  {Intrinsic::memset,  V3, "*", "012a3"}, {Intrinsic::memset,  V7},
  {memcpy_element_unordered_atomic,  V5},
  {memmove_element_unordered_atomic, V5},
  {memset_element_unordered_atomic,  V5},
  {lifetime_start, V3, "", "s0", "", flat}, {lifetime_start, V5, "*", "s0"},
  {lifetime_end,   V3, "", "s0", "", flat}, {lifetime_end,   V5, "*", "s0"},
  {objectsize, V3, "*", "01", "", zero<2>}, {objectsize, V5, "*", "012"},
  {objectsize, V14},
  {prefetch,   V3, "", "", "", flat}, {prefetch, V14},
  {masked_load,  V3, "0", "0a12", "v", flatLanes},
  {masked_load,  V5, "*", "0a12", "v", plainLanes},
  {masked_store, V3, "1", "01a2", "v", flatLanes},
  {masked_store, V5, "*", "01a2", "v", plainLanes},
  {masked_gather,  V5, "*", "0a12", "e", plainLanes},
  {masked_scatter, V5, "*", "01a2", "e", plainLanes},
  {masked_expandload,    V14, "*", "012", "e", flatLanes},
  {masked_compressstore, V14, "*", "012", "e", flatLanes},
  {ptrmask, V14, "*", "", "", scalar},
  {load_relative, V5},

  {vastart, V3, "", "", "", flat}, {vaend, V3, "", "", "", flat},
  {vacopy,  V3, "", "", "", flat},
  {stacksave, V3, "", "", "", flat}, {stackrestore, V3, "", "", "", flat},
  {frameaddress, V3, "", "", "", flat}, {frameaddress, V14},
  {addressofreturnaddress, V5, "", "", "", flat}, {addressofreturnaddress, V14},
  {thread_pointer, V5, "", "", "", flat},
  {returnaddress, V3}, {sponentry, V14}, {get_dynamic_area_offset, V5},
  {localaddress, V3}, {localescape, V3}, {localrecover, V3},
  {stackprotector, V3, "", "", "bp"}, {stackguard, V5},
  {gcroot, V3, "", "", "pb"}, {gcread, V3, "", "", "bbp"},
  {gcwrite, V3, "", "", "bbp"},
  {init_trampoline, V3}, {adjust_trampoline, V3}, {clear_cache, V3},
  {read_register, V3}, {write_register, V3}, {read_volatile_register, V14},
  {readcyclecounter, V3}, {pcmarker, V3}, {donothing, V3},
  {trap, V3}, {debugtrap, V3}, {ubsantrap, V14},
  {get_rounding, V3, "", "", "", nullptr, "llvm.flt.rounds"},
  {set_rounding, V14},
  {eh_typeid_for, V3, "", "", "", flat},
  {eh_return_i32, V3}, {eh_return_i64, V3}, {eh_unwind_init, V3},
  {eh_dwarf_cfa, V3}, {eh_sjlj_lsda, V3}, {eh_sjlj_callsite, V3},
  {eh_sjlj_functioncontext, V3}, {eh_sjlj_setjmp, V3}, {eh_sjlj_longjmp, V3},
  {eh_sjlj_setup_dispatch, V5}, {eh_exceptionpointer, V5},
  {eh_exceptioncode, V5}, {eh_recoverfp, V14},
  {seh_try_begin, V14}, {seh_try_end, V14},
  {seh_scope_begin, V14}, {seh_scope_end, V14},
  {instrprof_increment, V3}, {instrprof_increment_step, V5},
  {instrprof_value_profile, V5}, {type_test, V5},
  {experimental_stackmap, V3}, {experimental_guard, V5},

  {assume, V3, "", "", "", noBundles},
  {expect, V3, "*", "", "", scalar},
  {expect_with_probability, V14, "*", "", "", scalar},
  {sideeffect, V7}, {is_constant, V14, "*", "", "", scalar},
  {experimental_noalias_scope_decl, V14},
  {annotation,     V3, "0", "", "", flat},
  {var_annotation, V3, "", "0123", "", flat}, {var_annotation, V14, "", "", "", flat},
  {ptr_annotation, V3, "0", "0123", "", flat}, {ptr_annotation, V14, "0", "", "", flat},

  {bswap, V3}, {ctpop, V3}, {ctlz, V3}, {cttz, V3}, {bitreverse, V5},
  {fshl, V7, "*", "", "", plainLanes}, {fshr, V7, "*", "", "", plainLanes},
  {sadd_with_overflow, V3, "*", "", "", scalar}, {sadd_with_overflow, V14},
  {uadd_with_overflow, V3, "*", "", "", scalar}, {uadd_with_overflow, V14},
  {ssub_with_overflow, V3, "*", "", "", scalar}, {ssub_with_overflow, V14},
  {usub_with_overflow, V3, "*", "", "", scalar}, {usub_with_overflow, V14},
  {smul_with_overflow, V3, "*", "", "", scalar}, {smul_with_overflow, V14},
  {umul_with_overflow, V3, "*", "", "", scalar}, {umul_with_overflow, V14},
  {Intrinsic::abs, V14}, {smin, V14}, {smax, V14}, {umin, V14}, {umax, V14},
  {sadd_sat, V14}, {uadd_sat, V14}, {ssub_sat, V14}, {usub_sat, V14},
  {sshl_sat, V14}, {ushl_sat, V14},
  {smul_fix, V14}, {umul_fix, V14}, {smul_fix_sat, V14}, {umul_fix_sat, V14},
  {sdiv_fix, V14}, {udiv_fix, V14}, {sdiv_fix_sat, V14}, {udiv_fix_sat, V14},

  // Most old back ends cannot select minimum, maximum or canonicalize.
  {Intrinsic::sqrt, V3}, {Intrinsic::sin, V3}, {Intrinsic::cos, V3}, {Intrinsic::pow, V3}, {Intrinsic::exp, V3}, {Intrinsic::exp2, V3},
  {Intrinsic::log, V3}, {Intrinsic::log2, V3}, {Intrinsic::log10, V3}, {Intrinsic::fabs, V3}, {Intrinsic::copysign, V3},
  {Intrinsic::floor, V3}, {Intrinsic::ceil, V3}, {Intrinsic::trunc, V3}, {Intrinsic::rint, V3}, {Intrinsic::nearbyint, V3},
  {Intrinsic::round, V3}, {Intrinsic::minnum, V3}, {Intrinsic::maxnum, V3}, {Intrinsic::fma, V3}, {fmuladd, V3},
  {convert_to_fp16, V3}, {convert_from_fp16, V3},
  {powi, V3, "0", "", "", int32Power}, {powi, V14},
  {Intrinsic::canonicalize, V5, "*", "", "", onAMDGPU},
  {Intrinsic::roundeven, V14}, {arithmetic_fence, V14},
  {fptosi_sat, V14}, {fptoui_sat, V14},
  {Intrinsic::lround, V14, "*", "", "", scalar}, {Intrinsic::llround, V14, "*", "", "", scalar},
  {Intrinsic::lrint,  V14, "*", "", "", scalar}, {Intrinsic::llrint,  V14, "*", "", "", scalar},

  {vector_reduce_add, V14}, {vector_reduce_mul, V14}, {vector_reduce_and, V14},
  {vector_reduce_or, V14}, {vector_reduce_xor, V14},
  {vector_reduce_smin, V14}, {vector_reduce_smax, V14},
  {vector_reduce_umin, V14}, {vector_reduce_umax, V14},
  {vector_reduce_fadd, V14}, {vector_reduce_fmul, V14},
  {vector_reduce_fmin, V14}, {vector_reduce_fmax, V14},
  {vscale, V14}, {get_active_lane_mask, V14, "*", "", "", scalable},
  {stepvector,     V14, "*", "", "", scalable, "llvm.experimental.stepvector"},
  {vector_reverse, V14, "*", "", "", scalable, "llvm.experimental.vector.reverse"},
  {vector_extract, V14, "*", "", "", scalable, "llvm.experimental.vector.extract"},
  {vector_insert,  V14, "*", "", "", scalable, "llvm.experimental.vector.insert"},
  {vector_splice_left, V14, "*", "", "", scalable, "llvm.experimental.vector.splice"},
  {matrix_multiply, V14}, {matrix_transpose, V14},

  {experimental_constrained_fadd, V14},    {experimental_constrained_fsub, V14},
  {experimental_constrained_fmul, V14},    {experimental_constrained_fdiv, V14},
  {experimental_constrained_frem, V14},    {experimental_constrained_fma, V14},
  {experimental_constrained_fmuladd, V14}, {experimental_constrained_sqrt, V14},
  {experimental_constrained_fptosi, V14},  {experimental_constrained_fptoui, V14},
  {experimental_constrained_sitofp, V14},  {experimental_constrained_uitofp, V14},
  {experimental_constrained_fptrunc, V14}, {experimental_constrained_fpext, V14},
  {experimental_constrained_fcmp, V14},    {experimental_constrained_fcmps, V14},
  {experimental_constrained_pow, V14},     {experimental_constrained_powi, V14},
  {experimental_constrained_sin, V14},     {experimental_constrained_cos, V14},
  {experimental_constrained_exp, V14},     {experimental_constrained_exp2, V14},
  {experimental_constrained_log, V14},     {experimental_constrained_log2, V14},
  {experimental_constrained_log10, V14},   {experimental_constrained_rint, V14},
  {experimental_constrained_nearbyint, V14}, {experimental_constrained_ceil, V14},
  {experimental_constrained_floor, V14},   {experimental_constrained_round, V14},
  {experimental_constrained_roundeven, V14}, {experimental_constrained_trunc, V14},
  {experimental_constrained_lrint, V14},   {experimental_constrained_llrint, V14},
  {experimental_constrained_lround, V14},  {experimental_constrained_llround, V14},
  {experimental_constrained_minnum, V14},  {experimental_constrained_maxnum, V14},

  // LLVM 22 renames these NVVM intrinsics as it reads them. NVVM.cpp expands the
  // calls that fit no form.
  {nvvm_barrier_cta_sync_aligned_all,   V3, "", "-", "", zero<0>, "llvm.nvvm.barrier0"},
  {nvvm_barrier_cta_sync_all,           V7, "", "", "", nullptr, "llvm.nvvm.barrier.sync"},
  {nvvm_barrier_cta_sync_count,         V7, "", "", "", nullptr, "llvm.nvvm.barrier.sync.cnt"},
  {nvvm_ex2_approx,     V3, "", "", "", float32, "llvm.nvvm.ex2.approx.f"},
  {nvvm_ex2_approx_ftz, V3, "", "", "", float32, "llvm.nvvm.ex2.approx.ftz.f"},
  {nvvm_fabs,           V3, "", "", "", float32, "llvm.nvvm.fabs.f"},
  {nvvm_fabs_ftz,       V3, "", "", "", float32, "llvm.nvvm.fabs.ftz.f"},
};
// clang-format on

static bool never(const CallBase &) { return false; }

/// These operands had the type x86_mmx, which LLVM 22 does not have.
static bool noMMX(const CallBase &Call) {
  Type *MMX = FixedVectorType::get(Type::getInt64Ty(Call.getContext()), 1);
  return !is_contained(Call.getFunctionType()->subtypes(), MMX);
}

/// A target's own intrinsics are written as they are, unless old releases know
/// the name with another signature. The first prefix that matches counts.
// clang-format off
static constexpr std::pair<StringLiteral, IntrinsicForm> Families[] = {
  {"llvm.nvvm.barrier.cta.",             {not_intrinsic, V3, "*", "", "", never}},
  {"llvm.nvvm.cp.async.mbarrier.",       {not_intrinsic, V3, "*", "", "l"}},
  {"llvm.nvvm.match.all.sync.i64",       {not_intrinsic, V3, "*", "", "", never}},
  {"llvm.nvvm.match.any.sync.i64",       {not_intrinsic, V3, "*", "", "", never}},
  {"llvm.nvvm.mbarrier.",                {not_intrinsic, V3, "*", "", "l"}},
  {"llvm.x86.avx512.gather3",            {not_intrinsic, V5}},
  {"llvm.x86.avx512.mask.cmp.p",         {not_intrinsic, V14}},
  {"llvm.x86.avx512.mask.cvtsd2ss.round", {not_intrinsic, V5}},
  {"llvm.x86.avx512.mask.cvtss2sd.round", {not_intrinsic, V5}},
  {"llvm.x86.avx512.vpdp",               {not_intrinsic, V3, "*", "", "", never}},
  {"llvm.x86.avx512bf16.",               {not_intrinsic, V3, "*", "", "", never}},
  {"llvm.x86.rdtscp",                    {not_intrinsic, V14}},
  {"llvm.x86.xop.vpermil2",              {not_intrinsic, V5}},
  {"llvm.x86.",                          {not_intrinsic, V3, "*", "", "", noMMX}},
  {"llvm.",                              {not_intrinsic, V3}},
};
// clang-format on

static ArrayRef<IntrinsicForm> formsOf(ID Id) {
  auto Matches = [Id](const IntrinsicForm &Form) { return Form.Id == Id; };
  auto Own =
      ArrayRef<IntrinsicForm>(Forms).drop_until(Matches).take_while(Matches);
  if (!Own.empty() || !isTargetIntrinsic(Id))
    return Own;
  return find_if(Families,
                 [Id](const auto &Family) {
                   return getBaseName(Id).starts_with(Family.first);
                 })
      ->second;
}

const IntrinsicForm *writer::formOf(ID Id, Format Target) {
  for (const IntrinsicForm &Form : reverse(formsOf(Id)))
    if (Since(Form.First).in(Target))
      return &Form;
  return nullptr;
}

Since writer::firstWithForm(const CallBase &Call) {
  for (const IntrinsicForm &Form : formsOf(Call.getIntrinsicID()))
    if (!Form.Fits || Form.Fits(Call))
      return Form.First;
  return Never;
}

bool writer::isHint(ID Id) {
  return is_contained({assume, codeview_annotation, dbg_assign, dbg_declare,
                       dbg_label, dbg_value, experimental_noalias_scope_decl,
                       fake_use, invariant_end, lifetime_end, lifetime_start,
                       objc_clang_arc_noop_use, objc_clang_arc_use, prefetch,
                       pseudoprobe, sideeffect, var_annotation},
                      Id);
}
