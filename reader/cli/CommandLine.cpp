#include "reader/cli/CommandLine.h"

#include "reader/cli/Commands.h"
#include "reader/cli/OptionTable.h"
#include "reader/views/Lookup.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <iomanip>
#include <sstream>

using namespace llvm;
namespace po = boost::program_options;

namespace profcc {
namespace {

constexpr unsigned HelpWidth = 80;

/// The options of one command, or of all.
po::options_description describeOptions(std::optional<Command> Action) {
  po::options_description Description("Options", HelpWidth, HelpWidth / 2);
  for (const OptionInfo &Option : allOptions()) {
    if (Action && !is_contained(Option.Commands, *Action))
      continue;
    std::string Names = Option.Name, Help = Option.Help;
    if (Action && Names == "sort")
      Help += " " + listSortKeys(*Action) + " (default: the first)";
    if (Option.Letter != 0)
      Names += {',', Option.Letter};
    if (Option.Value)
      Description.add_options()(
          Names.c_str(), po::value<std::string>()->value_name(Option.Value),
          Help.c_str());
    else
      Description.add_options()(Names.c_str(), Help.c_str());
  }
  return Description;
}

Error unknownOption(StringRef Typed) {
  std::vector<std::string> Known;
  for (const OptionInfo &Option : allOptions())
    Known.push_back(std::string("--") + Option.Name);
  Typed = Typed.split('=').first;
  return createStringError("unknown option '" + Typed + "'" +
                           suggest(Typed, Known));
}

Expected<std::vector<po::option>>
tokenise(const std::vector<std::string> &Arguments) {
  // An abbreviation would stop working when an option is added. One dash before
  // a long name is how llvm-prof's options were spelled.
  namespace style = po::command_line_style;
  int Style = (style::default_style & ~style::allow_guessing) |
              style::allow_long_disguise;
  po::options_description Description = describeOptions(std::nullopt);
  try {
    return po::command_line_parser(Arguments)
        .options(Description)
        .style(Style)
        .run()
        .options;
  } catch (const po::unknown_option &Unknown) {
    return unknownOption(Unknown.get_option_name());
  } catch (const po::error &Failure) {
    return createStringError(Twine(Failure.what()));
  }
}

std::string invocationOf(Command Action) {
  return ("profread " + infoOf(Action).Name).str();
}

std::string spell(Command Action) {
  return Action == Command::Report ? "the report"
                                   : "'" + invocationOf(Action) + "'";
}

Error applyOption(Request &R, const po::option &Given) {
  const OptionInfo &Option =
      *find_if(allOptions(), [&](const OptionInfo &Each) {
        return Given.string_key == Each.Name;
      });
  std::string Name = "--" + Given.string_key;
  if (!is_contained(Option.Commands, R.Action))
    return createStringError(Name + " does not apply to " + spell(R.Action) +
                             "; it is for " + spell(Option.Commands.front()) +
                             (Option.Commands.size() > 1 ? " and others" : ""));
  StringRef Value = Given.value.empty() ? StringRef() : Given.value.front();
  if (Error Failure = Option.Apply(R, Value))
    return createStringError(Name + " takes " + toString(std::move(Failure)) +
                             ", not '" + Value + "'");
  return Error::success();
}

/// Takes a leading command off R.Paths. `help COMMAND` is `COMMAND --help`.
void chooseCommand(Request &R) {
  auto Consume = [&](StringRef Word) {
    bool Found = !Word.empty() && !R.Paths.empty() && R.Paths.front() == Word;
    if (Found)
      R.Paths.erase(R.Paths.begin());
    return Found;
  };
  R.Help = Consume("help");
  const auto *Named = find_if(allCommands(), [&](const CommandInfo &Info) {
    return Consume(Info.Name);
  });
  if (Named != allCommands().end())
    R.Action = Named->Action;
  if (ArrayRef<SortKey> Keys = infoOf(R.Action).SortKeys; !Keys.empty())
    R.View.Sort = Keys.front();
}

bool hasOperands(const Request &R) {
  switch (R.Action) {
  case Command::Callers:
  case Command::Source:
    return !R.Paths.empty();
  case Command::Diff:
    return R.Paths.size() == 2;
  case Command::Merge:
    return !R.Paths.empty() && !R.Output.empty();
  case Command::Record:
    return R.Paths.size() <= 1 && !R.Output.empty() &&
           R.Seconds.has_value() == R.Recorded.empty();
  case Command::Run:
    return R.Paths.empty() && !R.Recorded.empty();
  case Command::Reset:
    return R.Paths.size() <= 1;
  case Command::Export:
    return R.Format.has_value();
  case Command::Html:
    return !R.Output.empty();
  default:
    return true;
  }
}

/// Whether the first operand names a function or a source. `tree` may go
/// without one, and `tree main` means the function even beside a program of
/// that name.
bool hasSubject(const Request &R) {
  if (R.Action == Command::Labels)
    return R.View.Coverage.Patch.empty() && !R.Paths.empty() &&
           !isProfile(R.Paths.front());
  if (R.Action != Command::Tree || R.Paths.empty())
    return R.Action == Command::Callers || R.Action == Command::Source;
  StringRef First = R.Paths.front();
  return !isProfile(First) && !(First.contains('/') && sys::fs::exists(First));
}

/// Blocks and loops are otherwise ranked by their counts, whatever --by says.
void rankByTimeIfAsked(Request &R, ArrayRef<po::option> Tokens) {
  if (R.View.By && infoOf(*R.View.By).IsSampled &&
      is_contained(infoOf(R.Action).SortKeys, SortKey::Amount) &&
      none_of(Tokens, [](auto &Each) { return Each.string_key == "sort"; }))
    R.View.Sort = SortKey::Amount;
}

Error checkCombination(const Request &R) {
  if (!hasOperands(R))
    return createStringError(spell(R.Action) + " takes " +
                             infoOf(R.Action).Operands);
  if (R.Action == Command::Export && R.View.Top &&
      R.Format != ExportFormat::Dot && R.Format != ExportFormat::Markdown)
    return createStringError("--top applies only to the call graph of "
                             "--format=dot, and to markdown");
  if (R.Action == Command::Export && !R.View.Coverage.Patch.empty() &&
      R.Format != ExportFormat::Markdown)
    return createStringError("--patch applies only to --format=markdown");
  if (R.Action == Command::Record && !R.Send.empty() && !R.Seconds)
    return createStringError("--send needs --seconds");
  if (R.Action == Command::Record && R.Frames != 0 && R.Send.empty() &&
      !(R.Seconds && StringRef(R.Output).contains("%n")))
    return createStringError(
        "--count needs --seconds, and %n in the output's name");
  if (!R.Threads.empty() + !R.Labels.empty() + !R.Ranks.empty() > 1)
    return createStringError(
        "--thread, --label and --rank cannot be combined, as the profile "
        "divides its counts in each way alone");
  if ((!R.Labels.empty() || !R.Ranks.empty() || R.Action == Command::Ranks) &&
      R.View.By && infoOf(*R.View.By).IsSampled)
    return createStringError(
        "time is not known by label or by rank, as samples have neither");
  if (R.FilterFor &&
      (R.View.Json || (R.View.Coverage.Patch.empty() && !hasSubject(R))))
    return createStringError(
        "--filter needs --patch or a FILE, and cannot be combined with --json");
  if (R.View.Json && (R.Classic || R.Annotate != Annotation::None))
    return createStringError(
        "--json cannot be combined with --classic, -A or -print-all-code");
  if (R.Action == Command::Report && R.View.FoldTemplates &&
      (R.View.Json || R.Classic))
    return createStringError("--fold-templates does not apply to this layout; "
                             "'profread functions' takes it");
  return Error::success();
}

} // namespace

Expected<Request> parseCommandLine(const std::vector<std::string> &Arguments) {
  Expected<std::vector<po::option>> Tokens = tokenise(Arguments);
  if (!Tokens)
    return Tokens.takeError();

  Request R;
  for (const po::option &Token : *Tokens)
    if (Token.string_key.empty())
      append_range(R.Paths, Token.value);
  chooseCommand(R);
  if (auto Dashes = find(Arguments, "--");
      (R.Action == Command::Record || R.Action == Command::Run) &&
      Dashes != Arguments.end()) {
    R.Recorded.assign(Dashes + 1, Arguments.end());
    R.Paths.resize(R.Paths.size() -
                   std::min(R.Paths.size(), R.Recorded.size()));
  }
  for (const po::option &Token : *Tokens)
    if (!Token.string_key.empty())
      if (Error Failure = applyOption(R, Token))
        return Failure;
  if (R.Help || R.Version)
    return R;
  rankByTimeIfAsked(R, *Tokens);

  if (Error Failure = checkCombination(R))
    return Failure;
  if (hasSubject(R)) {
    R.Subject = R.Paths.front();
    R.Paths.erase(R.Paths.begin());
  }
  return R;
}

std::string helpFor(Command Action) {
  const CommandInfo &Info = infoOf(Action);
  std::ostringstream Help;
  if (Action == Command::Report) {
    Help << "Usage: profread [OPTIONS] " << Info.Operands.str() << "\n"
         << "       profread COMMAND [OPTIONS] ...\n\n"
            "Reports what programs built with profcc have counted. PROFILE "
            "defaults to\n"
            "llvmprof.out. PROGRAM, an executable, a library or bitcode, "
            "narrows the\n"
            "report to its code.\n\nCommands (each has a --help of its own):\n";
    for (const CommandInfo &Each : allCommands().drop_front())
      Help << "  " << std::left << std::setw(11) << Each.Name.str()
           << Each.Summary.str() << '\n';
  } else {
    Help << "Usage: " << invocationOf(Action) << " [OPTIONS] "
         << Info.Operands.str() << "\n\n"
         << toUpper(Info.Summary.front()) << Info.Summary.drop_front().str()
         << ".\n";
  }
  Help << '\n'
       << describeOptions(Action) << "\nExamples:\n"
       << Info.Examples.str()
       << "\nExit status: 0; 1 for unusable input or a failed threshold; 2 for "
          "wrong usage.\n";
  return Help.str();
}

} // namespace profcc
