//===- Options.cpp - The parameters of strait-narrow ----------------------===//

#include "strait/Narrow.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace strait;

static constexpr std::pair<StringLiteral, bool NarrowOptions::*> Switches[] = {
    {"loops", &NarrowOptions::Loops},
    {"expressions", &NarrowOptions::Expressions},
    {"scalars", &NarrowOptions::Scalars},
    {"vectors", &NarrowOptions::Vectors},
    {"guards", &NarrowOptions::Guards},
    {"blocks", &NarrowOptions::Blocks},
    {"division", &NarrowOptions::Division},
    {"force", &NarrowOptions::Force},
};

Error NarrowOptions::parse(StringRef Parameters) {
  for (StringRef Parameter : split(Parameters, ';')) {
    StringRef Name = Parameter;
    bool IsOn = !Name.consume_front("no-");
    const auto *Switch = find_if(
        Switches, [&](const auto &Entry) { return Entry.first == Name; });
    if (Switch != std::end(Switches))
      this->*Switch->second = IsOn;
    else if (!Parameter.empty() && !(IsOn && Name.consume_front("min-width=") &&
                                     to_integer(Name, MinWidth) &&
                                     is_contained({2U, 4U, 8U}, MinWidth)))
      return createStringError(
          formatv("unknown parameter '{0}' of {1}; it takes {2:$[, ]}, each "
                  "also with 'no-', and min-width=2, 4 or 8",
                  Parameter, NarrowPass::Name, make_first_range(Switches)));
  }
  return Error::success();
}

void NarrowPass::printPipeline(raw_ostream &OS,
                               function_ref<StringRef(StringRef)>) {
  OS << Name << '<';
  for (auto [Switch, Member] : Switches)
    OS << (Options.*Member ? "" : "no-") << Switch << ';';
  OS << "min-width=" << Options.MinWidth << '>';
}
