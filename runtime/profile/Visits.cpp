#include "runtime/profile/Visits.h"

#include "runtime/linux/Descriptors.h"
#include "runtime/linux/Failures.h"
#include "runtime/profile/Folding.h"
#include "runtime/profile/LockedProfile.h"
#include "runtime/profile/Mentions.h"
#include "runtime/threads/BankPool.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

constexpr char Digits[] = "0123456789abcdef";

/// Retired files are kept for a day, and only the latest few.
constexpr std::uint64_t KeptFor = 86400 * std::uint64_t{1000000000};
constexpr std::size_t MostRetired = 8;
/// A visit asks after so many other runs, or the 1,000 ranks of a job would
/// each ask after all the others.
constexpr std::size_t MostAsked = 8;

void nameLiveFile(PathBuffer &Path, Text Folder, std::uint64_t Id,
                  const char *Suffix = "") {
  Path.cut(0);
  Path.append(Folder);
  Path.append("/");
  Path.append(LiveFilePrefix);
  for (int Shift = 60; Shift >= 0; Shift -= 4)
    Path.append({&Digits[Id >> Shift & 15], 1});
  Path.append(Suffix);
}

/// 0 if it is not the name of a live file.
std::uint64_t idIn(Text Name) {
  Text Prefix = LiveFilePrefix;
  if (!Name.startsWith(Prefix) || Name.Size < Prefix.Size + 16)
    return 0;
  std::uint64_t Id = 0;
  for (std::size_t I = 0; I < 16; ++I)
    Id = Id * 16 + Text(Digits).find({Name.Data + Prefix.Size + I, 1});
  return Id;
}

/// It lives in zeroed memory, as it is too large for a small thread's stack.
class Visit {
public:
  void run(Process &Visitor, bool IsStart);

  /// The visit may run in a thread without the program's standard error, so it
  /// leaves the warning to its caller.
  const char *Failure;
  /// Somebody removed the live file while the run was using it.
  bool WasRemoved;

private:
  void fail(const char *Cause) { Failure = Failure ? Failure : Cause; }
  void findFolder();
  void tidy(RecordFile &Profile, bool IsStart);
  bool createIn(Text Where);
  void createLiveFile(std::uint64_t Clock);
  void restoreLiveFile();
  void survey(Mentions &Known, ByteBuffer &Retired);
  void judgeStray(Mentions &Known, std::uint64_t Id);
  RunState stateOf(long File);
  bool belongsToOriginal(long File);
  long retire(Text Where, std::uint64_t Id);
  bool foldFrom(Text Where, RecordFile &Profile, Mentions &Known,
                Mentions::Entry &Which);
  void prune(ByteBuffer &Retired);

  Process *Self;
  /// When the profile last changed or, if there was none, may have been
  /// removed.
  std::uint64_t ChangedAt;
  /// A live file is as private as its profile.
  unsigned Mode;
  FileHeader ProfileHeader, LiveHeader;
  alignas(dirent64) char Listing[1024];
  PathBuffer Folder, Turn, Path, NewPath;
};

void Visit::findFolder() {
  Text Profile = Self->Path.text();
  std::size_t NameStart = Profile.Size;
  while (Profile.Data[NameStart - 1] != '/')
    --NameStart;
  Folder.append({Profile.Data, NameStart});
  ChangedAt = FileStatus(Profile.Data).Changed;
  if (!ChangedAt)
    ChangedAt = FileStatus(Folder.Data).Written;
  Folder.append(".");
  Folder.append(Profile.from(NameStart));
  Folder.append(LiveFolderSuffix);
  Turn.append(Folder.text());
  Turn.append("-turn");
}

/// Returns false if no file could be opened there.
bool Visit::createIn(Text Where) {
  FileState &State = Self->File;
  // Ids rise with time, and their last digits set hosts and processes apart.
  std::uint64_t Id =
      currentTime() ^ Hasher().add(Self->Domain).add(Self->Id).value() >> 48;
  nameLiveFile(State.Path, Where, Id);
  OpenFile New(State.Path.Data, O_RDWR | O_CREAT | O_EXCL, Mode);
  if (New.Number < 0 || State.Path.WasCut)
    return false;
  FileSpace Space(State);
  Space.create(New.Number);
  std::uint64_t Size = sizeof(RunRecord) + Self->Path.Size;
  if (!Space.take(Size, RecordAlignment)) {
    fail(Space.failure());
    systemCall(SYS_unlinkat, AT_FDCWD, State.Path.Data, 0);
    return true;
  }
  RunRecord &Run = *State.run();
  Run.Header = {RunRecord::Kind, Size, Id, 0};
  copyBytes(reinterpret_cast<char *>(&Run + 1), Self->Path.text());
  copyBytes(Run.Label, Self->Label.text());
  copyBytes(Run.Rank, Self->Rank.text());
  Run.Alive = Self->Present.begin(New.Number, State.Path.Data, Self->Boot);
  return true;
}

