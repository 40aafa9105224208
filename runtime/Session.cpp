#include "runtime/Session.h"

#include "runtime/Domain.h"
#include "runtime/ProfileFile.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/utsname.h>

namespace profcc::runtime {
namespace {

/// Change this along with the fields of Session or Banks.
constexpr std::uint64_t SessionTag = 0x01'6363666f7270;
constexpr int StandardError = 2;

FileIdentity identifyErrorOutput() {
  struct stat Status;
  if (systemCall(SYS_fstat, StandardError, &Status) < 0)
    return {};
  return {Status.st_dev, Status.st_ino};
}

/// Empty if no profile is wanted.
const char *choosePattern(const Launch &Process) {
  const char *Default = defaultOutputOfProgram(Process);
  if (!Default)
    Default = defaultOutputOfImage();
  if (!*Default || Process.isPrivileged())
    return Default;
  if (int Own = countOwnArguments(Process.Count, Process.Arguments))
    return Process.Arguments[Own];
  const char *Value = Process.variable("LLVMPROF_OUTPUT=");
  return Value ? Value : Default;
}

void appendNumber(std::uint32_t N, PathBuffer &Out) {
  if (N >= 10)
    appendNumber(N / 10, Out);
  Out.append({&"0123456789"[N % 10], 1});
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
      appendNumber(Self.ProcessId, Self.Path);
    else if (Code == 'h')
      appendHostName(Self.Path);
    else
      Self.Path.append({Next, 1});
    Next += Code == 'p' || Code == 'h' || Code == '%';
  }
  return Self.Path.WasCut ? -ENAMETOOLONG : Result;
}

void copyArguments(const Launch &Process, Session &Self) {
  int Own = countOwnArguments(Process.Count, Process.Arguments);
  for (int I = 0; I < Process.Count && Process.Arguments[I];
       I += I == 0 ? 1 + Own : 1) {
    Text Argument(Process.Arguments[I]);
    Self.Arguments.append({Argument.Data, Argument.Size + 1});
  }
  Self.Arguments.Size += Self.Arguments.WasCut; // Ends the last one.
}

Session *create(const Launch &Process) {
  auto *Self = allocate<Session>();
  if (!Self)
    return nullptr;
  Self->Tag = SessionTag;
  Self->ProcessId = systemCall(SYS_getpid);
  Self->Domain = currentDomain();
  Self->IsPrivileged = Process.isPrivileged();
  Self->ErrorOutput = identifyErrorOutput();
  copyArguments(Process, *Self);
  const char *Pattern = choosePattern(Process);
  if (!*Pattern || Text(Pattern) == "/dev/null")
    return Self;
  if (long Result = expandPath(Pattern, *Self))
    Self->warn(describeError(Result));
  else
    ProfileFile(*Self).attach();
  return Self;
}

} // namespace

Session *Session::join(const Launch &Process) {
  std::uintptr_t *Word = Process.sharedWord();
  if (!Word)
    return create(Process);
  std::uintptr_t Address = load(*Word);
  if (!Address)
    Address = publish(*Word, reinterpret_cast<std::uintptr_t>(create(Process)));
  auto *Shared = reinterpret_cast<Session *>(Address);
  if (!Shared || Shared->Tag != SessionTag)
    return create(Process);
  Shared->followFork();
  return Shared;
}

void Session::followFork() {
  std::uint32_t Now = systemCall(SYS_getpid);
  // A parent in another pid namespace has no id in ours.
  bool MayHaveMoved = Now != ProcessId || Now == 1;
  if (MayHaveMoved && systemCall(SYS_getppid) == 0)
    Domain = currentDomain();
  ProcessId = Now;
}

void Session::warn(const char *Cause) {
  // A daemon may have given the descriptor to a file of its own by now.
  if (__atomic_exchange_n(&HasWarned, true, __ATOMIC_RELAXED) ||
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
