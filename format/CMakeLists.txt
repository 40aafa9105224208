# The runtime uses only Layout.h and Module.h, which need no library.
add_layer(profcc_format . PUBLIC profcc_llvm)
