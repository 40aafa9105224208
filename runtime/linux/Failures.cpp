#include "runtime/linux/Failures.h"

#include <errno.h>

namespace profcc::runtime {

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
