//===- StoredForm.cpp - What a module remembers of its container ----------===//

#include "writer/dxil/stored/StoredForm.h"

#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/stored/Fingerprint.h"

using namespace llvm;

namespace strait::dxil {

constexpr StringLiteral HeaderName = "strait.dxil",
                        PartsName = "strait.dxil.parts";
constexpr unsigned StoredVersion = 1;

bool isRebuilt(StringRef Tag) {
  return is_contained(
      {"SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RDAT", "HASH", "DXIL"}, Tag);
}

static MDNode *partNode(LLVMContext &Context, const Part &P) {
  return MDTuple::get(
      Context, {MDString::get(Context, P.Tag), MDString::get(Context, P.Data)});
}

void storeOrigin(Module &M, ArrayRef<Part> Parts) {
  LLVMContext &Context = M.getContext();
  setNamed(M, HeaderName,
           MDTuple::get(Context, {numberNode(Context, StoredVersion),
                                  numberNode(Context, fingerprint(M), 64)}));
  for (const Part &P : Parts)
    if (!isRebuilt(P.Tag))
      M.getOrInsertNamedMetadata(PartsName)->addOperand(partNode(Context, P));
}

bool wasUnpacked(const Module &M) { return M.getNamedMetadata(HeaderName); }

Expected<Origin> loadOrigin(const Module &M) {
  MetadataReader Reader(M);
  Origin Result;
  if (Fields Header = Reader.named(HeaderName)) {
    if (uint32_t Version = Header.number(0); Version != StoredVersion)
      return createStringError(
          "the module was unpacked in version " + Twine(Version) +
          " of the stored form, but this Strait reads version " +
          Twine(StoredVersion) + "; unpack the container again");
    Result.Unchanged = Header.wide(1) == fingerprint(M);
  }
  if (NamedMDNode *Parts = M.getNamedMetadata(PartsName))
    for (MDNode *Node : Parts->operands()) {
      Fields Stored = Reader.read(Node);
      Part P = {Stored.text(0), Stored.text(1)};
      if (P.Tag.size() != 4 || findPart(Result.Parts, P.Tag))
        Reader.reject(nullptr, "each part in !" + PartsName +
                                   " needs its own tag of four letters");
      Result.Parts.push_back(P);
    }
  if (Error Fault = Reader.takeError())
    return Fault;
  return Result;
}

std::optional<StringRef> rootSignatureOf(const Shader &S, const Origin &From) {
  const Part *Stored = findPart(From.Parts, "RTS0");
  return Stored && !S.RootSignature ? Stored->Data : S.RootSignature;
}

void replaceRootSignature(Module &M, const Shader &S, StringRef Bytes) {
  if (S.RootSignature)
    return setNamed(M, RootSignatureName, bytesNode(M.getContext(), Bytes));
  NamedMDNode *Parts = M.getNamedMetadata(PartsName);
  for (unsigned Index : seq(Parts->getNumOperands()))
    if (Parts->getOperand(Index)->getOperand(0).equalsStr("RTS0"))
      Parts->setOperand(Index, partNode(M.getContext(), {"RTS0", Bytes}));
}

} // namespace strait::dxil
