#include "reader/cli/Sender.h"

#include "reader/cli/Input.h"
#include "reader/exports/Exports.h"
#include "reader/views/Page.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace profcc {
namespace {

/// A window's file is named by its times, in milliseconds since 1970, as in
/// "1700000000000-1700000010000.out".
std::optional<std::pair<std::uint64_t, std::uint64_t>> timesOf(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  std::uint64_t From = 0, Until = 0;
  if (Name.consumeInteger(10, From) || !Name.consume_front("-") ||
      Name.consumeInteger(10, Until) || Name != ".out")
    return std::nullopt;
  return std::pair(From, Until);
}

/// These say that the window is at fault, so that it would never be taken.
bool isRefusal(unsigned Status) {
  return is_contained({400U, 413U, 422U}, Status);
}

Error writeAsPprof(const std::string &Window, const Request &R,
                   StringRef Output) {
  Expected<Input> Loaded = loadProfile(Window, R);
  if (!Loaded)
    return Loaded.takeError();
  Measure By = Loaded->M.HasCosts ? Measure::Cost : Measure::Work;
  std::unique_ptr Inclusive = InclusiveCost::of(Loaded->M, By);
  std::error_code Cause;
  raw_fd_ostream Out(Output, Cause);
  if (!Cause) {
    writePprof(Out, Loaded->M, Loaded->Functions,
               {By, *Inclusive, notesOnStacks(*Inclusive), true});
    Out.close();
    Cause = Out.error();
    Out.clear_error();
  }
  return Cause ? createFileError(Output, Cause) : Error::success();
}

std::string contentsOf(StringRef Path) {
  auto Text = MemoryBuffer::getFile(Path);
  return Text ? (*Text)->getBuffer().trim().str() : "";
}

} // namespace

Expected<std::unique_ptr<Sender>> Sender::open(const Request &R) {
  ErrorOr<std::string> Curl = sys::findProgramByName("curl");
  if (!Curl)
    return createStringError("--send needs the program curl");
  if (std::error_code Cause = sys::fs::create_directories(R.Output))
    return createFileError(R.Output, Cause);
  return std::unique_ptr<Sender>(new Sender(R, *Curl));
}

std::string Sender::pathOfWindow(Time From, Time Until) const {
  auto Milliseconds = [](Time At) {
    return At.time_since_epoch() / std::chrono::milliseconds(1);
  };
  return formatv("{0}/{1}-{2}.out", R.Output, Milliseconds(From),
                 Milliseconds(Until));
}

std::vector<std::string> Sender::waitingWindows() const {
  std::vector<std::string> Windows;
  std::error_code Cause;
  for (sys::fs::directory_iterator At(R.Output, Cause), End;
       At != End && !Cause; At.increment(Cause))
    if (timesOf(At->path()))
      Windows.push_back(At->path());
  sort(Windows);
  return Windows;
}

Expected<unsigned> Sender::post(const std::string &Window) const {
  std::string Body = Window + ".pb", Answer = Window + ".answer";
  FileRemover RemovesBody(Body), RemovesAnswer(Answer);
  if (Error E = writeAsPprof(Window, R, Body))
    return E;
  auto [From, Until] = *timesOf(Window);
  std::string Address = formatv("{0}&format=pprof&from={1}&until={2}", R.Send,
                                From / 1000, divideCeil(Until, 1000));
  std::string Data = "@" + Body;
  int Failure = sys::ExecuteAndWait(
      Curl,
      {"curl", "--silent", "--show-error", "--globoff", "--netrc-optional",
       "--max-time", "30", "--header", "Content-Type: application/octet-stream",
       "--data-binary", Data, "--output", "/dev/null", "--write-out",
       " %{http_code}", "--url", Address},
      std::nullopt, {StringRef(), StringRef(Answer), StringRef(Answer)});
  std::string Said = contentsOf(Answer);
  unsigned Status = 0;
  if (Failure || StringRef(Said).take_back(3).getAsInteger(10, Status))
    return createStringError(StringRef(Said).split('\n').first);
  return Status;
}

void Sender::sendAll() {
  for (const std::string &Window : waitingWindows()) {
    Expected<unsigned> Status = post(Window);
    if (Status && *Status / 100 == 2) {
      sys::fs::remove(Window);
      LastFailure.clear();
      continue;
    }
    if (Status && isRefusal(*Status)) {
      ++Refused;
      sys::fs::rename(Window, Window + ".refused");
      diagnose("warning", formatv("the server refused a window with status "
                                  "{0}; it is kept as {1}.refused",
                                  *Status, Window)
                              .str());
      continue;
    }
    std::string Failure = Status ? "the server answered " + utostr(*Status)
                                 : toString(Status.takeError());
    if (LastFailure.empty())
      diagnose("warning",
               "cannot send, so windows wait in " + R.Output + ": " + Failure);
    LastFailure = Failure;
    return;
  }
}

void Sender::wake() {
  if (!Sending.valid() ||
      Sending.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    Sending = std::async(std::launch::async, [this] { sendAll(); });
}

Error Sender::finish() {
  if (Sending.valid())
    Sending.get();
  sendAll();
  if (std::size_t Left = waitingWindows().size() + Refused)
    return createStringError(R.Output + " holds " + pluralise(Left, "window") +
                             " that the server has not taken");
  return Error::success();
}

} // namespace profcc
