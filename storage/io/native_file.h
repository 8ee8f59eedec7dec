#pragma once

#include <QString>

#include <string_view>
#include <system_error>
#include <tuple>

namespace skein {

/// The few calls that differ between systems: durability, locks and renaming without replacing.
class NativeFile {
public:
    enum class Mode { Read, CreateNew, Append, Modify, Lock };

    NativeFile() = default;
    NativeFile(const NativeFile&) = delete;
    NativeFile& operator=(const NativeFile&) = delete;
    ~NativeFile() { std::ignore = close(); }

    std::error_code open(const QString& path, Mode mode);
    /// Sets `length` to the number of bytes read, which is smaller only at the end of the file.
    std::error_code readAt(qint64 offset, char* buffer, size_t& length) const;
    std::error_code write(std::string_view bytes) const;
    std::error_code resize(qint64 size) const;
    std::error_code sync() const;
    /// Without `wait`, fails with errc::operation_would_block if the lock is taken.
    std::error_code lock(bool wait) const;
    std::error_code close();

    static std::error_code rename(const QString& from, const QString& to, bool replace);
    /// Whether another process has this SQLite file open. Never call it while this process has.
    static bool isOpenInSqlite(const QString& path);
    static std::error_code makeDirectory(const QString& path, bool isPrivate);
    static std::error_code syncDirectory(const QString& path);

private:
    qintptr m_handle = -1;
};

} // namespace skein
