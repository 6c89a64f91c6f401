// Stands in for the helper of this name that the vendor's samples keep beside their sources.
#include <fstream>
#include <iostream>
#include <unistd.h>
#include <vector>

#define INFO_LOG(format, ...) fprintf(stdout, "[INFO]  " format "\n", ##__VA_ARGS__)
#define WARN_LOG(format, ...) fprintf(stdout, "[WARN]  " format "\n", ##__VA_ARGS__)
#define ERROR_LOG(format, ...) fprintf(stdout, "[ERROR]  " format "\n", ##__VA_ARGS__)

// `fileSize` receives the number of bytes that were read.
bool ReadFile(const std::string& filePath, size_t& fileSize, void* buffer, size_t bufferSize);
inline bool ReadFile(const std::string& filePath, const size_t& fileSize, void* buffer, size_t bufferSize)
{
    size_t unused;
    return ReadFile(filePath, unused, buffer, bufferSize);
}
bool WriteFile(const std::string& filePath, const void* buffer, size_t size);
