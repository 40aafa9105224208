# The runtime includes these headers, so they use no library.
add_header_layer(profcc_file file)
add_layer(profcc_format description PUBLIC profcc_file profcc_llvm)
target_sources(profcc_format PRIVATE samples/Samples.cpp)
expose_folder(profcc_format PUBLIC samples)
