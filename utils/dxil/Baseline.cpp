//===- Baseline.cpp - What LLVM takes to read and write a shader ----------===//
//
//   dxil-baseline FOLDER IN.dxil...
//
// Reads each container's bitcode and writes it as LLVM 22 bitcode, with no
// check of any kind. If FOLDER is "-", the result stays in memory.
//
//===----------------------------------------------------------------------===//

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static StringRef bitcodeOf(StringRef Container) {
  auto Word = [&](size_t Offset) {
    return support::endian::read32le(Container.data() + Offset);
  };
  for (uint32_t Index : seq(Word(28)))
    if (uint32_t Part = Word(32 + 4 * Index);
        Container.substr(Part, 4) == "DXIL")
      return Container.substr(Part + 16 + Word(Part + 24), Word(Part + 28));
  return "";
}

int main(int argc, char **argv) {
  ExitOnError Check("dxil-baseline: ");
  StringRef Folder = argv[1];
  ParserCallbacks Repair([](StringRef, StringRef Layout) {
    auto [Before, After] = Layout.split("-i8:32");
    return (Before + After).str();
  });
  for (StringRef Path : ArrayRef(argv + 2, argv + argc)) {
    auto File = Check(errorOrToExpected(MemoryBuffer::getFile(Path)));
    LLVMContext Context;
    auto M = Check(parseBitcodeFile({bitcodeOf(File->getBuffer()), Path},
                                    Context, Repair));
    SmallString<0> Bitcode;
    raw_svector_ostream OS(Bitcode);
    WriteBitcodeToFile(*M, OS);
    if (Folder == "-")
      continue;
    std::error_code Fault;
    raw_fd_ostream((Folder + "/" + sys::path::filename(Path)).str(), Fault)
        << Bitcode;
    Check(errorCodeToError(Fault));
  }
}
