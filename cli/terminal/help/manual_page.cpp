// kiansom(1), in the man macros of roff.
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/help/commands.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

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
    // roff breaks lines only at spaces, which Chinese lacks.
    for (const std::string_view stop : {"，", "。", "；", "：", "、"}) {
      if (escaped.ends_with(stop)) escaped += "\\:";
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
  std::string text = fmt::format(".SS {}\n{}\n{}", roff(usage_of(command, path)),
                                 roff(command.summary), roff_details(command.details));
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

std::string roff_line(const Message& words) { return roff(say(words)) + '\n'; }

std::string roff_heading(const Message& name) { return ".SH " + roff_line(name); }

std::string roff_entry(std::string_view name, const Message& meaning) {
  return ".TP\n.B " + roff(name) + '\n' + roff_line(meaning);
}

std::string closing_sections() {
  return roff_heading(term("manual", "EXIT STATUS")) +
         roff_line(phrase("0 when done, 2 for bad usage or input, and 1 for any other failure.")) +
         roff_heading(term("manual", "ENVIRONMENT")) +
         roff_entry("LANGUAGE, LC_ALL, LC_MESSAGES, LANG",
                    phrase("Choose the language where --lang does not. They never change JSON.")) +
         roff_entry("NO_COLOR", phrase("No colour, as when the output is not a terminal.")) +
         roff_entry("KIANSOM_PROGRESS", phrase("Write progress every ten seconds where it would "
                                               "not be shown, such as in a log.")) +
         roff_entry("KIANSOM_PORTABLE",
                    phrase("Use the code for processors without AVX2 and BMI2.")) +
         roff_entry("XDG_CACHE_HOME", phrase("Takes the place of ~/.cache below.")) +
         roff_heading(term("manual", "FILES")) +
         roff_entry("~/.cache/kiansom/tables",
                    phrase("The endgame tables, once built. The games, the book and the networks "
                           "are inside the program.")) +
         roff_heading(term("manual", "SEE ALSO")) +
         roff_line(phrase("The rules, findings and file formats are in share/doc/kiansom under the "
                          "prefix where the program is installed."));
}

std::string manual_page(const Command& root, const std::string& version) {
  std::string text =
      fmt::format(R"(.\" -*- coding: UTF-8 -*-
.TH KIANSOM 1 "" "kiansom {}" "{}"
.nh
.ad l
{}kiansom \- {}
{}.B kiansom
[\fB\-\-dry\-run\fR] \fICOMMAND\fR [\fIOPTIONS\fR]
)",
                  version, say("User Commands"), roff_heading(term("manual", "NAME")),
                  roff(root.summary), roff_heading(term("manual", "SYNOPSIS")));
  text += roff_heading(term("manual", "DESCRIPTION")) +
          roff_line(phrase(
              "Results go to standard output, and progress and errors to standard error. Ctrl-C "
              "prints the best result so far, or saves the work. Every command has --help.")) +
          roff_details(root.details) + roff_heading(term("manual", "COMMANDS"));
  for (const Command& command : root.subcommands) {
    text += roff_command(command, root.name + " " + command.name);
  }
  return text + closing_sections();
}

}  // namespace

Command manual_command(const Command& root, const std::string& version) {
  return {.name = "manual",
          .summary = say("Print the manual page, for man to read."),
          .examples = {"kiansom manual | man -l -"},
          .run = [&root, version](const Arguments&) { print(manual_page(root, version)); }};
}

}  // namespace kiansom::cli
