add_library(profcc_exports STATIC
  Callgrind.cpp Cobertura.cpp Dot.cpp InclusiveWork.cpp Lcov.cpp)
target_link_libraries(profcc_exports PUBLIC profcc_model)