void Visit::createLiveFile(std::uint64_t Clock) {
  // A visitor that holds the lock removes the folder if it finds it empty.
  bool IsDone = false;
  for (int Attempt = 0; Attempt < 3 && !IsDone; ++Attempt) {
    systemCall(SYS_mkdirat, AT_FDCWD, Folder.Data, 0777);
    IsDone =
        OpenFile(Folder.Data, O_PATH | O_DIRECTORY | O_NOFOLLOW).Number >= 0 &&
        createIn(Folder.text());
  }
  if (!IsDone && !createIn(SpareLiveFolder))
    fail("no live file can be made beside it, or in /tmp");
  if (FileHeader *Header = FileSpace(Self->File).header())
    Header->Clock = Clock;
}

/// Somebody has removed the hidden folder too, but its file is still in memory.
/// Only the last process of the run may write that out.
void Visit::restoreLiveFile() {
  bool IsLast = Self->HasLeft;
  for (BankPool *Build = Self->Builds; Build; Build = Build->next())
    if (const LedgerRecord *Ledger = Build->ledger())
      IsLast &= Ledger->Totals.Started == Ledger->Totals.Finished;
  FileSpace Space(Self->File);
  std::uint64_t Used = Space.header() ? Space.header()->Used : 0;
  const char *Records = Space.atAfresh(sizeof(FileHeader), Used);
  if (!IsLast || !Records)
    return fail("its hidden live folder was removed");
  systemCall(SYS_mkdirat, AT_FDCWD, Folder.Data, 0777);
  OpenFile New(Self->File.Path.Data, O_WRONLY | O_CREAT | O_EXCL, Mode);
  Text Rest(Records - sizeof(FileHeader), sizeof(FileHeader) + Used);
  for (long Done = 0; Rest.Size && !Failure; Rest = Rest.from(Done)) {
    Done =
        withoutSignal(systemCall(SYS_write, New.Number, Rest.Data, Rest.Size));
    fail(describeError(Done));
  }
  // The folder may only have been renamed, and must not keep the counts too.
  if (!Failure) {
    Self->File.run()->Header.Kind = {};
    Self->File.run()->Alive.Kind = Witness::None;
  }
}

RunState Visit::stateOf(long File) {
  Witness Alive{};
  struct stat Status;
  // A privileged program reads nothing that its caller may have put there.
  if (systemCall(SYS_fstat, File, &Status) < 0 ||
      (Self->IsPrivileged && Status.st_uid != systemCall(SYS_geteuid)))
    return RunState::Unknown;
  systemCall(SYS_pread64, File, &Alive, sizeof Alive,
             RunRecord::Offset + offsetof(RunRecord, Alive));
  // Its maker was killed before it had counted anything.
  if (Alive.Kind == Witness::None && Status.st_size <= 2 * long{BlockSize} &&
      Status.st_mtim.tv_sec * std::uint64_t{1000000000} + KeptFor <
          currentTime())
    systemCall(SYS_unlinkat, AT_FDCWD, Path.Data, 0);
  return stateOfRun(File, Alive, Self->Boot);
}

/// Renames the live file at Path, and leaves its new name in NewPath.
long Visit::retire(Text Where, std::uint64_t Id) {
  nameLiveFile(NewPath, Where, Id, RetiredSuffix);
  return systemCall(SYS_renameat, AT_FDCWD, Path.Data, AT_FDCWD, NewPath.Data);
}

