#pragma once

#include <cstddef>

/// Every limit on input. docs/limits.md states them for users.
namespace skein::limits {

constexpr size_t lineBytes = size_t(64) << 20;
/// Of Crystal's replication stream, where a line holds a whole transaction.
constexpr size_t streamLineBytes = size_t(256) << 20;
constexpr int valueDepth = 200;
constexpr int xmlDepth = 256;
constexpr size_t canvasBytes = size_t(60) << 20;
constexpr size_t documentBytes = size_t(16) << 20;
constexpr size_t inputFileBytes = size_t(8) << 30;
constexpr size_t storyBytes = size_t(1) << 30;
constexpr size_t storyFolderEntries = 200'000;
constexpr size_t tableColumns = 16384;
constexpr size_t zipMemberBytes = size_t(2) << 30;
/// How many times its packed size a zip member of more than documentBytes may be.
constexpr size_t zipMemberRatio = 200;

} // namespace skein::limits
