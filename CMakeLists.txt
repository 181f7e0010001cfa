cmake_minimum_required(VERSION 3.18...3.30)
project(quartum LANGUAGES CXX)

option(QUARTUM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(MSVC)
  add_compile_options(/utf-8)
endif()
if(QUARTUM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -O1 -g1)
  add_link_options(-fsanitize=address,undefined)
endif()

# Each native/<package>/module.cpp, with the files beside it, becomes quartum.<package>._native.
file(GLOB modules CONFIGURE_DEPENDS native/*/module.cpp)
foreach(module IN LISTS modules)
  get_filename_component(folder "${module}" DIRECTORY)
  get_filename_component(package "${folder}" NAME)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  nanobind_add_module(${package} NOMINSIZE NB_DOMAIN quartum ${sources})
  target_include_directories(${package} PRIVATE native)
  target_link_libraries(${package} PRIVATE Threads::Threads)
  set_target_properties(${package} PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
  install(TARGETS ${package} LIBRARY DESTINATION quartum/${package})
endforeach()
