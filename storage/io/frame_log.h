#pragma once

#include "storage/io/file_system.h"

#include <functional>
#include <vector>

namespace skein {

/// An append-only file of checksummed frames in app data. A frame has a short label, which every reader
/// sees, and a body, which is read on demand. Callers hold a lock across catchUp() and append().
class FrameLog {
public:
    struct Frame {
        uint32_t type = 0;
        std::string label;
        qint64 bodyOffset = 0;
        size_t bodySize = 0;
        uint64_t bodyHash = 0;
    };

    FrameLog(FileSystem& files, QString path) : m_files(files), m_path(std::move(path)) {}

    /// The frames added since the last call. A torn last frame is left out; damage elsewhere is stepped over.
    Result<std::vector<Frame>> catchUp();
    /// Durable on success. On failure the frame is absent.
    Result<Frame> append(uint32_t type, std::string label, std::string_view body = {});
    /// The same for a large body, whose pieces are freed as they are written.
    Result<Frame> appendPieces(uint32_t type, std::string label, std::vector<std::string> body);
    /// Fails if the bytes do not have that hash.
    Result<std::string> read(qint64 offset, size_t size, uint64_t hash) const;
    Result<std::string> body(const Frame& frame) const
    {
        return read(frame.bodyOffset, frame.bodySize, frame.bodyHash);
    }

    /// Passes each frame and its body through `change`, then adds `last`, and swaps the result in whole.
    /// Every FrameLog on the file, this one too, fails from then on with ErrorCode::Rewritten.
    Status rewrite(const std::function<Status(Frame&, std::string& body)>& change,
                   const std::function<Frame()>& last = {});

    /// Where the last unreadable stretch ends, or 0.
    qint64 damageEnd() const { return m_damageEnd; }
    const QString& path() const { return m_path; }
    /// Keeps a copy of the file as it is, beside it.
    Status setCopyAside() const;

private:
    Status cutTornTail();
    Status checkUnchanged() const;

    FileSystem& m_files;
    QString m_path;
    qint64 m_end = 0;
    qint64 m_fileSize = 0;
    qint64 m_damageEnd = 0;
    qint64 m_lastOffset = 0;
    std::string m_lastHeader;
};

/// Reads the numbers and strings of a label. Past the end it gives zeros and empty strings.
class LabelReader {
public:
    explicit LabelReader(std::string_view label) : m_rest(label) {}

    bool atEnd() const { return m_rest.empty(); }
    uint64_t number();
    std::string_view bytes();
    QString text();

private:
    std::string_view m_rest;
};

} // namespace skein
