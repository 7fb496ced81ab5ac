cmake_minimum_required(VERSION 3.21)
project(best_turn C)

find_package(pyboard 1 REQUIRED)
add_executable(best_turn best_turn.c)
target_link_libraries(best_turn PRIVATE pyboard::pyboard)
