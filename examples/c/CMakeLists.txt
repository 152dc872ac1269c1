cmake_minimum_required(VERSION 3.19)
project(translate C)

find_package(tinct 0.1 REQUIRED)

add_executable(translate translate.c)
target_compile_features(translate PRIVATE c_std_99)
target_link_libraries(translate PRIVATE tinct::static)
