add_library(profcc_views STATIC
  Bitcode.cpp BlocksView.cpp BranchesView.cpp CallersView.cpp ClassicReport.cpp
  Comparison.cpp CoverageView.cpp DiffView.cpp Document.cpp FunctionsView.cpp
  LinePairing.cpp Lookup.cpp LoopsView.cpp Page.cpp Report.cpp Shorten.cpp
  SourceView.cpp Table.cpp Terminal.cpp WatchView.cpp WholeProfile.cpp)
target_link_libraries(profcc_views PUBLIC profcc_model PRIVATE profcc_inspect)
