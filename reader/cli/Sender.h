// Sends the windows of a recording to a Pyroscope server, as pprof.
//
// Each window waits in a folder, as a profile, until the server has taken it.
// So a server that is slow or down holds up neither the program nor the
// recording, and a later recording sends what an earlier one has left.

#ifndef PROFCC_READER_CLI_SENDER_H
#define PROFCC_READER_CLI_SENDER_H

#include "reader/cli/Request.h"

#include <chrono>
#include <future>

namespace profcc {

class Sender {
public:
  using Time = std::chrono::system_clock::time_point;

  /// The folder is the request's output, and is made if need be.
  static llvm::Expected<std::unique_ptr<Sender>> open(const Request &R);

  /// Where the window between two times is to be saved.
  std::string pathOfWindow(Time From, Time Until) const;
  /// Starts to send the windows that wait, unless that is going on already.
  void wake();
  /// Tries once more, and fails if any window has not been taken.
  llvm::Error finish();

private:
  Sender(const Request &R, std::string Curl) : R(R), Curl(std::move(Curl)) {}

  std::vector<std::string> waitingWindows() const;
  /// Returns the status of the server's answer.
  llvm::Expected<unsigned> post(const std::string &Window) const;
  void sendAll();

  const Request &R;
  std::string Curl;
  std::string LastFailure; ///< It is said once, not for each window.
  std::size_t Refused = 0;
  std::future<void> Sending;
};

} // namespace profcc

#endif