/// A *stray* is a live file that the profile does not mention, most likely
/// because somebody has removed or replaced the profile. If its run went on
/// after that, it belongs to the new profile. If not, it went with the old one.
void Visit::judgeStray(Mentions &Known, std::uint64_t Id) {
  nameLiveFile(Path, Folder.text(), Id);
  OpenFile Stray(Path.Data, O_RDONLY | O_NOFOLLOW);
  RunState State = stateOf(Stray.Number);
  std::uint32_t IsUnannounced = 0;
  if (systemCall(SYS_pread64, Stray.Number, &IsUnannounced,
                 sizeof IsUnannounced,
                 RunRecord::Offset + offsetof(RunRecord, IsUnannounced)) <= 0)
    return;
  if (State == RunState::Going || IsUnannounced ||
      (State == RunState::Over && FileStatus(Path.Data).Written > ChangedAt)) {
    Known.add(Id, Folder.text());
    systemCall(SYS_pwrite64, OpenFile(Path.Data, O_WRONLY | O_NOFOLLOW).Number,
               "\1", 1, RunRecord::Offset + offsetof(RunRecord, WasAdopted));
  } else if (State == RunState::Over) {
    retire(Folder.text(), Id);
  }
}

/// Deals with the strays, and lists the retired files that nobody mentions.
void Visit::survey(Mentions &Known, ByteBuffer &Retired) {
  OpenFile Listed(Folder.Data, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  for (long Size; (Size = systemCall(SYS_getdents64, Listed.Number, Listing,
                                     sizeof Listing)) > 0;)
    for (long At = 0; At < Size;) {
      const auto &Entry = *reinterpret_cast<dirent64 *>(Listing + At);
      At += Entry.d_reclen;
      Text Name = Entry.d_name;
      std::uint64_t Id = idIn(Name);
      if (!Id || Known.find(Id))
        continue;
      if (Name.find(RetiredSuffix) < Name.Size)
        Retired.append(bytesOf(Id));
      else
        judgeStray(Known, Id);
    }
}

void Visit::prune(ByteBuffer &Retired) {
  const auto *Ids = Retired.as<std::uint64_t>();
  std::size_t Count = Retired.Size / sizeof *Ids;
  for (std::size_t I = 0; I < Count; ++I) {
    std::size_t Later = 0;
    for (std::size_t Other = 0; Other < Count; ++Other)
      Later += Ids[Other] > Ids[I];
    nameLiveFile(Path, Folder.text(), Ids[I], RetiredSuffix);
    if (Later >= MostRetired ||
        FileStatus(Path.Data).Changed + KeptFor < currentTime())
      systemCall(SYS_unlinkat, AT_FDCWD, Path.Data, 0);
  }
}

/// For the live file at Path, which is in the folder of the profile that this
/// one was copied or renamed from: whether its run went on after that.
bool Visit::belongsToOriginal(long File) {
  char WasAdopted = 0;
  systemCall(SYS_pread64, File, &WasAdopted, 1,
             RunRecord::Offset + offsetof(RunRecord, WasAdopted));
  return WasAdopted || stateOf(File) == RunState::Going ||
         FileStatus(Path.Data).Written > ChangedAt;
}

/// Folds a mentioned file if its run is over. Returns whether it lies in Where.
bool Visit::foldFrom(Text Where, RecordFile &Profile, Mentions &Known,
                     Mentions::Entry &Which) {
  std::uint64_t Id = Which.Id;
  nameLiveFile(Path, Where, Id);
  if (!FileStatus(Path.Data).Changed)
    Path.append(RetiredSuffix);
  OpenFile File(Path.Data, O_RDONLY | O_NOFOLLOW);
  if (File.Number >= 0 && Where != Folder.text() && Where != SpareLiveFolder &&
      belongsToOriginal(File.Number)) {
    Known.set(Which, 0);
    Profile.commit();
    return true;
  }
  // It is retired first, so that a kill cannot leave it to be taken for a
  // stray.
  if (File.Number < 0 || stateOf(File.Number) != RunState::Over ||
      retire(Where, Id) < 0)
    return File.Number >= 0;
  RecordFile Live(File.Number, LiveHeader, /*ToChange=*/false);
  foldInto(Profile, Live);
  Known.set(Which, 0);
  if (!Profile.commit()) {
    // The profile may have been replaced meanwhile, by one that lacks the
    // mention.
    systemCall(SYS_renameat, AT_FDCWD, NewPath.Data, AT_FDCWD, Path.Data);
    if (Id == Self->File.id())
      Self->File.run()->IsUnannounced = 1;
  } else if (Id == Self->File.id() || Where == SpareLiveFolder) {
    systemCall(SYS_unlinkat, AT_FDCWD, NewPath.Data, 0);
  }
  return true;
}

void Visit::tidy(RecordFile &Profile, bool IsStart) {
  Mentions Known(Profile);
  if (IsStart && !Profile.failure()) {
    createLiveFile(Profile.header().Clock);
    Profile.header().Clock += 1;
  }
  FileState &Own = Self->File;
  if (WasRemoved)
    restoreLiveFile();
  if (Own.id() && FileStatus(Own.Path.Data).Changed && !Known.find(Own.id()))
    Known.add(Own.id(),
              {Own.Path.Data, Own.Path.Size - sizeof LiveFilePrefix - 16});
  ByteBuffer Retired;
  if (!Profile.failure())
    survey(Known, Retired);
  if (!Profile.commit()) {
    if (IsStart && Own.id())
      Own.run()->IsUnannounced = 1;
    else
      fail(Profile.failure());
    return;
  }
  prune(Retired);

  auto Fold = [&](Mentions::Entry &Which) {
    if (!foldFrom(Folder.text(), Profile, Known, Which))
      foldFrom(Known.folderOf(Which), Profile, Known, Which);
  };
  if (Mentions::Entry *Entry = IsStart ? nullptr : Known.find(Own.id()))
    Fold(*Entry);
  std::size_t Asked = 0, First = currentTime() / 1000;
  for (std::size_t I = 0; I < Known.size() && Asked < MostAsked; ++I)
    if (Mentions::Entry &Each = Known[(First + I) % Known.size()];
        Each.Id && Each.Id != Own.id() && !Profile.failure()) {
      Fold(Each);
      Asked += Each.Id != 0;
    }
}

void Visit::run(Process &Visitor, bool IsStart) {
  Self = &Visitor;
  findFolder();
  LockedProfile Locked(Self->Path.Data, Self->IsPrivileged ? O_NOFOLLOW : 0,
                       Turn.Data);
  struct stat Status;
  Mode = systemCall(SYS_newfstatat, AT_FDCWD, Self->Path.Data, &Status, 0) == 0
             ? Status.st_mode & 0666
             : 0600;
  if (Locked.File >= 0 && S_ISREG(Status.st_mode)) {
    RecordFile Profile(Locked.File, ProfileHeader, /*ToChange=*/true);
    tidy(Profile, IsStart);
    systemCall(SYS_unlinkat, AT_FDCWD, Folder.Data, AT_REMOVEDIR);
  } else if (IsStart && Locked.File == -EWOULDBLOCK) {
    createLiveFile(0);
    if (RunRecord *Run = Self->File.run())
      Run->IsUnannounced = 1;
  } else if (IsStart || WasRemoved) {
    fail(Locked.File < 0 ? describeError(Locked.File) : "not a regular file");
  }
}

void visit(Process &Self, bool IsStart, bool WasRemoved = false) {
  auto *Memory = allocate<Visit>();
  long Result = -ENOMEM;
  if (Memory)
    Result = withOwnDescriptors([&] {
      Memory->WasRemoved = WasRemoved;
      Memory->run(Self, IsStart);
    });
  if (Result == 0 || IsStart)
    Self.warn(Result == 0 ? Memory->Failure : describeError(Result));
  unmap(Memory, sizeof *Memory);
}

} // namespace

void beginRun(Process &Self) {
  Self.Root = FileStatus("/").Identity;
  visit(Self, /*IsStart=*/true);
  Self.Present.setTripwire();
}

void endRun(Process &Self) {
  // Once the process has left, another run may rightly remove the file.
  FileStatus Own(Self.File.Path.Data);
  bool WasRemoved = Own.Result == -ENOENT;
  // After chroot, the paths lead to other files or to none.
  if (FileStatus("/").Identity != Self.Root)
    return;
  if (Self.HasLeft)
    Self.Present.end();
  // Of a server's many workers, only the last needs to take the lock.
  bool IsLast = false;
  if (Self.IsForked)
    withOwnDescriptors([&] {
      OpenFile Live(Self.File.Path.Data, O_RDONLY);
      IsLast = stateOfRun(Live.Number, Self.File.run()->Alive, Self.Boot) ==
               RunState::Over;
    });
  if (IsLast || WasRemoved || !Self.IsForked)
    visit(Self, /*IsStart=*/false, WasRemoved);
}

} // namespace profcc::runtime
