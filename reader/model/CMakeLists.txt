add_library(profcc_model STATIC
  Amalgamation.cpp Branches.cpp CallGraph.cpp CallResolver.cpp Coverage.cpp
  Doubts.cpp FileContents.cpp Filter.cpp Forwarders.cpp FunctionSum.cpp Lines.cpp
  Loops.cpp Model.cpp Names.cpp SourceText.cpp Values.cpp)
target_link_libraries(profcc_model PUBLIC profcc_description)
