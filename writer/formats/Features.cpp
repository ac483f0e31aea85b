//===- Features.cpp - The names of the formats ----------------------------===//

#include "writer/formats/Features.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

namespace {
struct Release {
  StringLiteral Name, Version;
};
} // namespace

/// In the order of the enumeration.
static constexpr Release Releases[] = {
    {"3.7", "3.7"}, {"5", "5.0"}, {"7", "7.0"}, {"14", "14.0"}};

std::optional<Format> strait::parseFormat(StringRef Name) {
  for (auto [Index, R] : enumerate(Releases))
    if (Name == R.Name || Name == R.Version)
      return static_cast<Format>(Index);
  return std::nullopt;
}

StringRef strait::formatName(Format F) {
  return Releases[static_cast<size_t>(F)].Name;
}

StringRef writer::versionOf(Format F) {
  return Releases[static_cast<size_t>(F)].Version;
}
