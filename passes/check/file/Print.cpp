//===- Print.cpp - Show a diagnostic to a person --------------------------===//

#include "Diagnostic.h"
#include "passes/check/Wording.h"

#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// Text from the input, made safe for a terminal.
static std::string shown(std::string Text) {
  replace(Text, '\t', ' ');
  return printable(Text);
}

void check::print(raw_ostream &OS, const Diagnostic &D, bool Colour) {
  OS.enable_colors(Colour);
  auto Bold = [&](raw_ostream::Colors Shade, const Twine &Text) {
    WithColor(OS, Shade, /*Bold=*/true, /*BG=*/false,
              Colour ? ColorMode::Enable : ColorMode::Disable)
        << Text;
  };
  auto Note = [&](const SourcePosition &At, const Twine &Text) {
    Bold(raw_ostream::SAVEDCOLOR, spell(At) + ": ");
    Bold(raw_ostream::CYAN, "note: ");
    OS << Text << '\n';
  };

  const Finding &F = D.Fault;
  Bold(raw_ostream::SAVEDCOLOR, spell(D.At) + ": ");
  if (F.Level == Severity::Error)
    Bold(raw_ostream::RED, "error: ");
  else
    Bold(raw_ostream::MAGENTA, "warning: ");
  Bold(raw_ostream::SAVEDCOLOR, F.text());
  OS << '\n';

  if (!D.Before.empty() || !D.After.empty()) {
    std::string Before = shown(D.Before);
    int Width = sys::unicode::columnWidthUTF8(Before);
    OS << Before << shown(D.After) << '\n';
    OS.indent(Width < 0 ? Before.size() : Width);
    Bold(raw_ostream::GREEN, "^");
    OS << '\n';
  }
  if (D.Origin)
    Note(*D.Origin, "compiled from here");
  else if (!D.At.Line && !D.Function.empty())
    Note(D.At, "in '" + D.Function + "'");
}
