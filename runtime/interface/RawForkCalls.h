// The ordinary C functions that counted code calls where it may make a process
// without running the fork handlers.

#ifndef PROFCC_RUNTIME_INTERFACE_RAWFORKCALLS_H
#define PROFCC_RUNTIME_INTERFACE_RAWFORKCALLS_H

/// `void (long Result)`: follows a call of _Fork.
#define PROFCC_AFTER_FORK "__profcc_after_fork"

/// `void (long Result, long Number, long FirstArgument)`: follows a call of
/// syscall.
#define PROFCC_AFTER_SYSTEM_CALL "__profcc_after_system_call"

/// Takes the place of a call of clone. Its arguments are the address of clone,
/// and all seven of the call's.
#define PROFCC_CLONE "__profcc_clone"

#endif
