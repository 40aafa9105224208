#include "instrument/cost/BackEnd.h"

#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"

#include <optional>

using namespace llvm;

namespace profcc {
namespace {

class ObservingHandler : public AsmPrinterHandler {
public:
  ObservingHandler(AsmPrinter &Printer, BackEndObserver Observer)
      : Printer(Printer), Observer(std::move(Observer)) {}

  void beginFunction(const MachineFunction *Code) override {
    Observer.OnFunction(*const_cast<MachineFunction *>(Code));
  }
  void endFunction(const MachineFunction *) override {}

  void endModule() override {
    GlobalVariable *Added = Observer.AtEnd();
    if (!Added)
      return;
    // This reads again which variables the linker must keep.
    Printer.TM.getObjFileLowering()->getModuleMetadata(*Added->getParent());
    Printer.emitGlobalVariable(Added);
  }

private:
  AsmPrinter &Printer;
  BackEndObserver Observer;
};

/// The registry takes a plain function, which can carry no state.
struct WaitingObserver {
  Target *Entry;
  Target Original;
  BackEndObserver Observer;
};
std::optional<WaitingObserver> Waiting;

AsmPrinter *createObservedPrinter(TargetMachine &Machine,
                                  std::unique_ptr<MCStreamer> &&Streamer) {
  assert(Waiting && "the registry is restored after one use");
  WaitingObserver Next = *std::exchange(Waiting, std::nullopt);
  *Next.Entry = Next.Original;
  AsmPrinter *Printer =
      Next.Original.createAsmPrinter(Machine, std::move(Streamer));
  Printer->addAsmPrinterHandler(
      std::make_unique<ObservingHandler>(*Printer, std::move(Next.Observer)));
  return Printer;
}

} // namespace

void observeBackEnd(Module &M, BackEndObserver Observer) {
  // An earlier job may have failed before its back end started.
  if (Waiting)
    *Waiting->Entry = Waiting->Original;
  std::string Problem;
  auto *Entry = const_cast<Target *>(
      TargetRegistry::lookupTarget(M.getTargetTriple(), Problem));
  assert(Entry && "the mark stage has checked the target");
  Waiting = {Entry, *Entry, std::move(Observer)};
  TargetRegistry::RegisterAsmPrinter(*Entry, createObservedPrinter);
}

} // namespace profcc
