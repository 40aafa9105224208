#include "runtime/process/Settings.h"

#include "runtime/linux/Failures.h"

#include <errno.h>
#include <fcntl.h>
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
long expandPath(const char *Pattern, Settings &Self) {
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

/// All the names of one profile must lead to one live folder.
void followLinks(PathBuffer &Path) {
  constexpr int MostLinks = 8;
  ByteBuffer Target;
  for (int I = 0; I < MostLinks && (I || Target.extend(sizeof Path.Data));
       ++I) {
    long Size = systemCall(SYS_readlinkat, AT_FDCWD, Path.Data, Target.Data,
                           Target.Size);
    // The links in /proc, such as those behind /dev/stdout, may name no file.
    if (Size <= 0 || Path.text().startsWith("/proc/"))
      return;
    std::size_t Kept = Target.Data[0] == '/' ? 0 : Path.Size;
    while (Kept && Path.Data[Kept - 1] != '/')
      --Kept;
    Path.cut(Kept);
    Path.append({Target.Data, static_cast<std::size_t>(Size)});
  }
}

/// What the launchers of Open MPI, MPICH and Slurm call a process's rank.
Text findRank(const Launch &Start) {
  static constexpr char Names[][22] = {
      "OMPI_COMM_WORLD_RANK=", "PMIX_RANK=", "PMI_RANK="};
  for (const char *Name : Names)
    if (const char *Value = Start.variable(Name))
      return Value;
  return {};
}

} // namespace

void Settings::read(const Launch &Start) {
  IsPrivileged = Start.isPrivileged();
  ErrorOutput = identifyErrorOutput();
  const char *Pattern = choosePattern(Start);
  if (!*Pattern || Text(Pattern) == "/dev/null")
    return;
  if (const char *Cause = describeError(expandPath(Pattern, *this))) {
    warn(Cause);
    return Path.cut(0);
  }
  Spare = chooseSpareSpace(Start);
  if (IsPrivileged)
    return;
  followLinks(Path);
  Rank.append(findRank(Start));
  if (const char *Given = Start.variable("LLVMPROF_LABEL="))
    setLabel(Given);
  FirstLabel.append(Label.text());
}

void Settings::setLabel(Text New) {
  Label.cut(0);
  Label.append(New);
  static_assert(layout::MaxLabelSize == 1024);
  if (Label.WasCut)
    say("a label has more than 1,024 bytes, so its counts are kept under the "
        "first 1,024");
}

void Settings::warn(const char *Cause) {
  if (Cause && !__atomic_exchange_n(&HasWarned, true, __ATOMIC_RELAXED))
    say("counts may be lost: ", Path.text(), ": ", Cause);
}

void Settings::say(Text First, Text Second, Text Third, Text Fourth) {
  static_assert(sizeof(Text) == sizeof(iovec) &&
                offsetof(Text, Size) == offsetof(iovec, iov_len));
  Text Line[] = {"profcc: warning: ", First, Second, Third, Fourth, "\n"};
  // A daemon may have given the descriptor to a file of its own by now.
  if (identifyErrorOutput() == ErrorOutput)
    withoutSignal(systemCall(SYS_writev, StandardError, Line,
                             sizeof Line / sizeof *Line));
}

} // namespace profcc::runtime
