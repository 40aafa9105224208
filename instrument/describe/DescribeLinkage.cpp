#include "instrument/describe/DescribeLinkage.h"

#include "instrument/describe/Describe.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {
namespace {

TypeHash hashOfType(const FunctionType &Signature) {
  SmallVector<std::uint64_t, 16> Numbers{Signature.isVarArg()};
  for (const Type *Each : Signature.subtypes())
    Numbers.append({Each->getTypeID(), Each->getScalarSizeInBits()});
  return static_cast<TypeHash>(hashOf(Numbers)) | 1;
}

/// Which argument of a call is a function that the system will call later.
std::optional<unsigned> registeredArgument(const CallBase &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (is_contained({"atexit", "at_quick_exit", "on_exit", "__cxa_atexit",
                    "__cxa_thread_atexit"},
                   Name))
    return 0;
  if (is_contained(
          {"signal", "__sysv_signal", "bsd_signal", "sigset", "thrd_create"},
          Name))
    return 1;
  if (Name == "pthread_create")
    return 2;
  return std::nullopt;
}

/// Whether Holder is, or is a part of, a list that is run at start or exit.
bool isStartUpList(const User &Holder) {
  auto *Variable = dyn_cast<GlobalVariable>(&Holder);
  if (!Variable)
    return isa<ConstantAggregate>(Holder) &&
           any_of(Holder.users(),
                  [](const User *Outer) { return isStartUpList(*Outer); });
  return Variable->getName().starts_with("llvm.global_") ||
         Variable->getSection().contains("ini_array") ||
         Variable->getSection().contains("init_array");
}

/// `sigaction` gets its handler in a structure, so any function of the right
/// type may be one.
bool mayHandleSignal(const GlobalValue &Code) {
  auto *Signature = dyn_cast<FunctionType>(Code.getValueType());
  return Signature && Signature->getReturnType()->isVoidTy() &&
         is_contained({1U, 3U}, Signature->getNumParams()) &&
         Signature->getParamType(0)->isIntegerTy(32) &&
         Code.getParent()->getFunction("sigaction");
}

std::uint8_t addressUseOf(const GlobalValue &Code) {
  std::uint8_t Uses = 0;
  for (const Use &Each : Code.uses()) {
    const User *By = Each.getUser();
    auto *Call = dyn_cast<CallBase>(By);
    if (isa<BlockAddress, Function>(By) || (Call && Call->isCallee(&Each)))
      continue;
    if (auto *Alias = dyn_cast<GlobalAlias>(By))
      Uses |= addressUseOf(*Alias);
    else if (isa<GlobalIFunc>(By) || isStartUpList(*By) ||
             (Call && registeredArgument(*Call) == Each.getOperandNo()))
      Uses |= Registered;
    else
      Uses |= mayHandleSignal(Code) ? AnyAddressUse : AddressTaken;
  }
  return Uses;
}

bool registersUnknown(const Function &Callee) {
  return any_of(Callee.users(), [](const User *By) {
    auto *Call = dyn_cast<CallBase>(By);
    std::optional Index = Call ? registeredArgument(*Call) : std::nullopt;
    return Index && *Index < Call->arg_size() &&
           !isa<Constant>(Call->getArgOperand(*Index));
  });
}

SmallVector<TypeHash, 0> indirectCallsOf(const Function &F) {
  SmallVector<TypeHash, 0> Types;
  for (const Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I);
        Call && !Call->isInlineAsm() &&
        !isa<GlobalValue>(
            Call->getCalledOperand()->stripPointerCastsAndAliases()))
      Types.push_back(hashOfType(*Call->getFunctionType()));
  return Types;
}

} // namespace

LinkageDescription describeLinkage(const Module &M,
                                   ArrayRef<FunctionDescription> Functions) {
  LinkageDescription Linkage;
  DenseMap<const GlobalObject *, std::uint32_t> Positions;
  for (const FunctionDescription &Described : Functions) {
    if (Described.Traits & FunctionDescription::Unused)
      continue;
    LinkageDescription::Defined &Out = Linkage.Functions.emplace_back();
    const Function *F = M.getFunction(Described.Name);
    if (!F)
      continue;
    Positions[F] = Linkage.Functions.size() - 1;
    Out.Use = addressUseOf(*F);
    // Another module may take the address of any function that it can name.
    if (Out.Use != 0 || !F->hasLocalLinkage())
      Out.Type = hashOfType(*F->getFunctionType());
    if (any_of(Described.Calls,
               [](const CallDescription &Call) { return Call.Callee.empty(); }))
      Out.IndirectCalls = indirectCallsOf(*F);
  }

  for (const Function &F : M) {
    if (!F.isDeclaration() || F.isIntrinsic())
      continue;
    if (std::uint8_t Use = addressUseOf(F))
      Linkage.Others.push_back({F.getName(), Use});
    Linkage.RegistersUnknown |= registersUnknown(F);
  }
  for (const GlobalAlias &Alias : M.aliases())
    if (auto Found = Positions.find(Alias.getAliaseeObject());
        Found != Positions.end() && !Alias.hasLocalLinkage())
      Linkage.Aliases.push_back({Alias.getName(), Found->second});
  return Linkage;
}

} // namespace profcc
