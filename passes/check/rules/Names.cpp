//===- Names.cpp - What the name of an intrinsic says ---------------------===//

#include "Names.h"

#include "passes/check/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

Intrinsic::ID check::idOf(const Function &F) {
  return Intrinsic::lookupIntrinsicID(writtenName(F));
}

/// Reads the suffix of a number, a pointer or a vector of either.
static Type *parseSuffix(StringRef Part, LLVMContext &C) {
  unsigned Lanes = 0, N = 0;
  bool Scalable = Part.consume_front("nxv");
  if ((Scalable || Part.consume_front("v")) &&
      (Part.consumeInteger(10, Lanes) || !Lanes))
    return nullptr;

  Type *Ty = StringSwitch<Type *>(Part)
                 .Case("f16", Type::getHalfTy(C))
                 .Case("bf16", Type::getBFloatTy(C))
                 .Case("f32", Type::getFloatTy(C))
                 .Case("f64", Type::getDoubleTy(C))
                 .Case("f80", Type::getX86_FP80Ty(C))
                 .Case("f128", Type::getFP128Ty(C))
                 .Case("ppcf128", Type::getPPC_FP128Ty(C))
                 .Default(nullptr);
  // What follows an address space is the pointee of a typed pointer.
  if (Part.consume_front("i") && !Part.getAsInteger(10, N) && N &&
      N <= IntegerType::MAX_INT_BITS)
    Ty = IntegerType::get(C, N);
  else if (Part.consume_front("p") && !Part.consumeInteger(10, N) &&
           isUInt<24>(N))
    Ty = PointerType::get(C, N);
  return Ty && Lanes ? VectorType::get(Ty, Lanes, Scalable) : Ty;
}

/// The suffix of a struct or a target type holds a name, dots and all.
static bool holdsName(StringRef Part) {
  return Part.contains("s_") || Part.contains("sl_") ||
         Part.starts_with("triscv") || Part.starts_with("taarch64") ||
         Part.starts_with("tspirv") || Part.starts_with("tdx");
}

bool check::looksLikeType(StringRef Part) {
  if (holdsName(Part) || Part == "isVoid" || Part == "Metadata")
    return true;
  return any_of(
      ArrayRef<StringRef>{"i", "f", "bf", "ppcf", "p", "v", "nxv", "a"},
      [&](StringRef Start) {
        StringRef Rest = Part;
        return Rest.consume_front(Start) && !Rest.empty() &&
               isDigit(Rest.front());
      });
}

static SmallVector<StringRef> suffixesOf(StringRef Name, Intrinsic::ID ID) {
  SmallVector<StringRef> Parts;
  StringRef Rest = Name.substr(Intrinsic::getBaseName(ID).size());
  if (Rest.consume_front("."))
    Rest.split(Parts, '.');
  return Parts;
}

Overloads check::suffixTypes(StringRef Name, Intrinsic::ID ID, LLVMContext &C) {
  Overloads Types;
  for (StringRef Part : suffixesOf(Name, ID))
    if (looksLikeType(Part))
      Types.push_back(parseSuffix(Part, C));
  return Types;
}

SmallVector<StringRef> check::straysOf(StringRef Name, Intrinsic::ID ID) {
  SmallVector<StringRef> Parts = suffixesOf(Name, ID);
  Parts.erase(find_if(Parts, holdsName), Parts.end());
  erase_if(Parts, looksLikeType);
  return Parts;
}

StringRef check::withoutSuffixes(StringRef Name) {
  while (looksLikeType(Name.rsplit('.').second))
    Name = Name.rsplit('.').first;
  return Name;
}

std::string check::mangle(Intrinsic::ID ID, ArrayRef<Type *> Choice,
                          const Module &M) {
  // The module only remembers how it has numbered unnamed structs.
  return Intrinsic::getName(ID, Choice, const_cast<Module *>(&M));
}

std::optional<std::string> check::nameWithTypeOf(Intrinsic::ID ID,
                                                 const Function &F) {
  if (!ID)
    return std::nullopt;
  std::optional<Overloads> Choice =
      Signature(ID, F.getContext()).match(F.getFunctionType());
  if (!Choice)
    return std::nullopt;
  return mangle(ID, *Choice, *F.getParent());
}

bool check::isUpgraded(const Function &F, StringRef Name) {
  Module Scratch("", F.getContext());
  Function *Current = nullptr;
  return UpgradeIntrinsicFunction(Function::Create(F.getFunctionType(),
                                                   GlobalValue::ExternalLinkage,
                                                   Name, Scratch),
                                  Current);
}

bool check::isCurrent(const Function &F) {
  return nameWithTypeOf(F.getIntrinsicID(), F) == F.getName() &&
         !isUpgraded(F, F.getName());
}

StringRef check::targetOf(Intrinsic::ID ID) {
  if (!Intrinsic::isTargetIntrinsic(ID))
    return "";
  return Intrinsic::getBaseName(ID).split('.').second.split('.').first;
}

bool check::isForeign(Intrinsic::ID ID, const Triple &Target) {
  StringRef Owner = targetOf(ID);
  if (Owner.empty() || Target.getArch() == Triple::UnknownArch)
    return false;
  // GCN inherits some intrinsics of R600, and AMD's SPIR-V carries GCN's.
  if (Target.isAMDGCN() && Owner == "r600")
    return false;
  if (Target.isSPIRV() && Target.getVendor() == Triple::AMD &&
      Owner == "amdgcn")
    return false;
  return Owner != Triple::getArchTypePrefix(Target.getArch());
}
