// kiansom(1), in the man macros of roff.
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/help/commands.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

constexpr std::string_view kClosingSections = R"(.SH EXIT STATUS
0 when done, 2 for bad usage or input, and 1 for any other failure.
.SH ENVIRONMENT
.TP
.B NO_COLOR
No colour, as when the output is not a terminal.
.TP
.B KIANSOM_PROGRESS
Write progress every ten seconds where it would not be shown, such as in a log.
.TP
.B KIANSOM_PORTABLE
Use the code for processors without AVX2 and BMI2.
.TP
.B XDG_CACHE_HOME
Takes the place of \(ti/.cache below.
.SH FILES
.TP
.I \(ti/.cache/kiansom/tables
The endgame tables, once built. The games, the book and the networks are inside the program.
.SH SEE ALSO
The rules, findings and file formats are in
.I share/doc/kiansom
under the prefix where the program is installed.
)";

// Text that roff prints as it is, so that it can be copied into a shell.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char byte : text) {
    switch (byte) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '"': escaped += "\\(dq"; break;
      case '~': escaped += "\\(ti"; break;
      default: escaped += byte;
    }
  }
  return escaped;
}

// Sentences are filled to the reader's width; rows of a table, known by their gaps, are not.
std::string roff_details(const std::string& details) {
  std::string text;
  bool in_table = false;
  for (const std::string& line : split(details, "\n")) {
    const bool is_row = line.find("  ") != std::string::npos;
    if (in_table && !is_row) text += ".fi\n";
    if (text.empty() || is_row != in_table) text += is_row ? ".PP\n.nf\n" : ".PP\n";
    in_table = is_row;
    text += roff(line) + '\n';
  }
  return in_table ? text + ".fi\n" : text;
}

std::string roff_command(const Command& command, const std::string& path) {
  std::string usage = path + (command.run ? "" : " COMMAND");
  for (const std::string& operand : command.operands) usage += " " + operand;
  std::string text = fmt::format(".SS {}\n{}\n{}", roff(usage), roff(command.summary),
                                 roff_details(command.details));
  for (const Option& option : command.options) {
    const std::string value = option.value.empty() ? "" : " \\fI" + roff(option.value) + "\\fR";
    text +=
        fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff("--" + option.name), value, roff(option.help));
  }
  if (command.run && !command.examples.empty()) {
    text += ".PP\n.EX\n";
    for (const std::string& example : command.examples) text += "$ " + roff(example) + '\n';
    text += ".EE\n";
  }
  for (const Command& subcommand : command.subcommands) {
    text += roff_command(subcommand, path + " " + subcommand.name);
  }
  return text;
}

std::string manual_page(const Command& root, const std::string& version) {
  std::string text = fmt::format(R"(.\" -*- coding: UTF-8 -*-
.TH KIANSOM 1 "" "kiansom {}" "User Commands"
.nh
.ad l
.SH NAME
kiansom \- {}
.SH SYNOPSIS
.B kiansom
[\fB\-\-dry\-run\fR] \fICOMMAND\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
Results go to standard output, and progress and errors to standard error.
Ctrl\-C prints the best result so far, or saves the work.
Every command has \fB\-\-help\fR.
{}.SH COMMANDS
)",
                                 version, roff(root.summary), roff_details(root.details));
  for (const Command& command : root.subcommands) {
    text += roff_command(command, root.name + " " + command.name);
  }
  return text.append(kClosingSections);
}

}  // namespace

Command manual_command(const Command& root, const std::string& version) {
  return {.name = "manual",
          .summary = "Print the manual page, for man to read.",
          .examples = {"kiansom manual | man -l -"},
          .run = [&root, version](const Arguments&) { print(manual_page(root, version)); }};
}

}  // namespace kiansom::cli
