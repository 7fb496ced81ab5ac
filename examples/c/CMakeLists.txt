cmake_minimum_required(VERSION 3.21)
project(pyboard_examples C)

find_package(pyboard 1 REQUIRED)
foreach(name best_turn play_on)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE pyboard::pyboard)
endforeach()
