//===- Pack.cpp - Write a module as a signed container --------------------===//
//
// Packing legalises the module, checks the rules, and only then writes and
// signs. Parts that follow from the module are always made anew. The others
// come from the container that the module was read from, if they are still
// true.
//
//===----------------------------------------------------------------------===//

#include "strait/DXIL.h"
#include "strait/Writer.h"
#include "writer/dxil/Unpack.h"
#include "writer/dxil/container/Bitcode.h"
#include "writer/dxil/container/Bytes.h"
#include "writer/dxil/container/Dependencies.h"
#include "writer/dxil/container/Parts.h"
#include "writer/dxil/legalize/Legalize.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Subobjects.h"
#include "writer/dxil/rules/Rules.h"
#include "writer/dxil/stored/DebugInfo.h"
#include "writer/dxil/stored/StoredForm.h"

#include "llvm/Transforms/Utils/Cloning.h"

#include <deque>

using namespace llvm;

namespace strait::dxil {

namespace {
class Packer {
public:
  Packer(Module &M, Shader S, const Origin &From, WarningHandler Warn)
      : M(M), S(std::move(S)), From(From), Warn(Warn) {}
  Error run(SmallVectorImpl<char> &Out);

private:
  void add(StringRef Tag, std::string Data) {
    Parts.push_back({Tag, Storage.emplace_back(std::move(Data))});
  }
  void keep(StringRef Tag);
  void addOrDrop(StringRef Tag, Expected<std::string> Data);
  void drop(StringRef Tag, const Twine &Why) {
    Warn("the " + Tag + " part is left out: " + Why);
  }
  Error legalize();
  Error addRootSignature();
  Error addInterface();
  void addDebugInfo();
  void addReflection();

