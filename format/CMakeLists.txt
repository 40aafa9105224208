# The runtime includes these headers, so they use no library.
add_header_layer(profcc_file file)
add_layer(profcc_format description PUBLIC profcc_file profcc_llvm)
add_layer(profcc_samples samples PUBLIC profcc_format)
