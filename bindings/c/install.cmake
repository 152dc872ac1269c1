# Builds Tinct's C library, and installs it with its header, pkg-config file and CMake package:
#
#   cmake -D PREFIX=/usr/local -P bindings/c/install.cmake
#
# PROFILE is Cargo's profile, by default `release`. The prefix may be moved afterwards.

cmake_minimum_required(VERSION 3.19)

if(NOT PREFIX)
    message(FATAL_ERROR "Say where to install: -D PREFIX=FOLDER, before -P")
endif()
get_filename_component(PREFIX "${PREFIX}" ABSOLUTE)
if(NOT PROFILE)
    set(PROFILE release)
endif()

message(STATUS "Building with Cargo's `${PROFILE}` profile")
execute_process(
    COMMAND cargo rustc --locked --profile ${PROFILE} --message-format json
            -- --print native-static-libs
    WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
    OUTPUT_VARIABLE messages
    RESULT_VARIABLE failure)
if(failure)
    message(FATAL_ERROR "Cargo has failed (${failure}): `cargo build -p tinct-c` shows why")
endif()

# What the static library needs of the system's.
string(REGEX MATCH "native-static-libs: ([^\"\\]*)" _ "${messages}")
set(SYSTEM_LIBRARIES "${CMAKE_MATCH_1}")

string(REGEX MATCH "[^\n]*\"kind\":\\[\"cdylib\",\"staticlib\"\\][^\n]*\"filenames\"[^\n]*" built "${messages}")
string(JSON package GET "${built}" package_id)
string(REGEX MATCH "[^@]*$" VERSION "${package}")
string(JSON count LENGTH "${built}" filenames)
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
    string(JSON file GET "${built}" filenames ${index})
    get_filename_component(name "${file}" NAME)
    set(folder lib)
    if(name MATCHES "\\.dll$")
        set(folder bin)
    endif()
    if(name MATCHES "\\.dll\\.(a|lib)$")
        set(IMPORT_LIBRARY ${folder}/${name})
    elseif(name MATCHES "\\.(a|lib)$")
        set(STATIC_LIBRARY ${folder}/${name})
    elseif(name MATCHES "\\.(so|dylib|dll)$")
        set(SHARED_LIBRARY ${folder}/${name})
    else()
        continue()
    endif()
    file(INSTALL "${file}" DESTINATION "${PREFIX}/${folder}" USE_SOURCE_PERMISSIONS)
endforeach()

file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/include/tinct.h" DESTINATION "${PREFIX}/include")
configure_file("${CMAKE_CURRENT_LIST_DIR}/package/tinct.pc.in"
               "${PREFIX}/lib/pkgconfig/tinct.pc" @ONLY)
configure_file("${CMAKE_CURRENT_LIST_DIR}/package/tinct-config.cmake.in"
               "${PREFIX}/lib/cmake/tinct/tinct-config.cmake" @ONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${PREFIX}/lib/cmake/tinct/tinct-config-version.cmake"
                                 VERSION ${VERSION} COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
