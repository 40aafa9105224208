add_library(profcc_profile STATIC
  Contents.cpp InputFile.cpp Merge.cpp Modules.cpp Notes.cpp Profile.cpp
  Reading.cpp Writing.cpp)
# Of the runtime it takes only Domain.h, which brings no constructor with it.
target_link_libraries(profcc_profile PUBLIC profcc_llvm PRIVATE profcc_runtime)
