//===- Describe.cpp - A summary of a container ----------------------------===//

#include "strait/DXIL.h"
#include "writer/dxil/Unpack.h"
#include "writer/dxil/container/Bitcode.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Requirements.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;

namespace strait::dxil {

static std::string escaped(StringRef Name) {
  std::string Text;
  raw_string_ostream OS(Text);
  printEscapedString(Name, OS);
  return Text;
}

static StringRef kindName(ResourceKind Kind) {
  for (const auto &Known : dxbc::PSV::getResourceKinds())
    if (to_underlying(Known.Value) == to_underlying(Kind))
      return Known.Name;
  return "Invalid";
}

static void printFeatures(uint64_t Flags, raw_ostream &OS) {
  uint64_t Features =
      featuresOf(Flags & ~(flag::UsesDerivatives | flag::RequiresGroup));
  OS << "features:" << (Features ? "" : " none");
#define SHADER_FEATURE_FLAG(FeatureBit, Bit, Name, Text)                       \
  if (Features & to_underlying(dxbc::FeatureFlags::Name))                      \
    OS << " " #Name;
#include "llvm/BinaryFormat/DXContainerConstants.def"
  OS << '\n';
}

static void printEntry(const Entry &E, raw_ostream &OS) {
  OS << "entry: " << escaped(E.Name) << " (" << stageName(E.Kind);
  if (inMask(GroupStages, E.Kind))
    OS << formatv(", {0}x{1}x{2} threads", E.Threads[0], E.Threads[1],
                  E.Threads[2]);
  OS << ")\n";
  StringRef Titles[] = {"input", "output",
                        E.Kind == Stage::Mesh ? "primitive" : "patch"};
  for (auto [Title, Elements] : zip_equal(Titles, E.Signatures))
    for (const Element &Item : Elements) {
      OS << formatv("  {0,-9} {1}[{2:$[,]}]", Title, escaped(Item.Name),
                    iterator_range(Item.Indices));
      if (Item.isPacked())
        OS << " at " << Item.StartRow << '.'
           << StringRef("xyzw").substr(Item.StartColumn, Item.Columns);
      OS << '\n';
    }
}

/// Outside libraries, only the reflection part knows the resources' names.
static Error printResources(const OpenedShader &Opened, raw_ostream &OS) {
  LLVMContext Context;
  std::unique_ptr<Module> Reflection;
  if (const Part *Stored = findPart(Opened.Outer.Parts, "STAT"))
    if (Error Fault =
            readProgram(*Stored, "STAT", Context).moveInto(Reflection))
      return Fault;
  MetadataReader Reader(Reflection ? *Reflection : *Opened.Code);
  Fields Named = Reader.named("dx.resources");
  for (const Resource &R : Opened.Declared.allResources()) {
    StringRef Name = R.Name.empty() ? Named.tuple(to_underlying(R.Class))
                                          .tuple(R.ID)
                                          .text(Resource::NameField)
                                    : R.Name;
    OS << "resource: " << R.binding() << ", " << kindName(R.Kind)
       << (Name.empty() ? "" : " ") << escaped(Name) << '\n';
  }
  return Error::success();
}

Error describe(MemoryBufferRef Container, raw_ostream &Out) {
  LLVMContext Context;
  Expected<OpenedShader> Opened = openShader(Container, Context);
  if (!Opened)
    return Opened.takeError();
  const Shader &S = Opened->Declared;
  constexpr StringLiteral States[] = {"signed", "unsigned", "not validated",
                                      "preview"};
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "profile: " << S.profile() << "\nvalidator: 1." << S.Validator
     << "\ndigest: " << toHex(Opened->Outer.Digest, /*LowerCase=*/true) << " ("
     << States[to_underlying(Opened->Outer.State)] << ")\n";
  printFeatures(S.Flags, OS);
  for (const Part &P : Opened->Outer.Parts)
    OS << formatv("part: {0} {1,7} bytes\n", P.Tag, P.Data.size());
  for (const Entry &E : S.Entries)
    printEntry(E, OS);
  if (Error Fault = printResources(*Opened, OS))
    return Fault;
  Out << Text;
  return Error::success();
}

} // namespace strait::dxil
