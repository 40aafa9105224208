add_subdirectory(profile)
add_subdirectory(model)
