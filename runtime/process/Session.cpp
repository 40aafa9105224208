#include "runtime/process/Session.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/utsname.h>

namespace profcc::runtime {
namespace {

constexpr int StandardError = 2;

FileIdentity identifyErrorOutput() {
  struct stat Status;
  if (systemCall(SYS_fstat, StandardError, &Status) < 0)
    return {};
  return {Status.st_dev, Status.st_ino};
}

/// Empty if no profile is wanted.
const char *choosePattern(const Launch &Start) {
  const char *Default = defaultOutputOfProgram(Start);
  if (!Default)
    Default = defaultOutputOfImage();
  if (!*Default || Start.isPrivileged())
    return Default;
  if (int Own = countOwnArguments(Start.Count, Start.Arguments))
    return Start.Arguments[Own];
  const char *Value = Start.variable("LLVMPROF_OUTPUT=");
  return Value ? Value : Default;
}

void appendHostName(PathBuffer &Out) {
  utsname System;
  if (systemCall(SYS_uname, &System) == 0)
    Out.append(System.nodename);
}

/// Returns 0 or -errno.
long expandPath(const char *Pattern, Session &Self) {
  long Result = appendBaseOf(Pattern, Self.Path);
  for (const char *Next = Pattern; *Next; ++Next) {
    char Code = *Next == '%' ? Next[1] : 0;
    if (Code == 'p')
      Self.Path.appendNumber(systemCall(SYS_getpid));
    else if (Code == 'h')
      appendHostName(Self.Path);
    else
      Self.Path.append({Next, 1});
    Next += Code == 'p' || Code == 'h' || Code == '%';
  }
  return Self.Path.WasCut ? -ENAMETOOLONG : Result;
}

void copyArguments(const Launch &Start, Session &Self) {
  int Own = countOwnArguments(Start.Count, Start.Arguments);
  for (int I = 0; I < Start.Count && Start.Arguments[I];
       I += I == 0 ? 1 + Own : 1) {
    Text Argument(Start.Arguments[I]);
    Self.Arguments.append({Argument.Data, Argument.Size + 1});
  }
  Self.Arguments.Size += Self.Arguments.WasCut; // Ends the last one.
}

} // namespace

Session *Session::create(const Launch &Start) {
  auto *Self = allocate<Session>();
  if (!Self)
    return nullptr;
  Self->Tag = ExpectedTag;
  Self->IsPrivileged = Start.isPrivileged();
  Self->ErrorOutput = identifyErrorOutput();
  copyArguments(Start, *Self);
  const char *Pattern = choosePattern(Start);
  if (*Pattern && Text(Pattern) != "/dev/null")
    Self->warn(describeError(expandPath(Pattern, *Self)));
  return Self;
}

void Session::warn(const char *Cause) {
  // A daemon may have given the descriptor to a file of its own by now.
  if (!Cause || __atomic_exchange_n(&HasWarned, true, __ATOMIC_RELAXED) ||
      identifyErrorOutput() != ErrorOutput)
    return;
  auto Part = [](Text Words) {
    return iovec{const_cast<char *>(Words.Data), Words.Size};
  };
  iovec Line[] = {Part("profcc: warning: counts may be lost: "),
                  Part(Path.text()), Part(": "), Part(Cause), Part("\n")};
  withoutSignal(
      systemCall(SYS_writev, StandardError, Line, sizeof Line / sizeof *Line));
}

const char *describeError(long Result) {
  if (Result >= 0)
    return nullptr;
  switch (-Result) {
  case EACCES:
  case EPERM:
    return "permission denied";
  case EROFS:
    return "read-only file system";
  case ENOENT:
  case ENOTDIR:
    return "no such file or directory";
  case EISDIR:
    return "is a directory";
  case ELOOP:
    return "is a symbolic link that may not be followed";
  case ENAMETOOLONG:
  case ERANGE:
    return "the path is too long";
  case ENOSPC:
  case EDQUOT:
    return "no space left on the disk";
  case EFBIG:
    return "the limit on file size is reached";
  case EMFILE:
  case ENFILE:
    return "too many open files";
  case ETXTBSY:
    return "not a profile";
  default:
    return "the system refused to read or write it";
  }
}

} // namespace profcc::runtime
