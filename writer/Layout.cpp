//===- Layout.cpp - A data layout that an old parser reads ----------------===//

#include "writer/Layout.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

/// These say where new objects go and how code is aligned. An alloca or a
/// function that depends on one is refused where it stands.
static constexpr Construct Defaults[] = {
    {"A", feature::AllocaAddressSpace.First},
    {"P", V7},
    {"F", V14},
    {"G", V14}};

static constexpr Construct Manglings[] = {{"m:a", V14}, {"m:l", V14}};

static constexpr Since NonIntegralPointers = V5, IndexWidths = V7;

static unsigned numberIn(StringRef Text) {
  unsigned Number = 0;
  to_integer(Text, Number, 10);
  return Number;
}

/// Takes `p[FLAGS][SPACE][(NAME)]:SIZE:ABI[:PREFERRED[:INDEX]]`.
static std::string oldPointer(StringRef Part, Format Target,
                              Refusals &Refused) {
  SmallVector<StringRef> Fields;
  Part.split(Fields, ':');
  StringRef Head = Fields[0].drop_front().split('(').first;
  StringRef Space = Head.drop_while(isAlpha);
  bool HasIndex = Fields.size() == 5 && Fields[4] != Fields[1];
  if (Space != Head || numberIn(Fields[1]) % 8 ||
      (HasIndex && numberIn(Fields[4]) % 8)) {
    Refused.forbidAddressSpace(numberIn(Space), Never);
    return "";
  }
  if (Fields.size() == 5 && !IndexWidths.in(Target)) {
    if (HasIndex)
      Refused.forbidAddressSpace(numberIn(Space), IndexWidths);
    Fields.pop_back();
  }
  return ("p" + Space + ":" + join(drop_begin(Fields), ":")).str();
}

static std::string oldPart(StringRef Part, Format Target, Refusals &Refused) {
  for (const Construct &Default : Defaults)
    if (Part.starts_with(Default.Name) && !Default.First.in(Target))
      return "";
  for (const Construct &Mangling : Manglings)
    if (Part == Mangling.Name && !Mangling.First.in(Target))
      Refused.add("the data layout's '" + Part + "'", Mangling.First, nullptr);
  if (Part.starts_with("ni:") && !NonIntegralPointers.in(Target)) {
    for (StringRef Space : drop_begin(split(Part, ':')))
      Refused.forbidAddressSpace(numberIn(Space), NonIntegralPointers);
    return "";
  }
  return Part.starts_with("p") ? oldPointer(Part, Target, Refused) : Part.str();
}

std::string writer::oldDataLayout(StringRef Layout, Format Target,
                                  Refusals &Refused) {
  std::string Old;
  for (StringRef Part : split(Layout, '-'))
    if (std::string Kept = oldPart(Part, Target, Refused); !Kept.empty())
      Old += (Old.empty() ? "" : "-") + Kept;
  return Old;
}
