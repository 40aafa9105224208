#include "reader/sampler/CutCalls.h"

#include <climits>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <sys/xattr.h>

namespace profcc {
namespace {

/// A call moves no more than this, whatever it is asked for.
constexpr std::uint64_t MaxTransfer = 0x7ffff000;

std::string pathOfDescriptor(pid_t Thread, std::uint64_t Descriptor) {
  return procPath(Thread, "fd/" + llvm::Twine(static_cast<int>(Descriptor)));
}

struct stat statusOf(pid_t Thread, std::uint64_t Descriptor) {
  struct stat Status{};
  stat(pathOfDescriptor(Thread, Descriptor).c_str(), &Status);
  return Status;
}

/// Only a fatal signal interrupts a write to a file on a disk.
bool isStream(const struct stat &File) {
  return S_ISFIFO(File.st_mode) || S_ISSOCK(File.st_mode) ||
         S_ISCHR(File.st_mode);
}

/// /dev/zero and /dev/urandom always have more. Other reads are short when
/// there is no more yet, and must not be made to wait.
bool isEndless(const struct stat &File) {
  return S_ISCHR(File.st_mode) && major(File.st_rdev) == 1;
}

bool waitsForAll(std::uint64_t Flags) {
  return (Flags & (MSG_WAITALL | MSG_PEEK | MSG_TRUNC)) == MSG_WAITALL;
}

std::vector<iovec> readPieces(const ProcFile &Memory, std::uint64_t Address,
                              std::size_t Count) {
  std::vector<iovec> Pieces(std::min<std::size_t>(Count, IOV_MAX));
  Memory.readAt(Address, Pieces.data(), Pieces.size() * sizeof(iovec));
  return Pieces;
}

/// MSG_WAITALL does not make a socket of datagrams wait for a second one.
bool isByteStream(pid_t Thread, std::uint64_t Descriptor) {
  char Protocol[32]{};
  getxattr(pathOfDescriptor(Thread, Descriptor).c_str(), "system.sockprotoname",
           Protocol, sizeof Protocol - 1);
  llvm::StringRef Name(Protocol);
  return Name.contains("TCP") || Name == "UNIX-STREAM";
}

} // namespace

bool isRepeatable(const SystemCall &Call) { return Call.Number != SYS_close; }

std::deque<Transfer> restOf(const SystemCall &Call, std::uint64_t Moved,
                            pid_t Thread, const ProcFile &Memory) {
  auto [File, Address, Size, Flags, Fifth, Sixth] = Call.Arguments;
  std::vector<iovec> Pieces{{reinterpret_cast<void *>(Address), Size}};
  std::int64_t Number = Call.Number;
  if (Number == SYS_sendmsg || Number == SYS_recvmsg) {
    msghdr Message{};
    Memory.readAt(Address, &Message, sizeof Message);
    Pieces =
        readPieces(Memory, reinterpret_cast<std::uint64_t>(Message.msg_iov),
                   Message.msg_iovlen);
    Flags = Size;
    // A read that brings descriptors ends with them.
    if (Number == SYS_recvmsg && Message.msg_controllen != 0)
      return {};
    Number = Number == SYS_sendmsg ? SYS_sendto : SYS_recvfrom;
  } else if (Number == SYS_writev || Number == SYS_readv) {
    Pieces = readPieces(Memory, Address, Size);
    Number = Number == SYS_writev ? SYS_write : SYS_read;
  }

  std::deque<Transfer> Rest;
  if (Moved >= MaxTransfer)
    return Rest;
  if (Number == SYS_getrandom && Moved < Address)
    return {{{Number, {File + Moved, Address - Moved, Size}}, Address - Moved}};
  if (Number == SYS_sendfile && Moved < Flags)
    return {{{Number, {File, Address, Size, Flags - Moved}}, Flags - Moved}};

  for (iovec Piece : Pieces) {
    std::uint64_t Done = std::min(Moved, Piece.iov_len);
    Moved -= Done;
    auto Start = reinterpret_cast<std::uint64_t>(Piece.iov_base) + Done;
    if (std::uint64_t Left = Piece.iov_len - Done)
      Rest.push_back({{Number, {File, Start, Left, Flags}}, Left});
  }
  bool WouldGoOn = !Rest.empty() &&
                   (Number == SYS_sendto ||
                    (Number == SYS_write && isStream(statusOf(Thread, File))) ||
                    (Number == SYS_read && isEndless(statusOf(Thread, File))) ||
                    (Number == SYS_recvfrom && waitsForAll(Flags) &&
                     isByteStream(Thread, File)));
  return WouldGoOn ? Rest : std::deque<Transfer>();
}

} // namespace profcc
