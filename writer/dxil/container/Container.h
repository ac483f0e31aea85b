//===- Container.h - The DXBC container and its digest ----------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_CONTAINER_CONTAINER_H
#define STRAIT_WRITER_DXIL_CONTAINER_CONTAINER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <array>
#include <cstdint>
#include <string>

namespace strait::dxil {

struct Part {
  llvm::StringRef Tag;
  llvm::StringRef Data;
};

const Part *findPart(llvm::ArrayRef<Part> Parts, llvm::StringRef Tag);

enum class Signing : uint8_t { Signed, Unsigned, Bypassed, Preview };

struct Container {
  llvm::SmallVector<Part, 12> Parts;
  llvm::StringRef Digest;
  Signing State = Signing::Unsigned;
};

/// Fails unless the layout is consistent and a real digest is the right one.
llvm::Expected<Container> parseContainer(llvm::StringRef Bytes);

/// A preview shader model gets the digest that stands for "preview".
void writeContainer(llvm::ArrayRef<Part> Parts, bool Preview,
                    llvm::SmallVectorImpl<char> &Out);

/// The digest of a whole container, which does not cover its first 20 bytes.
std::array<uint8_t, 16> digestOf(llvm::StringRef Bytes);

/// What the DXIL, STAT and ILDB parts hold.
struct Program {
  unsigned Kind = 0;
  unsigned Minor = 0; ///< Of both shader model 6 and DXIL 1.
  llvm::StringRef Bitcode;
};

llvm::Expected<Program> parseProgram(const Part &P);
std::string programPart(const Program &P);
std::string hashPart(llvm::StringRef Bitcode);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_CONTAINER_CONTAINER_H
