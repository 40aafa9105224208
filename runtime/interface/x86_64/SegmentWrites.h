// Finds the machine code that sets the base of %gs. A program that counts
// through %gs cannot share it, so the driver searches all that it links, and
// the runtime all that is loaded later.

#ifndef PROFCC_RUNTIME_INTERFACE_X86_64_SEGMENTWRITES_H
#define PROFCC_RUNTIME_INTERFACE_X86_64_SEGMENTWRITES_H

#include "runtime/interface/x86_64/Sequences.h"

#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(hidden)
namespace profcc::x86_64 {

class SegmentWrites {
public:
  SegmentWrites(const void *Start, std::size_t Size)
      : Code(static_cast<const std::uint8_t *>(Start)), Size(Size) {
    // Only a word that holds one of two rare bytes needs a closer look.
    for (std::size_t Word = 0; Word < Size; Word += 8)
      if (Word + 8 > Size || holds(Word, GroupOpcode) || holds(Word, ArchPrctl))
        for (std::size_t At = Word; At < Word + 8; ++At)
          examine(At);
  }

  /// The runtime has such code only if the image counts through %gs.
  bool ByRuntime = false;
  bool ByOthers = false;

private:
  static constexpr std::uint8_t GroupOpcode = 0xae, ArchPrctl = 158;
  enum Register : std::uint8_t { Rax = 0, Rsi = 6, Rdi = 7 };

  [[gnu::always_inline]] bool holds(std::size_t At, std::uint8_t Byte) const {
    constexpr std::uint64_t Ones = ~std::uint64_t{0} / 255;
    std::uint64_t Word = 0;
    __builtin_memcpy(&Word, Code + At, sizeof Word);
    Word ^= Ones * Byte;
    return (Word - Ones) & ~Word & Ones << 7;
  }

  /// Zero outside the code.
  template <typename T = std::uint8_t> T read(std::size_t At) const {
    T Value = 0;
    if (At < Size && sizeof Value <= Size - At)
      __builtin_memcpy(&Value, Code + At, sizeof Value);
    return Value;
  }

  void examine(std::size_t At) {
    std::uint8_t Byte = read(At);
    if (Byte == ArchPrctl)
      ByOthers |= isSystemCall(At);
    else if (Byte == GroupOpcode && isInstruction(At))
      (read<std::uint32_t>(At + 3) == PROFCC_OWN_WRITE ? ByRuntime : ByOthers) =
          true;
  }

  /// wrgsbase is f3, perhaps a REX prefix, 0f, ae, and d8 plus a register.
  bool isInstruction(std::size_t At) const {
    return read(At - 1) == 0x0f && read(At + 1) / 8 == 0xd8 / 8 &&
           read(At - (read(At - 2) / 16 == 4 ? 3 : 2)) == 0xf3;
  }

  /// Whether the bytes at At are Number, in an instruction that moves it to To.
  bool moves(std::size_t At, std::uint32_t Number, Register To) const {
    return read<std::uint32_t>(At) == Number &&
           (read(At - 1) == 0xb8 + To ||
            (read(At - 2) == 0xc7 && read(At - 1) == 0xc0 + To));
  }

  /// arch_prctl(ARCH_SET_GS), by the instruction or by the function `syscall`.
  bool isSystemCall(std::size_t At) const {
    constexpr std::uint32_t SetSegment = 0x1001;
    constexpr std::size_t Reach = 48;
    bool IsInstruction = moves(At, ArchPrctl, Rax);
    if (IsInstruction || moves(At, ArchPrctl, Rdi))
      for (std::size_t Near = At - Reach; Near != At + Reach; ++Near)
        if (moves(Near, SetSegment, IsInstruction ? Rdi : Rsi))
          return true;
    return false;
  }

  const std::uint8_t *Code;
  std::size_t Size;
};

} // namespace profcc::x86_64
#pragma GCC visibility pop

#endif
