#include "runtime/process/Redaction.h"

#include "format/file/Layout.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace profcc::runtime {
namespace {

constexpr char Hidden[] = "***";

bool isDigit(char C) { return C >= '0' && C <= '9'; }
bool isLower(char C) { return C >= 'a' && C <= 'z'; }

/// Whether an option's value is secret even if it looks harmless.
bool namesSecret(Text Option) {
  static constexpr char Hints[][7] = {"pass", "pw",   "secret", "token", "key",
                                      "auth", "cred", "pin",    "otp",   "cvv"};
  constexpr char ToLower = 'a' - 'A';
  for (const char *Hint : Hints)
    for (std::size_t Start = 0; Start < Option.Size; ++Start) {
      std::size_t Same = 0;
      while (Start + Same < Option.Size &&
             (Option.Data[Start + Same] | ToLower) == Hint[Same])
        ++Same;
      if (!Hint[Same])
        return true;
    }
  return false;
}

/// A size or a count, such as 3, 0.25, 1000000, 4096 or 64M, of which there are
/// too few to be a secret: a power of two, or three digits and then zeros.
bool isRoundNumber(Text Value) {
  std::size_t Length = 0, Digits = 0;
  bool IsRound = true;
  for (; isDigit(Value.Data[Length]) || Value.Data[Length] == '.'; ++Length)
    if (Value.Data[Length] != '.')
      IsRound &= ++Digits <= 3 || Value.Data[Length] == '0';
  std::uint64_t Number = Value.number();
  IsRound |= Digits == Length && Digits < 19 && Value.Data[0] != '0' &&
             (Number & (Number - 1)) == 0;
  return Digits && IsRound && Value.Size <= Length + 1;
}

/// Value is followed by a zero byte.
bool isHarmless(Text Value) {
  struct stat Status;
  return Value.Size <= 1 || isRoundNumber(Value) ||
         systemCall(SYS_newfstatat, AT_FDCWD, Value.Data, &Status, 0) == 0;
}

/// The length of the option that an argument starts with, such as "--size=" or
/// "-j", or 0. In a long option only small letters count as a name.
std::size_t optionLength(Text Argument) {
  constexpr std::size_t LongestName = 40;
  if (!Argument.startsWith("--"))
    return Argument.Size >= 2 && Argument.Data[0] == '-' ? 2 : 0;
  std::size_t Length = 2;
  for (char C; C = Argument.Data[Length], isLower(C) || C == '-' || C == '_';)
    ++Length;
  if (Length > LongestName)
    return 0;
  return Length == Argument.Size        ? Length
         : Argument.Data[Length] == '=' ? Length + 1
                                        : 0;
}

} // namespace

void appendArguments(const Launch &Start, ByteBuffer &Out) {
  const char *Wish = Start.variable("LLVMPROF_ARGUMENTS=");
  bool KeepsAll = Wish && Text(Wish) == "all" && !Start.isPrivileged();
  int Own = countOwnArguments(Start.Count, Start.Arguments);
  bool FollowsSecretName = false;
  for (int I = 0; I < Start.Count && Start.Arguments[I] &&
                  Out.Size < layout::MaxArgumentsSize;
       I += I == 0 ? 1 + Own : 1) {
    Text Argument = Start.Arguments[I];
    Text Option(Argument.Data, FollowsSecretName ? 0 : optionLength(Argument));
    Text Value = Argument.from(Option.Size);
    bool IsSecret = FollowsSecretName || (Value.Size && namesSecret(Option));
    Out.append(Option);
    Out.append(I == 0 || KeepsAll || (!IsSecret && isHarmless(Value))
                   ? Value
                   : Text(Hidden));
    Out.push_back(0);
    FollowsSecretName = Argument.startsWith("-") && namesSecret(Argument) &&
                        Argument.find("=") == Argument.Size;
  }
  if (Out.Size > layout::MaxArgumentsSize) {
    Out.Size = layout::MaxArgumentsSize;
    Out.Data[Out.Size - 1] = 0;
  }
}

} // namespace profcc::runtime
