#pragma once

#include "storage/io/file_system.h"

#include <functional>
#include <mutex>

namespace skein::test {

enum class Fault {
    Crash,      // the step is torn, and nothing after it happens
    FullDisk,   // from the step on, nothing grows
    ShortWrite, // the step alone fails, half done
};

/// The real disk, with one fault at the n-th call that changes something.
class FaultFileSystem : public FileSystem {
public:
    void arm(Fault fault, int step);
    void disarm() { m_stepsLeft.reset(); }
    bool hasStruck() const { return m_stepsLeft && *m_stepsLeft < 0; }
    /// Takes back every change of name whose directory was not synced since.
    void losePower();

    Result<std::vector<sync::DirectoryEntry>> list(const QString& directory) override { return real().list(directory); }
    Result<qint64> size(const QString& path) override { return real().size(path); }
    Status read(const QString& path, qint64 offset, size_t length, std::string& out) override;
    Status write(const QString& path, std::string_view bytes, WriteMode mode) override;
    Status truncate(const QString& path, qint64 size) override;
    Status rename(const QString& from, const QString& to, bool replace) override;
    Status remove(const QString& path) override;
    Status makeDirectory(const QString& path, bool isPrivate) override;
    Status syncDirectory(const QString& path) override;
    Result<std::unique_ptr<FileLock>> lock(const QString& path, bool wait) override { return real().lock(path, wait); }

private:
    Status step(const QString& path, bool needsRoom);
    void noteNameChange(const QString& path);

    std::mutex m_mutex;
    Fault m_fault = Fault::Crash;
    std::optional<int> m_stepsLeft;
    /// What each path held before, oldest first; nothing if it was absent.
    std::vector<std::pair<QString, std::optional<std::string>>> m_unsynced;
};

} // namespace skein::test
