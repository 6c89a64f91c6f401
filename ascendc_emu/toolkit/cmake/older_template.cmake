# An older msopgen project carries a copy of the vendor's whole build in cmake/, which needs the toolkit's code
# generators. Its top file is read as far as its first add_subdirectory, for its settings. There the build becomes that
# of operators.cmake, and only op_kernel's file is still read, for the kernels' options.
include_guard(GLOBAL)
include("${ASCEMU_CMAKE}/operators.cmake")

function(_ascemu_stand_in)
    cmake_parse_arguments(GIVEN "" "TARGET;OUT_DIR" "" ${ARGN})
    if(GIVEN_TARGET AND NOT TARGET ${GIVEN_TARGET})
        add_custom_target(${GIVEN_TARGET})
    endif()
    if(GIVEN_OUT_DIR)  # build.sh looks for it.
        file(MAKE_DIRECTORY "${GIVEN_OUT_DIR}")
    endif()
endfunction()

function(_ascemu_replace_functions)
    file(STRINGS "${CMAKE_SOURCE_DIR}/cmake/func.cmake" lines REGEX "^function *\\(")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE "^function *\\( *([A-Za-z0-9_]+).*" "\\1" name "${line}")
        cmake_language(EVAL CODE "function(${name})\n_ascemu_stand_in(\${ARGN})\nendfunction()")
    endforeach()
    function(add_ops_compile_options)
        npu_op_kernel_options(kernels ${ARGN})
    endfunction()
endfunction()

# Being a macro, it can end the file that calls it.
macro(add_subdirectory)
    if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
        if(ASCEND_PACK_SHARED_LIBRARY)
            message(FATAL_ERROR "ascemu does not model ASCEND_PACK_SHARED_LIBRARY; turn it off, for a .run package")
        endif()
        _ascemu_replace_functions()
        npu_op_package(${vendor_name} TYPE RUN)
        _add_subdirectory(op_kernel)
        return()
    endif()
    _add_subdirectory(${ARGV})
endmacro()