  Module &M;
  Shader S;
  const Origin &From;
  WarningHandler Warn;
  Requirements Needed;
  SmallVector<Part, 12> Parts;
  std::deque<std::string> Storage;
};
} // namespace

void Packer::keep(StringRef Tag) {
  if (const Part *Old = findPart(From.Parts, Tag))
    Parts.push_back(*Old);
}

void Packer::addOrDrop(StringRef Tag, Expected<std::string> Data) {
  if (Data)
    add(Tag, std::move(*Data));
  else
    drop(Tag, toString(Data.takeError()));
}

static bool mentionsShort(const Type *Ty) {
  return Ty->isIntegerTy(16) || any_of(Ty->subtypes(), mentionsShort);
}

Error Packer::legalize() {
  if (asksFor16BitTypes(M) && S.Minor >= 2)
    setShaderFlags(M, S, S.Flags | flag::NativeLowPrecisionMode);
  // An i16 that is exchanged with a callee cannot be given more bits.
  if (!S.isLegalWidth(16) && any_of(M, [](const Function &F) {
        return !F.isIntrinsic() && mentionsShort(F.getFunctionType());
      }))
    setShaderFlags(M, S, S.Flags | flag::LowPrecisionPresent);
  Violations Broken(M);
  Pointees Types(M);
  legalizeCode(M, S, Types, !From.Unchanged, Broken);
  if (!Broken.empty())
    return Broken.take();
  if (Error Fault = legalizeInterface(M, S))
    return Fault;
  Needed = computeRequirements(M, S);
  setShaderFlags(M, S, Needed.Flags);
  return checkRules({M, S, Needed, Types});
}

Error Packer::addRootSignature() {
  std::optional<StringRef> Bytes = rootSignatureOf(S, From);
  if (!Bytes)
    return Error::success();
  Parts.push_back({"RTS0", *Bytes});
  setNamed(M, RootSignatureName, nullptr);
  return checkRootSignature(*Bytes, M, S);
}

Error Packer::addInterface() {
  std::string Features;
  append(Features, featuresOf(S.Flags));
  add("SFI0", Features);
  if (S.isLibrary()) {
    keep("VERS");
    Expected<std::string> RuntimeData = runtimeDataPart(M, S, Needed);
    if (!RuntimeData)
      return RuntimeData.takeError();
    add("RDAT", std::move(*RuntimeData));
    setNamed(M, SubobjectsName, nullptr);
    return Error::success();
  }
  add("ISG1", signaturePart(S, Input));
  add("OSG1", signaturePart(S, Output));
  if (!S.Entries.front().Signatures[PatchOrPrimitive].empty())
    add("PSG1", signaturePart(S, PatchOrPrimitive));
  mendDependencies(M, S);
  add("PSV0", pipelineStatePart(M, S, Needed));
  return addRootSignature();
}

void Packer::addDebugInfo() {
  bool HadPart = findPart(From.Parts, "ILDB");
  if (HadPart && From.Unchanged) {
    keep("ILDB");
  } else if (!M.debug_compile_units().empty()) {
    addOrDrop("ILDB", writeProgram(M, S));
  } else if (HadPart) {
    drop("ILDB",
         "the code has changed, and the module has no debug info for it");
  }
  if (any_of(M.named_metadata(), [](const NamedMDNode &Named) {
        return isDebugMetadata(Named.getName());
      }))
    removeDebugInfo(M);
}

void Packer::addReflection() {
  if (From.Unchanged) {
    keep("STAT");
    keep("RDEF");
  } else if (const Part *Old = findPart(From.Parts, "STAT")) {
    addOrDrop("STAT", reflectionPart(Old->Data, M, S));
  }
}

Error Packer::run(SmallVectorImpl<char> &Out) {
  if (Error Fault = legalize())
    return Fault;
  if (Error Fault = addInterface())
    return Fault;
  addDebugInfo();
  addReflection();
  keep("ILDN");
  Expected<std::string> Code = writeProgram(M, S);
  if (!Code)
    return Code.takeError();
  if (S.Validator >= 5)
    add("HASH", hashPart(cantFail(parseProgram({"DXIL", *Code})).Bitcode));
  add("DXIL", std::move(*Code));
  keep("PRIV"); // Last, since its size need not be a multiple of four.

  for (const Part &Old : From.Parts)
    if (!findPart(Parts, Old.Tag) && !isRebuilt(Old.Tag) && Old.Tag != "STAT" &&
        Old.Tag != "ILDB")
      drop(Old.Tag, Old.Tag == "RDEF" ? "the shader has changed"
                                      : "the validator does not allow it here");
  writeContainer(Parts, S.isPreview(), Out);
  return Error::success();
}

static Error packInPlace(Module &M, SmallVectorImpl<char> &Out,
                         WarningHandler Warn) {
  Expected<Origin> From = loadOrigin(M);
  if (!From)
    return From.takeError();
  Expected<Shader> S = readShader(M);
  if (!S)
    return S.takeError();
  return Packer(M, std::move(*S), *From, Warn).run(Out);
}

Error pack(std::unique_ptr<Module> M, SmallVectorImpl<char> &Out,
           WarningHandler Warn) {
  return handleErrors(packInPlace(*M, Out, Warn),
                      [&](const StringError &Plain) {
                        auto Placed = std::make_unique<Refusal>();
                        Placed->Message = Plain.message();
                        Placed->File = M->getModuleIdentifier();
                        return Error(std::move(Placed));
                      });
}

Error pack(const Module &M, SmallVectorImpl<char> &Out, WarningHandler Warn) {
  std::unique_ptr<Module> Copy;
  {
    // Each entry is a value handle, which is slow to move when the map grows.
    ValueToValueMapTy Copies(M.getInstructionCount());
    Copy = CloneModule(M, Copies);
  }
  return pack(std::move(Copy), Out, Warn);
}

Error repack(MemoryBufferRef Container, SmallVectorImpl<char> &Out,
             WarningHandler Warn) {
  LLVMContext Context;
  Expected<OpenedShader> Opened = openShader(Container, Context);
  if (!Opened)
    return Opened.takeError();
  Origin From = {Opened->Outer.Parts, /*Unchanged=*/true};
  return Packer(*Opened->Code, std::move(Opened->Declared), From, Warn)
      .run(Out);
}

} // namespace strait::dxil
