add_subdirectory(${PROJECT_SOURCE_DIR}/utils/writer utils)
