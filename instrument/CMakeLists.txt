add_library(profcc_description STATIC description/Encoding.cpp)
target_link_libraries(profcc_description PUBLIC profcc_llvm)

add_library(profcc_graph STATIC graph/FlowGraph.cpp graph/Ledger.cpp)
target_link_libraries(profcc_graph PUBLIC profcc_description)

add_library(profcc_inspect STATIC Describe.cpp Inspect.cpp Stops.cpp)
target_link_libraries(profcc_inspect PUBLIC profcc_description)

add_library(profcc_instrument STATIC
  ApplyProfiles.cpp
  BankAddresses.cpp
  FunctionFlow.cpp
  LoopCounters.cpp
  LowerStage.cpp
  Machine.cpp
  MarkStage.cpp
  Marks.cpp
  Pipeline.cpp
  PlaceStage.cpp
  RuntimeCalls.cpp
  TailCalls.cpp
  TidyMarks.cpp)
target_link_libraries(profcc_instrument PUBLIC profcc_graph profcc_inspect)

add_library(profcc_plugin MODULE Plugin.cpp)
target_link_libraries(profcc_plugin PRIVATE profcc_instrument)
target_compile_definitions(profcc_plugin PRIVATE PROFCC_VERSION="${PROJECT_VERSION}")
set_target_properties(profcc_plugin PROPERTIES
  PREFIX "" OUTPUT_NAME insert-edge-profiling
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/profcc)
