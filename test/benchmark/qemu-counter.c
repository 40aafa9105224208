// A plugin that has QEMU count a program's instructions. At the end it writes
// to the file `instructions` their total, and then a line for each place from
// which the program's own code went into a library: the address, how often, and
// the instructions run there. It is for programs of one thread, and the lines
// are for one linked -no-pie.
//
// Debian 12 ships no header for plugins, so the declarations are here.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct Translation;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t Id,
                                           void (*)(uint64_t,
                                                    struct Translation *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct Translation *,
                                          void (*)(unsigned, void *), int Flags,
                                          void *Data);
void qemu_plugin_register_atexit_cb(uint64_t Id, void (*)(uint64_t, void *),
                                    void *Data);
size_t qemu_plugin_tb_n_insns(const struct Translation *);
uint64_t qemu_plugin_tb_vaddr(const struct Translation *);

/// That of QEMU 7.2, which Debian 12 has.
int qemu_plugin_version = 1;

#define UNUSED __attribute__((unused))

enum { EndOfProgram = 1 << 28 };

struct Block {
  uint64_t Address, Size, Calls, InLibraries;
  struct Block *Next;
};

static struct Block *Blocks, *LastOwn, *Last;
static uint64_t Total;

static void onRun(UNUSED unsigned Processor, void *Data) {
  struct Block *Now = Data;
  Total += Now->Size;
  if (Now->Address < EndOfProgram) {
    LastOwn = Now;
  } else if (LastOwn) {
    LastOwn->Calls += Last == LastOwn;
    LastOwn->InLibraries += Now->Size;
  }
  Last = Now;
}

static void onTranslation(UNUSED uint64_t Id, struct Translation *Code) {
  struct Block *New = malloc(sizeof *New);
  *New = (struct Block){qemu_plugin_tb_vaddr(Code),
                        qemu_plugin_tb_n_insns(Code), 0, 0, Blocks};
  Blocks = New;
  qemu_plugin_register_vcpu_tb_exec_cb(Code, onRun, 0, New);
}

static void onExit(UNUSED uint64_t Id, UNUSED void *Data) {
  FILE *Out = fopen("instructions", "w");
  if (!Out)
    abort();
  fprintf(Out, "%" PRIu64 "\n", Total);
  for (struct Block *Each = Blocks; Each; Each = Each->Next)
    if (Each->Calls)
      fprintf(Out, "%" PRIx64 " %" PRIu64 " %" PRIu64 "\n", Each->Address,
              Each->Calls, Each->InLibraries);
  fclose(Out);
}

int qemu_plugin_install(uint64_t Id, UNUSED const void *Info, UNUSED int Count,
                        UNUSED char **Arguments) {
  qemu_plugin_register_vcpu_tb_trans_cb(Id, onTranslation);
  qemu_plugin_register_atexit_cb(Id, onExit, NULL);
  return 0;
}
