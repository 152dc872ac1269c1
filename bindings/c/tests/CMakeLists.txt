cmake_minimum_required(VERSION 3.19)
project(api CXX)

find_package(tinct REQUIRED)
find_package(Threads REQUIRED)

add_executable(api api.cpp)
target_compile_features(api PRIVATE cxx_std_11)
target_link_libraries(api PRIVATE tinct::shared Threads::Threads)
